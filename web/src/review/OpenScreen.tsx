import { go } from "../app/router";
import { GameList } from "../games/GameList";
import { ImportForm } from "../games/ImportForm";
import { games } from "../storage/games";
import { Page } from "../ui/Page";

const LISTED_GAMES = 4;

/** Where a game is chosen for review. */
export function OpenScreen() {
  const finished = games.value.filter(({ card }) => card.is_over).slice(0, LISTED_GAMES);
  return (
    <Page title="Review" lead="See where a game was won and lost, and try the hard moments again.">
      <div class="columns even">
        <section class="stack">
          <h2>Your latest games</h2>
          <GameList games={finished} empty="Finish a game, and it will be here to review." />
        </section>
        <section class="stack">
          <h2>A game from elsewhere</h2>
          <div class="card">
            <ImportForm
              verb="Review"
              onImported={([first, ...others]) =>
                first && !others.length ? go("review", first) : go("games")
              }
            />
          </div>
        </section>
      </div>
    </Page>
  );
}
