import { Download, Upload } from "lucide-preact";
import { useState } from "preact/hooks";

import { download } from "../storage/files";
import { DAYS_TO_RESTORE, deletedGames, games } from "../storage/games";
import { Dialog } from "../ui/Dialog";
import { Page } from "../ui/Page";
import { GameList } from "./GameList";
import { ImportForm } from "./ImportForm";
import { ProgressCard } from "./ProgressCard";

export function GamesScreen() {
  const [isImporting, setImporting] = useState(false);
  const actions = (
    <div class="row">
      <button class="button compact" onClick={() => setImporting(true)}>
        <Upload /> Import
      </button>
      <button
        class="button compact"
        disabled={!games.value.length}
        onClick={() => download(games.value.toReversed())}
      >
        <Download /> Export all
      </button>
    </div>
  );
  return (
    <Page
      title="My games"
      lead="Every game is saved in this browser after each move."
      actions={actions}
    >
      <div class="columns">
        <section class="stack" aria-label="Games">
          <GameList games={games.value} empty="You have no games yet." />
          {deletedGames.value.length > 0 && (
            <details>
              <summary>Deleted in the last {DAYS_TO_RESTORE} days</summary>
              <GameList games={deletedGames.value} />
            </details>
          )}
        </section>
        <ProgressCard />
      </div>
      {isImporting && (
        <Dialog title="Import games" onClose={() => setImporting(false)}>
          <ImportForm verb="Import" onImported={() => setImporting(false)} />
        </Dialog>
      )}
    </Page>
  );
}
