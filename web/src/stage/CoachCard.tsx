import { Ban, Lightbulb, MessageCircle, Play, ThumbsUp, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

import type { Note } from "../coach/protocol";
import type { Line } from "./line";

const ICONS = {
  move: MessageCircle,
  plain: MessageCircle,
  hint: Lightbulb,
  praise: ThumbsUp,
  warning: TriangleAlert,
  refusal: Ban,
};

interface Props {
  heading: ComponentChildren;
  notes: Note[];
  offers: ComponentChildren;
  line: Line;
}

/** What the coach says. A screen reader reads each change aloud. */
export function CoachCard({ heading, notes, offers, line }: Props) {
  const news = notes
    .filter((note) => note.tone !== "move")
    .map((note) => note.text)
    .join();
  useEffect(() => {
    // On a phone, the card may have been scrolled away under the board.
    const [board, card] = [".table", ".coach"].map((it) =>
      document.querySelector(it)!.getBoundingClientRect(),
    );
    if (news && card!.left < board!.right && card!.top < board!.bottom - 1) scrollTo(0, 0);
  }, [news]);
  return (
    <section class="card coach" aria-label="Coach" tabIndex={0}>
      <div aria-live="polite">
        {heading}
        {line.frame && <p class="supposed">{line.frame.last?.words ?? "From this position…"}</p>}
        {notes.map((note) => {
          const Icon = ICONS[note.tone];
          return (
            <div key={note.text} class={`note ${note.tone}`}>
              <Icon />
              <p>
                {note.text}{" "}
                {note.line.length > 0 && (
                  <button class="show" onClick={() => line.show(note.line)}>
                    <Play /> Show me
                  </button>
                )}
              </p>
            </div>
          );
        })}
      </div>
      {offers}
    </section>
  );
}
