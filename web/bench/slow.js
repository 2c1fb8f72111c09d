// Makes a slow phone of the browser, and times what its user waits for.

const SLOWDOWN = 4;

export async function slowPage(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
}

/** Chromium can't slow a worker down, so the worker's script is made to hold back each answer. */
export function slowWorker(name, body) {
  return /worker-.*\.js$/.test(name) ? `(${delayAnswers})(${SLOWDOWN});${body}` : body;
}

function delayAnswers(slowdown) {
  const post = self.postMessage.bind(self);
  let asked;
  addEventListener("message", () => (asked = performance.now()));
  self.postMessage = (answer) => {
    const took = asked === undefined ? 0 : performance.now() - asked;
    setTimeout(() => post(answer), took * (slowdown - 1));
  };
}

/** Notes each wait from a press until a reply or a review is on the page, and each long task. */
export function watchTimes() {
  const times = (self.times = { waits: [], longTasks: [] });
  let [pressed, wasThinking] = [0, false];
  addEventListener("pointerdown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    const isThinking = Boolean(document.querySelector(".thinking, progress"));
    if (wasThinking && !isThinking) times.waits.push(performance.now() - pressed);
    wasThinking = isThinking;
  }).observe(document, { childList: true, subtree: true });
  new PerformanceObserver((tasks) =>
    times.longTasks.push(...tasks.getEntries().map((task) => task.duration)),
  ).observe({ type: "longtask" });
}

/** What has been noted since the last call. */
export function takeTimes() {
  return { waits: self.times.waits.splice(0), longTasks: self.times.longTasks.splice(0) };
}
