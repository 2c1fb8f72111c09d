import { Dices } from "lucide-preact";
import { useState } from "preact/hooks";

import { Piece } from "../board/Piece";
import { ask } from "../coach/client";
import type { Ending } from "../coach/protocol";
import { preferences } from "../storage/preferences";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { useLoaded } from "../ui/hooks";
import { sentence } from "../ui/notices";
import { Switch } from "../ui/Switch";
import { LevelPicker } from "./LevelPicker";
import { goToNewGame, type Terms } from "./newGame";

interface Props {
  /** The level to offer first, if not the last one. */
  advice?: Ending["next_level"];
  onClose: () => void;
}

export function NewGameDialog({ advice, onClose }: Props) {
  const usual = preferences.peek();
  const levels = useLoaded(() => ask("levels", {}), []);
  const [chosen, setChosen] = useState(advice?.level);
  const [side, setSide] = useState(usual.side);
  const [hasCoach, setCoach] = useState(usual.hasCoach || Boolean(advice?.with_coach));
  const [fen, setFen] = useState("");
  const [problem, setProblem] = useState("");
  const isChosen = (it: { level: number; strength: string }) =>
    chosen === undefined ? it.strength === usual.strength : it.level === chosen;
  const level = levels?.find(isChosen) ?? levels?.[0];
  if (!levels || !level) return null;

  const start = (event: Event) => {
    event.preventDefault();
    goToNewGame({ strength: level.strength, side, hasCoach }, fen).catch((error: unknown) =>
      setProblem(sentence(error)),
    );
  };

  return (
    <Dialog title="New game" onClose={onClose}>
      <form class="stack new-game" onSubmit={start}>
        <LevelPicker levels={levels} level={level} onChange={setChosen} />
        <Choice<Terms["side"]>
          legend="Your pieces"
          value={side}
          onChange={setSide}
          options={[
            ["white", [<Piece color="white" role="king" />, "White"]],
            ["black", [<Piece color="black" role="king" />, "Black"]],
            ["random", [<Dices />, "Either"]],
          ]}
        />
        <Switch label="Coach warns me of mistakes" isOn={hasCoach} onChange={setCoach} />
        <details>
          <summary>Start from a position</summary>
          <label class="field">
            FEN
            <input
              type="text"
              maxLength={200}
              spellcheck={false}
              value={fen}
              onInput={(event) => setFen(event.currentTarget.value)}
            />
          </label>
        </details>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button class="button primary" autofocus>
          Start game
        </button>
      </form>
    </Dialog>
  );
}
