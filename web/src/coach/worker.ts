/** Runs the engine and the coach. A fault in them is left uncaught, for the page to restart this. */

import load, { Coach } from "../../engine/rookling";
import type { FromWorker, ToWorker } from "./protocol";

const post = (message: FromWorker) => postMessage(message);

function serve() {
  const coach = new Coach();
  onmessage = ({ data }: MessageEvent<ToWorker>) =>
    post(JSON.parse(coach.answer(data.request, data.file)) as FromWorker);
  post({ state: "ready" });
}

load()
  .then(serve)
  .catch((error: unknown) => {
    post({ state: error instanceof WebAssembly.CompileError ? "unsupported" : "unloaded" });
  });
