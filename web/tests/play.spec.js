import { expect, test } from "./support/fixtures.js";

test.beforeEach(({ player }) => player.arrive());

test("it opens on White against Easy, and shows where a piece can go", async ({ page, player }) => {
  await expect(page.locator(".strip")).toHaveText(["Rookling (Easy)", "You"]);
  await player.tap("g1");
  await expect(page.locator("square.move-dest:visible")).toHaveCount(2);
  await player.tap("f3");
  await player.hears("Rookling plays 1...");
  await expect(page.locator("square.last-move:visible")).toHaveCount(2);
  await player.press("Previous move");
  await player.hears("White: knight from g1 to f3.");
  await page.keyboard.press("ArrowLeft");
  await player.sees("g1", "white knight");
  await player.press("Back to the game");
  await player.press("Undo");
  await expect(player.moves).toHaveCount(0);
  await player.press("Flip");
  await expect(page.getByRole("gridcell").first()).toHaveAccessibleName("h1, white rook");
});

test("a move that is not allowed says why, and shows it", async ({ page, player }) => {
  await player.tap("a1");
  await player.hears("Your rook on a1 has no legal move now.");
  await player.newGame({ fen: "4r1k1/8/8/8/8/8/4N3/4K3 w - -" });
  for (const hand of ["mouse", "keyboard"]) {
    player.hand = hand;
    await player.move("e2c3");
    await player.hears("Your knight on e2 is pinned");
    await expect(player.arrows).toHaveCount(1);
    await expect(page.locator("square.marked:visible")).toHaveCount(2);
    await player.move("e1e3");
    await player.hears("A king moves one square");
  }
  await expect(player.moves).toHaveCount(0);
});

test("a promotion asks which piece, and can be called off", async ({ page, player }) => {
  await player.newGame({ fen: "8/1P5p/8/8/8/5k2/P7/7K w - -" });
  await player.move("b7b8");
  await player.press("Close");
  await expect(page.locator("cg-board piece.white.pawn")).toHaveCount(2);
  await player.play("b7b8n");
  await player.sees("b8", "white knight");
});

test("castling, en passant, captures and a check are drawn", async ({ page, player }) => {
  await player.newGame({ fen: "6k1/6pp/8/3pP3/8/8/8/4K2R w K d6" });
  await player.play("e5d6");
  await expect(page.getByRole("img", { name: "Captured: pawn" })).toBeVisible();
  await page.getByLabel("Type a move").fill("castle");
  await page.keyboard.press("Enter");
  await player.sees("f1", "white rook");
  await player.newGame({ fen: "4r1k1/8/8/8/8/8/8/4K2R w - -" });
  await player.hears("Check!");
  await expect(page.locator("square.check")).toBeVisible();
});

test("the coach asks before a blunder, and plays out the reason", async ({ player }) => {
  await player.newGame({ coach: true, fen: "4k3/7p/4p3/8/8/8/7P/3QK3 w - -" });
  await player.move("d1d5");
  await player.hears("Qd5 would");
  await expect(player.arrows).toHaveCount(1);
  await player.press("Show me");
  await player.sees("d5", "black pawn");
  await player.press("Done");
  await player.press("Take it back");
  await player.sees("d1", "white queen");
  await player.move("d1d5");
  await player.press("Why?");
  await player.hears("would be a blunder");
  await player.press("Play anyway");
  await expect(player.moves.first()).toHaveText("Qd5");
});

test("hints grow, and threats get an arrow", async ({ player }) => {
  await player.newGame({ fen: "6k1/5ppp/8/4p3/3R4/8/5PPP/6K1 w - -" });
  await player.press("Threats");
  await player.hears("Rookling threatens exd4");
  await expect(player.arrows).toHaveCount(1);
  await player.press("Hint");
  await player.hears("checkmate in one");
  await expect(player.arrows).toHaveCount(0);
  await player.press("More");
  await player.hears("rook on d4");
  await player.press("More");
  await player.hears("Try Rd8#");
  await expect(player.arrows).toHaveCount(1);
});

test("moves make a sound, until that is turned off", async ({ page, player }) => {
  await page.evaluate(() => {
    window.sounds = 0;
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.sounds++;
  });
  await player.play("e2e4");
  await page.getByRole("switch", { name: "Sound" }).uncheck();
  const sounds = await page.evaluate(() => window.sounds);
  expect(sounds).toBeGreaterThan(0);
  await player.press("Undo");
  await expect(player.moves).toHaveCount(0);
  await player.play("d2d4");
  expect(await page.evaluate(() => window.sounds)).toBe(sounds);
  await page.reload();
  await expect(page.getByRole("switch", { name: "Sound" })).not.toBeChecked();
});

test("each ending is told in plain words, and leads on", async ({ page, player }) => {
  for (const [fen, move, heading, words] of [
    ["7k/8/5K2/8/8/8/8/6Q1 w - -", "g1g6", "Draw", "Stalemate"],
    ["8/8/4k3/8/8/3p4/3K4/8 w - -", "d2d3", "Draw", "Insufficient material"],
    ["8/8/3k4/2r5/8/4R3/3K4/8 w - - 99 120", "e3e1", "Draw", "Fifty moves"],
    ["1r4k1/8/8/8/8/8/r7/7K w - -", "h1g1", "You lost", "Checkmate!"],
    ["6k1/5ppp/8/8/8/8/8/R5K1 w - -", "a1a8", "You won", "Checkmate!"],
  ]) {
    await player.newGame({ level: 18, fen });
    await player.play(move);
    await expect(player.coach.getByRole("heading")).toHaveText(heading);
    await player.hears(words);
    await player.hears("For your next game");
  }
  await player.press("Review game");
  await player.hears("Accuracy");
  await page.goBack();
  await player.hears("You win");

  // Black has one legal move each time.
  await player.newGame({ fen: "6k1/6p1/8/8/8/8/rr6/4Q2K w - -" });
  for (const move of ["e1e8", "e8h5", "h5e8", "e8h5", "h5e8"]) await player.play(move);
  await player.hears("Threefold repetition");
});

test("a draw is declined or agreed, and a resignation can be taken back", async ({ player }) => {
  await player.press("Offer draw");
  await player.hears("declines the draw");
  await player.press("Resign");
  await player.hears("White resigns");
  await player.press("Undo");
  await player.hears("Took back the resignation");
  await player.newGame({ fen: "4k3/7p/8/8/8/8/8/R3K3 w - -" });
  await player.press("Offer draw");
  await player.hears("Both sides agree");
});
