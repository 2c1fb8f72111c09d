import { CircleQuestionMark, Lightbulb, Play, Plus, ShieldAlert, Undo2 } from "lucide-preact";

import { go } from "../app/router";
import type { PlayerAction } from "../coach/protocol";
import { Action, Tool } from "../stage/Tool";
import type { Match } from "./match";

/** What can be done next: during the game, when the coach asks about a move, and after the end. */
export function GameTools({ match, onNewGame }: { match: Match; onNewGame: () => void }) {
  const { game, proposed, has_more_hints } = match.turn.value ?? {};
  const act = (action: PlayerAction) => () => match.act(action);
  if (proposed?.last) {
    const { uci } = proposed.last;
    return (
      <>
        <Tool icon={CircleQuestionMark} label="Why?" onClick={act({ why_not: uci })} />
        <Tool icon={Play} label="Play anyway" onClick={act({ play_anyway: uci })} />
        <Action label="Take it back" onClick={act("look")} />
      </>
    );
  }
  const undo = <Tool icon={Undo2} label="Undo" disabled={!game?.can_undo} onClick={act("undo")} />;
  const newGame = <Tool icon={Plus} label="New game" disabled={!game} onClick={onNewGame} />;
  if (game?.card.is_over) {
    return (
      <>
        {undo}
        {newGame}
        {game.card.plies > 0 && (
          <Action label="Review game" onClick={() => go("review", match.id)} />
        )}
      </>
    );
  }
  const isWaiting = !game || game.awaits_reply;
  return (
    <>
      {undo}
      <Tool
        icon={Lightbulb}
        label={has_more_hints ? "More" : "Hint"}
        disabled={isWaiting}
        onClick={act("hint")}
      />
      <Tool icon={ShieldAlert} label="Threats" disabled={isWaiting} onClick={act("threats")} />
      <Tool
        icon={CircleQuestionMark}
        label="Why?"
        disabled={isWaiting || !game.can_undo}
        onClick={act("why")}
      />
      {newGame}
    </>
  );
}
