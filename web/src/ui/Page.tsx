import type { ComponentChildren } from "preact";

import { useTitle } from "./hooks";

interface Props {
  title: string;
  lead?: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A screen without a board. */
export function Page({ title, lead, actions, children }: Props) {
  useTitle(title);
  return (
    <div class="page">
      <header class="row spread">
        <div>
          <h1>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}
