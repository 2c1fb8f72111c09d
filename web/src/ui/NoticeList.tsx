import { X } from "lucide-preact";

import { dismiss, notices } from "./notices";

export function NoticeList() {
  return (
    <aside class="notices" aria-label="Notices" aria-live="polite">
      {notices.value.map(({ topic, text, action }) => (
        <div key={topic} class="card notice">
          <p>{text}</p>
          {action && (
            <button class="button compact primary" onClick={action.run}>
              {action.label}
            </button>
          )}
          <button class="icon-button" aria-label="Dismiss" onClick={() => dismiss(topic)}>
            <X />
          </button>
        </div>
      ))}
    </aside>
  );
}
