import { read } from "@lichess-org/chessground/fen";
import { key2pos } from "@lichess-org/chessground/util";
import { h } from "preact";

import type { Color, Role } from "../coach/protocol";

/** A piece away from the board, as large as the text around it. */
export function Piece({ color, role }: { color: Color; role: Role }) {
  return (
    <span class="cg-wrap piece" aria-hidden="true">
      {h("piece", { class: `${color} ${role}` })}
    </span>
  );
}

/** A small picture of a position. */
export function Thumbnail({ fen, orientation }: { fen: string; orientation: Color }) {
  const pieces = [...read(fen)].map(([square, { color, role }]) => {
    const [file, rank] = key2pos(square);
    const [x, y] = orientation === "white" ? [file, 7 - rank] : [7 - file, rank];
    return h("piece", { class: `${color} ${role}`, style: { translate: `${x}00% ${y}00%` } });
  });
  return (
    <span class="cg-wrap thumbnail" aria-hidden="true">
      {pieces}
    </span>
  );
}
