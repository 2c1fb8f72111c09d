import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };

const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  NAMES.map((name) => join(folder, name)),
);

/** The Chromium that CHROMIUM names, or else the one on PATH. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)),
  args: ["--disable-gpu", "--disable-quic"],
};
