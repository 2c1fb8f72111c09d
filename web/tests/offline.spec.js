import { expect, LOST_GAME, test } from "./support/fixtures.js";

test.use({ serviceWorkers: "allow" });

test.beforeEach(async ({ page, player }) => {
  await player.arrive();
  await expect
    .poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)))
    .toBe(true);
});

test("it can be installed, and works offline after the first visit", async ({
  context,
  host,
  page,
  player,
}) => {
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter((error) => error.errorId !== "in-incognito")).toEqual([]);

  host.stop();
  await page.goto("about:blank");
  await player.arrive();
  await player.play("e2e4");
  await player.link("Learn").click();
  await player.link("Start the first lesson").click();
  await player.hears("64 squares");
  await player.paste(LOST_GAME);
  await player.hears("Accuracy");
});

test("an update waits to be asked, and loses nothing", async ({ host, page, player }) => {
  await player.play("e2e4");
  const moves = await player.played();
  host.edit = (name, body) => {
    if (name === "sw.js") return String(body).replace(/("index\.html",revision:")/, "$1new");
    return name === "index.html" ? String(body).replace("<body", "<body data-new") : body;
  };
  await page.reload();
  await expect(player.notices).toContainText("A new version");
  await expect(page.locator("body")).not.toHaveAttribute("data-new");
  await player.press("Update");
  await expect(page.locator("body")).toHaveAttribute("data-new");
  await expect.poll(player.played).toEqual(moves);
});
