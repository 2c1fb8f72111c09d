// Whole games by each hand, and the same games in the native program.

import { readFileSync } from "node:fs";

import { PHONE } from "./support/browser.js";
import { expect, test } from "./support/fixtures.js";
import { rookling } from "./support/native.js";

const movesOf = (pgn) => pgn.split("\n\n")[1].replaceAll("\n", " ").trim();

/** Plays so many moves, or to the end, and holds the game against the one in a terminal. */
async function playAndCompare(player, adviser, { level, side }, most = Infinity) {
  await player.arrive();
  await player.newGame({ level, side });
  const own = [];
  while (own.length < most && !(await player.coach.locator("h2").count())) {
    own.push(await adviser.moveAfter(await player.played()));
    await player.play(own.at(-1));
  }
  const ending = await player.coach.textContent();
  await player.link("My games").click();
  const pgn = await player.download("Download");

  const [folder, file] = [test.info().outputPath(), test.info().outputPath("native.pgn")];
  const seed = /RooklingSeed "(\d+)"/.exec(pgn)[1];
  const flags = ["--level", String(level), "--color", side, "--seed", seed, "--pgn", file];
  rookling(folder, ["play", ...flags], `${own.join("\n")}\nquit\n`);
  expect(movesOf(pgn), `seed ${seed}`).toBe(movesOf(readFileSync(file, "utf8")));
  return ending;
}

const OVER = /You won|You lost|Draw/;

test("a whole game by mouse", async ({ player, adviser }) => {
  expect(await playAndCompare(player, adviser, { level: "Easy", side: "White" })).toMatch(OVER);
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("a whole game by touch", async ({ player, adviser }) => {
    player.hand = "touch";
    expect(await playAndCompare(player, adviser, { level: "Normal", side: "Black" })).toMatch(OVER);
  });
});

test("a whole game by keyboard", async ({ player, adviser }) => {
  player.hand = "keyboard";
  expect(await playAndCompare(player, adviser, { level: 0, side: "White" })).toMatch(OVER);
});

test("the start of a game at a high level", async ({ player, adviser }) => {
  expect(await playAndCompare(player, adviser, { level: 17, side: "Black" }, 6)).not.toMatch(OVER);
});
