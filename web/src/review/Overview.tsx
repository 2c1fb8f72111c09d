import type { Color, Report } from "../coach/protocol";
import type { SavedGame } from "../storage/database";
import { saveGames } from "../storage/games";
import { Choice } from "../ui/Choice";
import { percent } from "../ui/words";

const SIDES = ["white", "black"] as const;

/** How each side played. Of a game from elsewhere, it asks which side was the player's. */
export function Overview({ game, report }: { game: SavedGame; report: Report }) {
  const name = (side: Color) =>
    side === game.player ? "You" : side === "white" ? "White" : "Black";
  return (
    <>
      <table class="tally">
        <thead>
          <tr>
            <td>
              <h2>{game.card.outcome}</h2>
            </td>
            {SIDES.map((side) => (
              <th key={side} scope="col">
                {game.card.player && side !== game.player ? "Rookling" : name(side)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">Accuracy</th>
            {SIDES.map((side) => (
              <td key={side}>{percent(report[side].accuracy)}</td>
            ))}
          </tr>
          {report.white.counts.map(([grade], index) => (
            <tr key={grade.title} class={grade.kind}>
              <th scope="row">
                {grade.title}s <b aria-hidden="true">{grade.mark}</b>
              </th>
              {SIDES.map((side) => (
                <td key={side}>{report[side].counts[index]?.[1]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        Accuracy is 100% if no move could have been better. On the board, a green arrow is the
        better move, and a red one the answer to an error.
      </p>
      {!game.card.player && (
        <Choice<Color | null>
          legend="Which side were you?"
          value={game.player}
          onChange={(player) => void saveGames([{ ...game, player }])}
          options={[
            ["white", "White"],
            ["black", "Black"],
            [null, "Neither"],
          ]}
        />
      )}
    </>
  );
}
