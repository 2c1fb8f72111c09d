import { execFileSync, spawn } from "node:child_process";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const ROOT = resolve(import.meta.dirname, "../../..");
const BINARY =
  process.env.ROOKLING_BIN ??
  resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/rookling");

/** Runs the native program, and gives what it prints. Its games go to `folder`. */
export function rookling(folder, args, input = "") {
  const env = { ...process.env, ROOKLING_GAMES: folder };
  return execFileSync(BINARY, args, { input, env, encoding: "utf8" });
}

/** The native engine, to choose the player's moves. */
export function startAdviser() {
  const engine = spawn(BINARY, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
  return {
    async moveAfter(moves) {
      engine.stdin.write(`position startpos moves ${moves.join(" ")}\ngo nodes 8000\n`);
      for (;;) {
        const [word, move] = (await lines.next()).value.split(" ");
        if (word === "bestmove") return move;
      }
    },
    stop: () => engine.stdin.end(),
  };
}
