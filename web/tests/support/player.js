import { readFile } from "node:fs/promises";

import { expect } from "@playwright/test";

const PROMOTIONS = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

/** Uses a page as a person would. `hand` is "mouse", "touch" or "keyboard". */
export class Player {
  constructor(page, url) {
    Object.assign(this, { page, url, hand: "mouse" });
    this.coach = page.getByRole("region", { name: "Coach" });
    this.moves = page.locator(".move-list button");
    this.arrows = page.locator(".cg-shapes line");
    this.notices = page.getByRole("complementary");
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  link = (name) => this.page.getByRole("link", { name, exact: true });
  square = (name) => this.page.locator(`[role=gridcell][aria-label^=${name}]`);
  hears = (words) => expect(this.coach).toContainText(words);
  sees = (square, piece) =>
    expect(this.square(square)).toHaveAttribute("aria-label", `${square}, ${piece}`);
  played = () => this.moves.evaluateAll((buttons) => buttons.map((button) => button.value));

  async arrive() {
    await this.page.goto(this.url);
    await this.hears("Your move");
  }

  async press(name) {
    const button = this.button(name);
    if (this.hand === "keyboard") await button.press("Enter");
    else await (this.hand === "touch" ? button.tap() : button.click());
  }

  /** The page shows a change before it is stored. A read waits for the writes begun before it. */
  async reloadOnceSaved() {
    await this.page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve, reject) => {
          request.onsuccess = () => resolve(request.result);
          request.onerror = () => reject(request.error);
        });
      const db = await result(indexedDB.open("rookling"));
      await result(db.transaction(db.objectStoreNames).objectStore("games").count());
      db.close();
    });
    await this.page.reload();
  }

  async newGame({ level, side, coach = false, fen }) {
    const address = this.page.url();
    await this.press("New game");
    const dialog = this.page.getByRole("dialog");
    if (typeof level === "number") await dialog.getByRole("slider").fill(String(level));
    else if (level) await dialog.getByRole("radio", { name: level }).check();
    if (side) await dialog.getByRole("radio", { name: side }).check();
    await dialog.getByRole("switch").setChecked(coach);
    if (fen) {
      await dialog.getByText("Start from a position").click();
      await dialog.getByLabel("FEN").fill(fen);
    }
    await this.press("Start game");
    await expect(this.page).not.toHaveURL(address);
    await expect(dialog).toBeHidden();
    await this.waitForTurn();
  }

  /** Waits until the player may move, or the game is over. */
  async waitForTurn() {
    const hint = this.page.locator(".tool[aria-disabled=false]", { hasText: "Hint" });
    await hint.or(this.page.locator(".coach h2")).waitFor();
  }

  async centreOf(square) {
    const { x, y, width, height } = await this.square(square).evaluate((cell) => {
      cell.closest(".table").scrollIntoView({ block: "nearest" });
      return cell.getBoundingClientRect().toJSON();
    });
    return [x + width / 2, y + height / 2];
  }

  async tap(square) {
    if (this.hand === "keyboard") return this.#keyTo(square);
    const centre = await this.centreOf(square);
    await (this.hand === "touch"
      ? this.page.touchscreen.tap(...centre)
      : this.page.mouse.click(...centre));
  }

  /** Tries a move in UCI notation. The mouse drags, and a finger or the keyboard goes square by square. */
  async move(uci) {
    const [from, to] = [uci.slice(0, 2), uci.slice(2, 4)];
    if (this.hand === "mouse") {
      const { mouse } = this.page;
      await mouse.move(...(await this.centreOf(from)));
      await mouse.down();
      await mouse.move(...(await this.centreOf(to)), { steps: 2 });
      await mouse.up();
    } else {
      await this.tap(from);
      await this.tap(to);
    }
    if (uci[4]) await this.press(PROMOTIONS[uci[4]]);
  }

  /** Makes a legal move, and waits for the reply or the end of the game. */
  async play(uci) {
    const before = await this.moves.count();
    await this.move(uci);
    await this.moves.nth(before).waitFor();
    await this.waitForTurn();
  }

  /** Pastes PGN on the review screen. */
  async paste(pgn) {
    await this.link("Review").first().click();
    await this.page.getByLabel("Paste the moves").fill(pgn);
    await this.press("Review");
  }

  /** Presses a button, and gives the text of the file that comes of it. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await file.path(), "utf8");
  }

  /** Goes to a square by the arrow keys, and presses Enter. */
  async #keyTo(square) {
    const cells = this.page.locator("[role=gridcell]");
    const [from, to] = await cells.evaluateAll((all, name) => {
      const current = all.findIndex((cell) => cell.tabIndex === 0);
      all[current].focus();
      return [current, all.findIndex((cell) => cell.ariaLabel.startsWith(name))];
    }, square);
    const keys = (steps, back, on) => Array(Math.abs(steps)).fill(steps < 0 ? back : on);
    const down = keys((to >> 3) - (from >> 3), "ArrowUp", "ArrowDown");
    const across = keys((to & 7) - (from & 7), "ArrowLeft", "ArrowRight");
    for (const key of [...down, ...across, "Enter"]) await this.page.keyboard.press(key);
  }
}
