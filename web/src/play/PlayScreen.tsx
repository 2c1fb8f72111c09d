import "./play.css";

import { useLayoutEffect } from "preact/hooks";

import { replace } from "../app/router";
import { newId } from "../storage/database";
import { findGame } from "../storage/games";
import { prefer, preferences } from "../storage/preferences";
import { GameStage } from "./GameStage";

/** The game with this id or, without one, the game that was left unfinished or else a new one. */
export function PlayScreen({ id }: { id?: string }) {
  useLayoutEffect(() => {
    if (id) return prefer({ currentGame: id });
    const current = findGame(preferences.peek().currentGame);
    replace("play", current && !current.deleted && !current.card.is_over ? current.id : newId());
  }, [id]);
  return id ? <GameStage key={id} id={id} /> : null;
}
