/** Short sounds, made on the spot so that there is nothing to download. */

import type { Frame } from "../coach/protocol";
import { preferences } from "../storage/preferences";

/** The pitches of each sound's notes, in hertz. */
const SOUNDS = {
  move: [220],
  capture: [165, 247],
  check: [330, 440],
  success: [523, 659, 784],
  end: [392, 330, 262],
};
const NOTE_SECONDS = 0.09;

let audio: AudioContext | undefined;

export function sound(name: keyof typeof SOUNDS) {
  // A browser allows no sound before the first tap or key.
  if (!preferences.peek().hasSound || navigator.userActivation?.hasBeenActive === false) return;
  // Opening the device is slow, so it is kept out of the task that draws the move.
  setTimeout(() => SOUNDS[name].forEach(strike));
}

export function soundOfMove({ is_check, last }: Frame) {
  sound(is_check ? "check" : last?.captured ? "capture" : "move");
}

function strike(frequency: number, index: number) {
  audio ??= new AudioContext();
  const start = audio.currentTime + index * NOTE_SECONDS;
  const end = start + 2 * NOTE_SECONDS;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}
