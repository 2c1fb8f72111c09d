import { expect, LOST_GAME, test } from "./support/fixtures.js";

test.beforeEach(({ player }) => player.arrive());

const open = (page, buffer) =>
  page
    .getByLabel("Open a file")
    .setInputFiles({ name: "game.pgn", mimeType: "text/plain", buffer });

test("a review explains an error, plays it out, and sets it again", async ({ page, player }) => {
  await player.paste(LOST_GAME);
  await expect(page.getByRole("row", { name: /Accuracy/ })).toHaveText(/\d+%\d+%/);
  const graph = page.getByRole("slider");
  const { width, height } = await graph.boundingBox();
  await graph.click({ position: { x: (width * 5) / 14, y: height / 2 } });
  await player.hears("Blunder: Qxe5+");
  await player.hears("queen");
  await expect(player.arrows).toHaveCount(2);
  await player.press("What follows");
  await player.sees("e5", "black knight");
  await player.press("Done");
  await player.press("Better");
  await player.sees("e5", "black pawn");
  await page.reload();
  await player.hears("Blunder: Qxe5+");

  await player.press("Try again");
  await player.hears("Find a better move");
  await player.move("h5f7");
  await player.hears("is a blunder");
  await player.press("Try again");
  await player.hears("Find a better move");
  await player.press("Solution");
  await player.hears("The best line is");
  await player.press("Back to the review");
  await player.hears("Blunder: Qxe5+");
});

test("a good move gets its reason", async ({ player }) => {
  await player.paste(`[FEN "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1"]\n\n1. Nc7+ Kd7 2. Nxa8`);
  await player.press("Key moments");
  await player.hears("Good move: Nc7+");
  await player.hears("fork");
});

test("a review shows its progress, and stops when it is cancelled", async ({ page, player }) => {
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const answer = self.onmessage;
    self.steps = 0;
    self.onmessage = (event) => {
      const isStep = event.data.request.includes('"analyse"');
      if (isStep && ++self.steps === 4) self.resume = () => answer(event);
      else answer(event);
    };
  });
  await player.paste(LOST_GAME);
  await expect.poll(() => worker.evaluate(() => self.steps)).toBe(4);
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.\d/);
  await player.press("Cancel");
  await expect(page.getByRole("heading", { name: "My games" })).toBeVisible();
  await worker.evaluate(() => self.resume());
  await expect(player.button("Review 1 new game")).toBeVisible();
  expect(await worker.evaluate(() => self.steps)).toBe(4);
});

test("what can't be read names the cause", async ({ page, player }) => {
  await player.press("New game");
  await page.getByText("Start from a position").click();
  await page.getByLabel("FEN").fill("4k3/8/8/8/8/8/8/8 w - -");
  await player.press("Start game");
  const alert = page.getByRole("alert");
  await expect(alert).toHaveText("Impossible position: a king is missing.");
  await page.keyboard.press("Escape");

  await player.paste("1. e4 e5 2. Ke3");
  await expect(alert).toContainText("Game 1: illegal move 2.Ke3. Your king on e1 can't reach e3.");
  await open(page, Buffer.alloc(0));
  await expect(alert).toContainText("there is no game in it");
  await open(page, Buffer.alloc((5 << 20) + 1));
  await expect(alert).toContainText("over the limit of 5 MB");
  await player.paste("1. e4 e5 2. Sf3 Sc6 3. Lb5");
  await expect(alert).toContainText("such as KDTLS for German");
  await page.getByText("Moves in another language").click();
  await page.getByLabel("Letters for").fill("KDTLS");
  await player.press("Review");
  await expect(player.moves.last()).toContainText("Bb5");
});

test("names and comments from a file stay text, in any encoding", async ({ page, player }) => {
  const name = "<b id=x>Réti</b>";
  await player.link("Review").click();
  await open(
    page,
    Buffer.from(`\ufeff[White "${name}"]\r\n\r\n1. e4 {<i id=x>} e5 1-0`, "utf16le"),
  );
  await player.hears("Which side were you?");
  await expect(page.locator(".strip").first()).toContainText(name);
  await player.link("My games").click();
  await expect(page.getByRole("listitem")).toContainText(name);
  await expect(page.locator("#x")).toHaveCount(0);
  expect(await player.download("Download")).toContain("<i id=x>");
});
