// Visits every screen. It leaves a picture of each in test-results, for a person to look at.

import AxeBuilder from "@axe-core/playwright";

import { LAPTOP, PHONE } from "./support/browser.js";
import { expect, LOST_GAME, test } from "./support/fixtures.js";

const ITALIAN = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";

async function visitEveryScreen(page, player, look) {
  await player.arrive();
  await look("start");
  await player.link("My games").click();
  await page.getByText("Once a game of yours").waitFor();
  await look("no games");
  await player.link("Play").click();
  await player.waitForTurn();
  await player.press("New game");
  await page.getByRole("dialog").waitFor();
  await look("new game");
  await player.press("Close");

  await player.newGame({ coach: true, fen: ITALIAN });
  await player.move("f3g5");
  await player.hears("would");
  await look("warning");
  await player.press("Show me");
  await player.press("Forward");
  await look("line");
  await player.press("Done");
  await player.press("Take it back");
  await player.waitForTurn();
  await player.play("e1g1");
  await player.newGame({ fen: "6k1/1P3ppp/8/8/8/8/8/6K1 w - -" });
  await player.move("b7b8");
  await page.getByRole("dialog").waitFor();
  await look("promotion");
  await player.press("Queen");
  await player.hears("You win");
  await look("end");

  await player.paste("1. e4 e5 2. Ke3");
  await page.getByRole("alert").waitFor();
  await look("open");
  await player.paste(LOST_GAME);
  await player.hears("Accuracy");
  await look("overview");
  await player.moves.nth(4).click();
  await player.hears("Blunder");
  await look("error");
  await player.press("Try again");
  await player.hears("Find a better move");
  await look("puzzle");
  await player.link("My games").click();
  await player.button("Delete").nth(1).click();
  await page.getByRole("definition").first().waitFor();
  await look("games");
  await player.press("Dismiss");

  await player.link("Learn").click();
  await player.link("Start the first lesson").waitFor();
  await look("course");
  await page.getByRole("link", { name: /^The knight/ }).click();
  await player.sees("c3", "star");
  await player.tap("b1");
  await look("lesson");
  await player.link("About Rookling").click();
  await page.getByText("Credits").waitFor();
  await look("about");
}

for (const [device, options] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
  test.describe(() => {
    test.use(options);
    test(`every screen fits a ${device} and passes axe, light and dark`, async ({
      page,
      player,
    }) => {
      await visitEveryScreen(page, player, async (screen) => {
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        expect.soft(width, screen).toBeLessThanOrEqual(options.viewport.width);
        for (const colorScheme of ["dark", "light"]) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({
            path: `test-results/screens/${device} ${colorScheme} ${screen}.png`,
            animations: "disabled",
          });
          const axe = new AxeBuilder({ page }).setLegacyMode();
          // The two themes differ only in their colours.
          const { violations } = await (
            colorScheme === "dark" ? axe.withRules("color-contrast") : axe
          ).analyze();
          const found = violations.flatMap(({ id, nodes }) =>
            nodes.map((node) => `${id}: ${node.html}`),
          );
          expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
        }
      });
    });
  });
}
