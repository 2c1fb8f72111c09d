// Measures the built site on a device four times slower, and fails if it misses a limit.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium, expect } from "@playwright/test";

import { launchOptions, PHONE } from "../tests/support/browser.js";
import { SITE, startHost } from "../tests/support/host.js";
import { startAdviser } from "../tests/support/native.js";
import { Player } from "../tests/support/player.js";
import { slowPage, slowWorker, takeTimes, watchTimes } from "./slow.js";

const MOVES = 15;
/** A person takes at least this long over a move, and the coach uses that time. */
const THINKING_MS = 1000;

function report(name, value, unit, limit) {
  const verdict = limit === undefined ? "" : `  ${value < limit ? "under" : "OVER"} ${limit}`;
  console.log(
    `${name.padEnd(52)}${value.toFixed(unit === "ms" ? 0 : 2).padStart(7)} ${unit}${verdict}`,
  );
  if (value >= limit) process.exitCode = 1;
}

function compressedMegabytes() {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((it) =>
    it.isFile(),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  return sizes.reduce((sum, size) => sum + size) / 1e6;
}

/** The engine is held back until the board is there, so this fails if the board needs it. */
async function arriveBoardFirst(player, host) {
  const board = player.page.locator("cg-board piece");
  host.edit = (name, body) =>
    name.endsWith(".wasm")
      ? expect(board)
          .toHaveCount(32, { timeout: 30_000 })
          .then(() => body)
      : slowWorker(name, body);
  await player.page.goto(host.url);
  await player.waitForTurn();
  console.log("The board shows before the engine has loaded.");
}

async function playSomeMoves(player, adviser) {
  const settled = player.page.locator(
    ".coach h2, .tools .primary, .tool[aria-disabled=false]:has(.lucide-lightbulb)",
  );
  for (let move = 0; move < MOVES && !(await player.page.locator(".coach h2").count()); move++) {
    await player.page.waitForTimeout(THINKING_MS);
    const played = await player.played();
    await player.move(await adviser.moveAfter(played));
    await player.moves
      .nth(played.length)
      .or(player.page.locator(".tools .primary"))
      .first()
      .waitFor();
    if ((await player.moves.count()) === played.length) {
      await player.press("Play anyway");
      await player.moves.nth(played.length).waitFor();
    }
    await settled.first().waitFor();
  }
}

report("The whole site, gzipped", compressedMegabytes(), "MB", 4);

const [host, adviser, browser] = [
  await startHost(),
  startAdviser(),
  await chromium.launch(launchOptions),
];
const page = await browser.newPage({ ...PHONE, serviceWorkers: "block" });
page.setDefaultTimeout(300_000);
await page.addInitScript(watchTimes);
const player = Object.assign(new Player(page, host.url), { hand: "touch" });
await arriveBoardFirst(player, host);
await slowPage(page);

const tasks = [];
async function timed(action) {
  await page.evaluate(takeTimes);
  await action();
  const { waits, longTasks } = await page.evaluate(takeTimes);
  tasks.push(...longTasks);
  return waits.sort((a, b) => a - b);
}

for (const coach of [false, true]) {
  for (const level of ["Easy", "Normal"]) {
    await player.newGame({ level, coach });
    const times = await timed(() => playSomeMoves(player, adviser));
    const name = `${level}, coach ${coach ? "on" : "off"}, ${times.length} replies:`;
    report(`${name} median`, times[times.length >> 1], "ms");
    report(`${name} slowest`, times.at(-1), "ms", 300);
  }
}

await player.link("Review").click();
await page
  .getByLabel("Paste the moves")
  .fill(readFileSync(join(import.meta.dirname, "game.pgn"), "utf8"));
// Playwright types the text in as one long task, which is not the page's doing.
await page.waitForTimeout(THINKING_MS);
const [review] = await timed(async () => {
  await page.locator("button.primary").tap();
  await page.locator(".tally").waitFor();
});
report("A review of 40 moves", review / 1000, "s", 30);
report("The longest task on the page's thread, if over 50", Math.max(0, ...tasks), "ms", 100);

await browser.close();
adviser.stop();
host.stop();
