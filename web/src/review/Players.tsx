import type { Card } from "../coach/protocol";

/** Who had which pieces. */
export function Players({ card }: { card: Card }) {
  return (
    <>
      <span class="side white" role="img" aria-label="white" />
      <strong class="one-line">{card.white}</strong>
      <span class="side black" role="img" aria-label="black" />
      <strong class="one-line">{card.black}</strong>
    </>
  );
}
