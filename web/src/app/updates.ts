import { registerSW } from "virtual:pwa-register";

import { notify } from "../ui/notices";

/** Keeps the site for use offline, and offers each new version once it is fully stored. */
export function watchForUpdates() {
  const update = registerSW({
    onNeedRefresh: () =>
      notify("update", "A new version of Rookling is ready. Your games stay as they are.", {
        label: "Update",
        run: () => void update(),
      }),
  });
}
