import { test as base, expect } from "@playwright/test";

import { startHost } from "./host.js";
import { startAdviser } from "./native.js";
import { Player } from "./player.js";

export { expect };

/** White gives away the queen at move 3, and Black misses nothing. */
export const LOST_GAME = `[White "Player"]
[Black "Rookling (Easy)"]
[Date "2025.05.31"]
[WhiteType "human"]
[BlackType "program"]

1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 4. d4 Ng4 5. Bc4 Qh4 6. Nf3 Qxf2+ 7. Kd1 Qxg2 0-1`;

const stopping = (start) => async (use) => {
  const service = await start();
  await use(service);
  service.stop();
};

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from its pattern. */
export const test = base.extend({
  host: ({}, use) => stopping(startHost)(use),
  adviser: ({}, use) => stopping(startAdviser)(use),

  /** Every test fails on an uncaught error, or on a request that leaves the site's folder. */
  async player({ context, page, host }, use) {
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(host.url)) faults.push(url);
    });
    await use(new Player(page, host.url));
    expect(faults.filter((fault) => !fault.includes("on purpose"))).toEqual([]);
  },
});
