import type { Level } from "../coach/protocol";
import { Choice } from "../ui/Choice";

interface Props {
  levels: Level[];
  level: Level;
  onChange: (level: number) => void;
}

/** The three named levels, and a slider for all of them. */
export function LevelPicker({ levels, level, onChange }: Props) {
  const named = levels.filter((it) => it.name);
  return (
    <div class="level-picker">
      <Choice
        legend="Opponent"
        value={level.level}
        onChange={onChange}
        options={named.map((it) => [
          it.level,
          [it.name, <span class="muted small"> {it.rating}</span>],
        ])}
      />
      <input
        type="range"
        aria-label="Level"
        aria-valuetext={level.text}
        min={0}
        max={levels.length - 1}
        value={level.level}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <p class="muted small">{level.text}</p>
    </div>
  );
}
