// The CPU time of the page's threads, from Chromium's own trace. A busy machine does not add to it.

const THREADS = { CrRendererMain: "page", "DedicatedWorker thread": "worker" };

/** Runs `action`, and gives the tasks that ran meanwhile and the marks that the page made. */
export async function traced(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel", "blink.user_timing"] });
  await action();
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const marks = events.filter(
    (event) => event.cat === "blink.user_timing" && event.name.startsWith("bench:"),
  );
  const own = events.filter((event) => event.pid === marks[0].pid);
  const names = own.filter((event) => event.name === "thread_name");
  const threads = new Map(names.map(({ tid, args }) => [tid, THREADS[args.name]]));
  const tasks = own
    .filter(
      ({ name, tid, tdur }) => name === "ThreadControllerImpl::RunTask" && threads.get(tid) && tdur,
    )
    .map(({ tid, ts, dur, tdur }) => ({
      thread: threads.get(tid),
      start: ts,
      end: ts + dur,
      ms: tdur / 1000,
    }));
  if (!tasks.some((task) => task.thread === "worker"))
    throw new Error("the trace lacks the worker");
  return { tasks, marks: marks.sort((a, b) => a.ts - b.ts) };
}

/** The CPU time of both threads from each `bench:start` to the `bench:end` after it. */
export function spans({ tasks, marks }) {
  return marks.flatMap((end, index) => {
    const start = marks[index - 1];
    if (end.name !== "bench:end" || start?.name !== "bench:start") return [];
    const within = tasks.filter((task) => task.end > start.ts && task.start < end.ts);
    return within.reduce((sum, task) => sum + task.ms, 0);
  });
}

export function longestPageTask({ tasks }) {
  return tasks.reduce((most, task) => Math.max(most, task.thread === "page" ? task.ms : 0), 0);
}
