import { opposite } from "@lichess-org/chessground/util";

import { Piece } from "../board/Piece";
import type { Color, Frame } from "../coach/protocol";

const BY_WORTH = ["queen", "rook", "bishop", "knight", "pawn"] as const;

interface Props {
  color: Color;
  name: string;
  /** The game as far as it is shown. */
  frames: Frame[];
  isThinking?: boolean;
}

/** A player's name, with the pieces that they have captured. */
export function PlayerStrip({ color, name, frames, isThinking }: Props) {
  const captures = frames.filter((it) => it.turn !== color).map((it) => it.last?.captured);
  const taken = BY_WORTH.flatMap((role) => captures.filter((it) => it === role).map(() => role));
  const lead = (frames.at(-1)?.lead ?? 0) * (color === "white" ? 1 : -1);
  return (
    <>
      <span class={`side ${color}`} role="img" aria-label={color} />
      <strong class="one-line">{name}</strong>
      {taken.length > 0 && (
        <span class="captures" role="img" aria-label={`Captured: ${taken.join(", ")}`}>
          {taken.map((role, index) => (
            <Piece key={index} color={opposite(color)} role={role} />
          ))}
        </span>
      )}
      {lead > 0 && <span class="muted small">+{lead}</span>}
      {isThinking && <span class="muted small thinking">thinking…</span>}
    </>
  );
}
