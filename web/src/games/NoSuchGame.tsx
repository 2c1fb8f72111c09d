import { href } from "../app/router";
import { Page } from "../ui/Page";

export function NoSuchGame() {
  return (
    <Page
      title="That game is not here"
      lead="Games stay in the browser that they were played in. To move one, download it there and import it here."
    >
      <div class="row">
        <a class="button primary" href={href("games")}>
          My games
        </a>
      </div>
    </Page>
  );
}
