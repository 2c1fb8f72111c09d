/**
 * The line to the coach's worker. Requests go one at a time, and each carries all that it needs. So
 * if the worker crashes or falls silent, a new one is simply asked again.
 */

import { signal } from "@preact/signals";

import type { FromWorker, Requests, ToWorker } from "./protocol";

const MAX_TRIES = 3;
const PATIENCE_MS = 60_000;

interface Call {
  message: ToWorker;
  tries: number;
  resolve: (answer: unknown) => void;
  reject: (error: Error) => void;
}

export const coachState = signal<"loading" | "ready" | "unsupported" | "unloaded">("loading");

const calls: Call[] = [];
let worker: Worker | undefined;
let watchdog: number | undefined;

/** Asks the coach. If it refuses, the error's message names the cause. */
export function ask<Name extends keyof Requests>(
  name: Name,
  request: Parameters<Requests[Name]>[0],
  file = new Uint8Array(),
) {
  return new Promise<unknown>((resolve, reject) => {
    const message = { request: JSON.stringify({ ask: name, ...request }), file };
    if (calls.push({ message, tries: 0, resolve, reject }) === 1) sendNext();
  }) as Promise<ReturnType<Requests[Name]>>;
}

/** Starts a new worker, which takes up the requests that are waiting. */
export function startCoach() {
  worker?.terminate();
  clearTimeout(watchdog);
  if (typeof Worker !== "function" || typeof WebAssembly !== "object") {
    coachState.value = "unsupported";
    return;
  }
  coachState.value = "loading";
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    recover();
  };
}

function sendNext() {
  const call = calls[0];
  if (!call || coachState.peek() !== "ready") return;
  call.tries += 1;
  watchdog = setTimeout(recover, PATIENCE_MS);
  worker?.postMessage(call.message);
}

function receive(message: FromWorker) {
  clearTimeout(watchdog);
  if ("state" in message) coachState.value = message.state;
  else if ("error" in message) calls.shift()?.reject(new Error(message.error));
  else calls.shift()?.resolve(message.answer);
  sendNext();
}

function recover() {
  if (coachState.peek() !== "ready") {
    coachState.value = "unloaded";
    return;
  }
  if (calls[0]?.tries === MAX_TRIES) {
    calls.shift()?.reject(new Error("Rookling keeps failing at this. Your games are safe"));
  }
  startCoach();
}

startCoach();
