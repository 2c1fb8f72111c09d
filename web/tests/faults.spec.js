import { expect, test } from "./support/fixtures.js";

/** Has the page's worker do `fault` instead, the next time that it is asked for a reply. */
function onNextReply(page, fault) {
  return page
    .workers()
    .at(-1)
    .evaluate((fault) => {
      const answer = self.onmessage;
      self.onmessage = (event) => {
        if (!event.data.request.includes('"reply"')) return answer(event);
        self.onmessage = answer;
        self.resume = () => answer(event);
        if (fault === "crash") throw new Error("crashed on purpose");
      };
    }, fault);
}

async function holdReply(page, player, move) {
  await onNextReply(page, "wait");
  await player.move(move);
  const worker = page.workers().at(-1);
  await expect.poll(() => worker.evaluate(() => Boolean(self.resume))).toBe(true);
  return () => worker.evaluate(() => (self.resume(), delete self.resume));
}

test("the board shows before the engine has loaded", async ({ host, page, player }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  host.edit = (name, body) => (name.endsWith(".wasm") ? held.then(() => body) : body);
  await page.goto(host.url);
  await expect(page.locator("cg-board piece")).toHaveCount(32);
  await player.hears("Getting ready");
  release();
  await player.hears("Your move");
});

test("a crashed worker restarts with the game intact", async ({ page, player }) => {
  await player.arrive();
  await onNextReply(page, "crash");
  await Promise.all([page.waitForEvent("worker"), player.play("e2e4")]);
  await expect(player.moves).toHaveCount(2);
});

test("a silent worker is replaced", async ({ page, player }) => {
  await page.clock.install();
  await player.arrive();
  await holdReply(page, player, "e2e4");
  await page.clock.fastForward("01:01");
  await expect(player.moves).toHaveCount(2);
});

test("a reply that comes after undo or a new game is dropped", async ({ page, player }) => {
  await player.arrive();
  let release = await holdReply(page, player, "e2e4");
  await player.press("Undo");
  await release();
  await player.hears("Took back 1. e4.");
  await player.play("d2d4");
  expect(await player.played()).toEqual(["d2d4", expect.any(String)]);

  await player.newGame({});
  release = await holdReply(page, player, "c2c4");
  await page.goto(`${player.url}#/play/another`);
  await player.hears("Getting ready");
  await release();
  await player.hears("Your move");
  await player.play("g1f3");
  expect(await player.played()).toEqual(["g1f3", expect.any(String)]);
  await player.link("My games").click();
  expect(await player.download("Export all")).toContain("1. c4 *");
});

for (const [fault, spoil] of Object.entries({
  full() {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  blocked() {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    Object.defineProperties(window, { indexedDB: { get }, localStorage: { get } });
  },
})) {
  test(`with storage ${fault}, play goes on and the game can be downloaded`, async ({
    page,
    player,
  }) => {
    await page.addInitScript(`({ ${spoil} }).${fault}()`);
    await player.arrive();
    await player.play("e2e4");
    await expect(player.notices).toContainText(`storage is ${fault}. You can play on`);
    expect(await player.download("Download")).toMatch(/1\. e4 \w+/);
    await player.press("Resign");
    await player.press("Review game");
    await player.hears("Accuracy");
  });
}

test("games stored by a later version are left alone", async ({ page, player }) => {
  await player.arrive();
  await player.play("e2e4");
  const countInVersion2 = () =>
    new Promise((resolve) => {
      indexedDB.open("rookling", 2).onsuccess = ({ target: { result: db } }) => {
        db.transaction("games").objectStore("games").count().onsuccess = (event) =>
          resolve(event.target.result);
      };
    });
  expect(await page.evaluate(countInVersion2)).toBe(1);
  await page.reload();
  await expect(player.notices).toContainText("older than your saved games");
  expect(await page.evaluate(countInVersion2)).toBe(1);
});

test("an engine that fails to download can be tried again", async ({ host, page, player }) => {
  host.edit = (name, body) => (name.endsWith(".wasm") ? Promise.reject(new Error()) : body);
  await page.goto(host.url);
  await expect(page.getByRole("heading")).toHaveText("Rookling did not finish loading");
  host.edit = (name, body) => body;
  await player.press("Try again");
  await player.hears("Your move");
});

test("a browser that lacks what is needed is told so", async ({ browser, host, page }) => {
  // A module that doesn't compile is how missing SIMD shows.
  host.edit = (name, body) => (name.endsWith(".wasm") ? body.fill(255, 8, 64) : body);
  await page.goto(host.url);
  await expect(page.getByRole("heading")).toHaveText("This browser can't run Rookling");
  host.edit = (name, body) => body;
  await page.addInitScript(() => delete window.WebAssembly);
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("This browser can't run Rookling");

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(host.url);
  await expect(plain.getByText("with JavaScript turned on")).toBeVisible();
  await plain.close();
});
