import { read } from "@lichess-org/chessground/fen";
import { opposite } from "@lichess-org/chessground/util";
import { useEffect, useState } from "preact/hooks";

import { href } from "../app/router";
import { stillFrame } from "../board/ground";
import { say } from "../coach/notes";
import type { Color, Ending, Key, Note } from "../coach/protocol";
import { useLine } from "../stage/line";
import { MoveList } from "../stage/MoveList";
import { PlayerStrip } from "../stage/PlayerStrip";
import { Stage } from "../stage/Stage";
import { Action } from "../stage/Tool";
import { findGame, games } from "../storage/games";
import { preferences } from "../storage/preferences";
import { GameOptions } from "./GameOptions";
import { GameTools } from "./GameTools";
import { Match } from "./match";
import { NewGameDialog } from "./NewGameDialog";

export function GameStage({ id }: { id: string }) {
  const [match] = useState(() => new Match(id));
  const [isFlipped, setFlipped] = useState(false);
  const [isChoosing, setChoosing] = useState(false);
  const [browsed, setBrowsed] = useState<number>();
  const [saved, turn, ending] = [findGame(id), match.turn.value, match.ending.value];
  const line = useLine(turn);
  useEffect(() => () => match.close(), []);
  useEffect(() => match.catchUp(), [saved, turn]);
  useEffect(() => setBrowsed(undefined), [turn]);

  const card = turn?.game.card ?? saved?.card;
  const frames = turn?.game.frames ?? [stillFrame(card?.fen)];
  const last = frames.length - 1;
  const shown = Math.min(browsed ?? last, last);
  const isLive = shown === last;
  const frame = (isLive && turn?.proposed) || frames[shown]!;
  const player =
    turn?.game.player ?? saved?.player ?? (preferences.value.side === "black" ? "black" : "white");
  const orientation = isFlipped ? opposite(player) : player;

  const notes = !turn
    ? [say("Getting ready…")]
    : isLive
      ? [...endingNotes(ending), ...turn.notes]
      : [
          say(
            `You are looking back. ${frame.last?.words ?? "This is where the game began."}`,
            "move",
          ),
        ];

  function onTap(square: Key) {
    if (!isLive) setBrowsed(undefined);
    else if (turn?.proposed) void match.act("look");
    else if (frame.moves.length && read(frame.fen).has(square))
      void match.act({ moves_from: square });
  }

  const strip = (color: Color) => (
    <PlayerStrip
      color={color}
      name={card?.[color] ?? (color === player ? "You" : "Rookling")}
      frames={frames.slice(0, shown + 1)}
      isThinking={color !== player && turn?.game.awaits_reply}
    />
  );
  const isNewcomer = last === 0 && !games.value.length && !preferences.value.finishedLessons.length;
  return (
    <Stage
      title="Play"
      board={{ frame, orientation, notes, onTap, onMove: (move) => match.act({ move }) }}
      above={strip(opposite(orientation))}
      below={strip(orientation)}
      heading={isLive && ending && <h2>{card?.outcome}</h2>}
      notes={notes}
      offers={
        isNewcomer && (
          <p class="welcome">
            New to chess? <a href={href("learn")}>Learn how the pieces move</a>
          </p>
        )
      }
      line={line}
      tools={
        isLive ? (
          <GameTools match={match} onNewGame={() => setChoosing(true)} />
        ) : (
          <Action label="Back to the game" onClick={() => setBrowsed(undefined)} />
        )
      }
    >
      <MoveList
        frames={frames}
        shown={shown}
        onShow={(index) => {
          line.close();
          setBrowsed(index);
        }}
      />
      <GameOptions match={match} onFlip={() => setFlipped(!isFlipped)} />
      {isChoosing && (
        <NewGameDialog advice={ending?.next_level} onClose={() => setChoosing(false)} />
      )}
    </Stage>
  );
}

function endingNotes(ending: Ending | null): Note[] {
  const advice = ending?.next_level ? [say(`${ending.next_level.text}.`, "hint")] : [];
  return ending ? [say(ending.text), ...advice] : [];
}
