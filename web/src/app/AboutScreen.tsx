import { Page } from "../ui/Page";

export function AboutScreen() {
  return (
    <Page
      title="About Rookling"
      lead="A chess opponent and coach that runs entirely on your device. There is no account, and nothing is sent anywhere."
    >
      <section class="card prose">
        <h2>Your games</h2>
        <p>
          They are saved in this browser after every move. Clearing the browser's site data removes
          them, so export any that you want to keep.
        </p>
        <h2>Offline</h2>
        <p>
          After your first visit, Rookling works without a connection. Your browser's menu can add
          it to your home screen or install it as an app.
        </p>
        <h2>Keyboard</h2>
        <p>
          Tab to the board, and move around it with the arrow keys. Enter picks up a piece and puts
          it down. Away from the board, the left and right arrows step through the moves.
        </p>
        <h2>Credits</h2>
        <p>
          Rookling is free software under the GPL, version 3 or later. The board is Lichess's
          Chessground, with pieces by Colin M. L. Burnett, and the rules come from shakmaty. The
          page uses Preact, idb, Workbox, Lucide's icons and the Nunito Sans typeface. Here are
          their <a href="licences.txt">licences</a>.
        </p>
      </section>
    </Page>
  );
}
