import { signal } from "@preact/signals";

import { ask } from "../coach/client";
import { unmarked } from "../coach/notes";
import type { Ending, Game, PlayerAction, Turn } from "../coach/protocol";
import { findGame, games, isFromOtherTab, saveGames } from "../storage/games";
import { complain } from "../ui/notices";
import { sound, soundOfMove } from "../ui/sounds";
import { startGame } from "./newGame";

/** A reply that came sooner would land before the player's own piece. */
const MIN_PAUSE_MS = 160;
/** A tab that only follows a game leaves the reply to the other, unless that one has gone. */
const FOLLOWER_PAUSE_MS = 5000;
/** The games on which the advice on the next level may rest. */
const RECENT_GAMES = 30;

/** One game on the board. It passes the player's actions to the coach, and saves what comes back. */
export class Match {
  readonly turn = signal<Turn>();
  readonly ending = signal<Ending | null>(null);

  #pgn = "";
  #queue: Promise<void>;
  /** Counts the actions, so that an answer that another has overtaken can be dropped. */
  #actions = 0;
  #isClosed = false;
  #isFollowing = false;

  /** Takes up the saved game with this id or, if there is none, starts one. */
  constructor(readonly id: string) {
    const open = async () => {
      this.#pgn = (findGame(id) ?? (await startGame())).pgn;
      await this.#send("look");
    };
    this.#queue = open().catch(complain);
  }

  act(action: PlayerAction) {
    this.#isFollowing = false;
    return (this.#queue = this.#queue.then(() => this.#send(action)).catch(complain));
  }

  /** Follows what another tab has done in this game. */
  catchUp() {
    const saved = findGame(this.id);
    if (!this.#pgn || !saved || !isFromOtherTab(saved) || saved.pgn === this.#pgn) return;
    this.#pgn = saved.pgn;
    this.#actions += 1;
    void this.act("look");
    this.#isFollowing = true;
  }

  close() {
    this.#isClosed = true;
  }

  async #send(action: PlayerAction, notBefore = 0) {
    const [number, start] = [++this.#actions, performance.now()];
    const turn = await ask("play", { pgn: this.#pgn, action });
    if (notBefore > performance.now()) await sleep(notBefore - performance.now());
    if (number !== this.#actions || (this.#isClosed && action === "reply")) return;
    this.#save(turn.game, action);
    if (this.#isClosed) return;
    this.#show(turn, action);
    if (turn.game.awaits_reply) {
      const pause = Math.max(
        turn.game.pause_ms,
        this.#isFollowing ? FOLLOWER_PAUSE_MS : MIN_PAUSE_MS,
      );
      this.#send("reply", start + pause).catch(complain);
    } else ask("prepare", {}).catch(complain);
    if (turn.game.card.is_over) this.ending.value = await this.#askEnding();
  }

  /** A game is worth keeping from its first move. Looking at one changes nothing. */
  #save({ pgn, card, player }: Game, action: PlayerAction) {
    if (action === "look" || pgn === this.#pgn) return;
    this.#pgn = pgn;
    if (card.plies === 0 && !findGame(this.id)) return;
    void saveGames([{ id: this.id, pgn, card, player, played: Date.now() }]);
    // A browser may clear a site's storage unless it is asked not to.
    if (card.is_over) void navigator.storage?.persist();
  }

  #show(turn: Turn, action: PlayerAction) {
    const before = this.turn.peek();
    const { card, frames } = turn.game;
    // A reply must not wipe out what the coach has only just said.
    const kept = action === "reply" ? (before?.notes ?? []).filter((it) => it.tone !== "move") : [];
    this.turn.value = { ...turn, notes: [...kept.map(unmarked), ...turn.notes] };
    if (!card.is_over) this.ending.value = null;
    if (!before || action === "look") return;
    if (card.is_over && !before.game.card.is_over) {
      sound(
        frames.at(-1)?.is_check && action !== "reply" && action !== "resign" ? "success" : "end",
      );
    } else if (card.plies > before.game.card.plies) soundOfMove(frames.at(-1)!);
  }

  #askEnding() {
    const others = games
      .peek()
      .filter((it) => it.id !== this.id && it.card.player && it.card.is_over);
    const earlier = others.slice(0, RECENT_GAMES).map((game) => game.pgn);
    return ask("ending", { pgn: this.#pgn, earlier });
  }
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
