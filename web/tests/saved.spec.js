import { writeFileSync } from "node:fs";

import { expect, LOST_GAME, test } from "./support/fixtures.js";
import { rookling } from "./support/native.js";
import { Player } from "./support/player.js";

test.beforeEach(({ player }) => player.arrive());

async function secondTab(context, url) {
  const other = new Player(await context.newPage(), url);
  await other.page.goto(url);
  await other.waitForTurn();
  return other;
}

test("a game survives a reload, a new game and a closed tab", async ({ context, page, player }) => {
  await player.play("e2e4");
  const moves = await player.played();
  await player.reloadOnceSaved();
  await expect.poll(player.played).toEqual(moves);
  await player.newGame({});
  await page.goBack();
  await expect.poll(player.played).toEqual(moves);
  await page.close();
  expect(await (await secondTab(context, player.url)).played()).toEqual(moves);
});

test("two tabs follow each other", async ({ context, player }) => {
  await player.newGame({});
  await player.play("e2e4");
  const other = await secondTab(context, player.url);
  await other.play("g1f3");
  await expect.poll(player.played).toEqual(await other.played());
  await player.link("My games").click();
  await expect(player.page.getByRole("listitem")).toHaveCount(1);
});

test("two tabs that part ways keep both games", async ({ context, page, player }) => {
  await player.newGame({});
  await player.play("e2e4");
  const other = await secondTab(context, player.url);
  await other.page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await other.play("g1f3");
  await player.play("b1c3");
  await player.link("My games").click();
  await expect(page.getByRole("listitem")).toHaveCount(2);
  const both = await player.download("Export all");
  for (const move of ["2. Nf3", "2. Nc3"]) expect(both).toContain(move);
});

test("a deleted game comes back, at once or later", async ({ page, player }) => {
  await player.play("e2e4");
  await player.link("My games").click();
  await player.press("Delete");
  await expect(page.getByText("You have no games yet.")).toBeVisible();
  await player.press("Undo");
  await player.press("Delete");
  await expect(page.getByText("Deleted in the last 30 days")).toBeVisible();
  await player.reloadOnceSaved();
  await page.getByText("Deleted in the last 30 days").click();
  await player.press("Restore");
  await player.link("Resume").click();
  await expect(player.moves).toHaveCount(2);
});

test("games go to the command line and come back", async ({ page, player }) => {
  const [folder, file] = [test.info().outputPath(), test.info().outputPath("game.pgn")];
  await player.newGame({ level: "Normal" });
  await player.play("e2e4");
  await player.link("My games").click();
  writeFileSync(file, await player.download("Download"));
  const printed = rookling(folder, ["play", "--resume", "--pgn", file], "Nf3\nquit\n");
  expect(printed).toContain("You are White against Rookling (Normal)");

  // The second time, it is there already.
  for (let time = 0; time < 2; time++) {
    await player.press("Import");
    await page.getByLabel("Open a file").setInputFiles(file);
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(page.getByRole("listitem")).toHaveCount(2);
  }
  writeFileSync(file, await player.download("Export all"));
  const reviews = rookling(folder, ["review", "--json", "--nodes", "2000", file])
    .trim()
    .split("\n");
  expect(reviews.map((line) => JSON.parse(line).moves.length)).toEqual([2, 4]);
  await player.link("Resume").first().click();
  await expect(player.moves).toHaveCount(4);
});

test("the summary says what to practise, and mistakes come back as puzzles", async ({
  page,
  player,
}) => {
  await player.link("My games").click();
  await player.press("Import");
  await page.getByLabel("Paste the moves").fill(LOST_GAME);
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await player.press("Review 1 new game");
  await expect(page.getByRole("definition")).toHaveText(["0", "0", "1", /\d+%/]);
  await expect(page.getByRole("heading", { level: 3 }).first()).toBeVisible();

  await page.getByRole("link", { name: /^Solve \d+ puzzle/ }).click();
  const title = page.locator(".strip");
  const count = Number(/of (\d+)/.exec(await title.textContent())[1]);
  const wholeMove = /from (..) .*?([a-h][1-8])\./;
  await expect(async () => {
    await player.press("Hint");
    await expect(player.coach).toContainText(wholeMove, { timeout: 1000 });
  }).toPass();
  const [, from, to] = wholeMove.exec(await player.coach.textContent());
  await player.move(from + to);
  await player.hears("Right");
  await player.link("My games").click();
  await player.page.getByRole("definition").first().waitFor();
  await page.goto(`${player.url}#/puzzles`);
  await expect(page.getByRole("main")).toContainText(
    count > 1 ? `of ${count - 1}` : "No more puzzles",
  );
});
