// The Rust tests solve every step. These try each kind of step on the page.

import { expect, test } from "./support/fixtures.js";

test("squares are tapped, and a finished lesson is remembered", async ({ page, player }) => {
  await player.arrive();
  await player.link("Learn how the pieces move").click();
  await player.link("Start the first lesson").click();
  await player.hears("64 squares");
  await player.tap("a1");
  await player.hears("That is a1.");
  await player.tap("h1");
  await player.press("Next");
  await page.reload();
  await player.hears("Tap e4");
  await player.tap("e4");
  await player.press("Next");
  await player.hears("Tap c7");
  await player.tap("c7");
  await player.press("Next lesson");

  await player.hears("two rooks");
  await player.move("c4a1");
  await player.sees("a1", "white rook");
  await player.move("f4h1");
  await player.hears("pawns");
  await player.press("Lessons");
  await expect(page.getByRole("link", { name: /^The board.*Finished/ })).toBeVisible();
  await expect(player.link("Next: Setting up")).toBeVisible();
});

test("stars are collected, by keyboard too", async ({ page, player }) => {
  player.hand = "keyboard";
  await page.goto(`${player.url}#/learn/rook/1`);
  await player.sees("d7", "star");
  await player.move("d1d7");
  await player.hears("Only knights can jump");
  for (const move of ["d1a1", "a1a7", "a7d7"]) {
    await player.move(move);
    await player.sees(move.slice(2), "white rook");
  }
  await expect(player.button("Next lesson")).toBeVisible();
});

test("a wrong move is shown and tried again, and a forbidden one explained", async ({
  page,
  player,
}) => {
  await page.goto(`${player.url}#/learn/promotion/1`);
  await player.sees("f7", "white pawn");
  await player.move("f7f8q");
  await player.hears("That is stalemate");
  await player.press("Try again");
  await player.sees("f7", "white pawn");
  await player.move("f7f8r");
  await expect(player.button("Next")).toBeVisible();

  await page.goto(`${player.url}#/learn/no-castling/4`);
  await player.sees("g1", "star");
  await player.move("e1g1");
  await player.hears("would cross f1");
  await expect(player.arrows).toHaveCount(1);
});

test("a drill is played to mate against the engine's defence", async ({ page, player }) => {
  await page.goto(`${player.url}#/learn/two-rooks`);
  await player.hears("Checkmate the king");
  for (let plies = 0; !(await player.button("Next lesson").count()); plies += 2) {
    await player.press("Hint");
    await expect(player.arrows).toHaveCount(1);
    const [, from, to] = /from (..) to (..)\./.exec(await page.locator(".note.hint").textContent());
    await player.move(from + to);
    await player.moves.nth(plies).waitFor();
    await expect(player.moves.last()).toHaveAttribute("aria-current");
  }
  await expect(player.moves.last()).toContainText("#");
});
