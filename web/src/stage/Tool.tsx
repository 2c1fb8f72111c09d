import type { LucideIcon } from "lucide-preact";

interface Props {
  label: string;
  disabled?: boolean;
  onClick: () => unknown;
}

/** A button in the row of tools. It keeps the keyboard's focus while it is disabled. */
export function Tool({ icon: Icon, label, disabled, onClick }: Props & { icon: LucideIcon }) {
  return (
    <button class="button tool" aria-disabled={disabled} onClick={() => disabled || onClick()}>
      <Icon />
      {label}
    </button>
  );
}

/** The one thing in that row to do next. */
export function Action({ label, onClick }: Props) {
  return (
    <button class="button primary" onClick={onClick}>
      {label}
    </button>
  );
}
