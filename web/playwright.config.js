import { defineConfig } from "@playwright/test";

import { LAPTOP, launchOptions } from "./tests/support/browser.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // Nothing is timed here, so a busy machine gets all the time that it needs.
  timeout: 300_000,
  expect: { timeout: 30_000 },
  use: {
    ...LAPTOP,
    launchOptions,
    actionTimeout: 30_000,
    contextOptions: { reducedMotion: "reduce" },
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
});
