// Draws the app's icons from icon.svg, and takes the README's picture of the built site.

import { readFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/support/browser.js";
import { startHost } from "../tests/support/host.js";
import { Player } from "../tests/support/player.js";

const GAME = `[WhiteType "human"]
[BlackType "program"]
[Black "Rookling (Easy)"]
[RooklingCoach "on"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 *`;

const browser = await chromium.launch(launchOptions);
for (const size of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  // Each system rounds the corners in its own way.
  const icon = readFileSync("public/icon.svg", "utf8").replace(/ rx="\d+"/, "");
  await page.setContent(`<body style="margin: 0; line-height: 0">${icon}`);
  await page.screenshot({ path: `public/icon-${size}.png` });
}

const host = await startHost();
const page = await browser.newPage({
  viewport: { width: 960, height: 600 },
  deviceScaleFactor: 1.5,
  reducedMotion: "reduce",
});
const player = new Player(page, host.url);
await player.arrive();
await player.paste(GAME);
await player.button("Forward").waitFor();
await player.link("My games").click();
await player.link("Resume").click();
await player.waitForTurn();
await player.move("f3g5");
await player.button("Play anyway").waitFor();
await page.screenshot({ path: "../docs/browser.png" });
await browser.close();
host.stop();
