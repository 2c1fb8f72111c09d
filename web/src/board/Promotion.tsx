import type { Color } from "../coach/protocol";
import { Dialog } from "../ui/Dialog";
import { Piece } from "./Piece";

const CHOICES = [
  ["q", "queen", "Queen"],
  ["r", "rook", "Rook"],
  ["b", "bishop", "Bishop"],
  ["n", "knight", "Knight"],
] as const;

interface Props {
  color: Color;
  onChoose: (letter: string) => void;
  onCancel: () => void;
}

export function Promotion({ color, onChoose, onCancel }: Props) {
  return (
    <Dialog title="What should your pawn become?" onClose={onCancel}>
      <div class="promotion">
        {CHOICES.map(([letter, role, name]) => (
          <button
            key={role}
            class="button"
            autofocus={role === "queen"}
            onClick={() => onChoose(letter)}
          >
            <Piece color={color} role={role} />
            {name}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
