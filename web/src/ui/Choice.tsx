import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  legend: string;
  options: [value: T, label: ComponentChildren][];
  value: T | null;
  onChange: (value: T) => void;
}

/** Radio buttons, side by side. */
export function Choice<T>({ legend, options, value, onChange }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div>
        {options.map(([option, label]) => (
          <label key={option} class="button">
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
