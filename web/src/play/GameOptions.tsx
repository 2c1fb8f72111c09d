import { ArrowUpDown, Flag, Handshake } from "lucide-preact";
import { useState } from "preact/hooks";

import { prefer, preferences } from "../storage/preferences";
import { Switch } from "../ui/Switch";
import type { Match } from "./match";

/** What is needed less often than the tools. Resigning asks no question, since Undo takes it back. */
export function GameOptions({ match, onFlip }: { match: Match; onFlip: () => void }) {
  const [typed, setTyped] = useState("");
  const game = match.turn.value?.game;
  const isOn = game && !game.card.is_over;

  function playTyped(event: Event) {
    event.preventDefault();
    if (typed.trim()) void match.act({ move: typed });
    setTyped("");
  }

  function setCoach(hasCoach: boolean) {
    prefer({ hasCoach });
    void match.act({ set_coach: hasCoach });
  }

  return (
    <section class="options" aria-label="Options">
      <div>
        <button class="button compact" onClick={onFlip}>
          <ArrowUpDown /> Flip
        </button>
        <button
          class="button compact"
          disabled={!isOn || game.awaits_reply}
          onClick={() => void match.act("offer_draw")}
        >
          <Handshake /> Offer draw
        </button>
        <button class="button compact" disabled={!isOn} onClick={() => void match.act("resign")}>
          <Flag /> Resign
        </button>
      </div>
      <div class="small">
        <Switch
          label="Coach"
          isOn={game?.has_coach ?? preferences.value.hasCoach}
          onChange={setCoach}
        />
        <Switch
          label="Sound"
          isOn={preferences.value.hasSound}
          onChange={(hasSound) => prefer({ hasSound })}
        />
        <form onSubmit={playTyped}>
          <input
            type="text"
            aria-label="Type a move"
            placeholder="Type a move"
            autocapitalize="off"
            autocomplete="off"
            spellcheck={false}
            maxLength={60}
            disabled={!isOn}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </form>
      </div>
    </section>
  );
}
