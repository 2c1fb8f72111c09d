import { FolderOpen } from "lucide-preact";
import { useState } from "preact/hooks";

import { mention, sentence } from "../ui/notices";
import { count } from "../ui/words";
import { importGames, MAX_FILE_MB } from "./importing";

const LISTED_PROBLEMS = 5;

interface Props {
  /** What the button says. */
  verb: string;
  /** Gets the ids of the games, once the player has seen any problems. */
  onImported: (ids: string[]) => void;
}

/** Takes PGN, pasted or as a file. */
export function ImportForm({ verb, onImported }: Props) {
  const [text, setText] = useState("");
  const [pieces, setPieces] = useState("");
  const [isReading, setReading] = useState(false);
  const [{ ids, problems }, setResult] = useState({
    ids: [] as string[],
    problems: [] as string[],
  });

  async function read(file: Blob) {
    setReading(true);
    try {
      const result = await importGames(file, pieces);
      if (result.problems.length) return setResult(result);
      if (result.ids.length > 1) mention("import", `Added ${count(result.added, "new game")}.`);
      onImported(result.ids);
    } catch (error) {
      setResult({ ids: [], problems: [`That can't be read: ${(error as Error).message}`] });
    } finally {
      setReading(false);
    }
  }

  function readFile(input: HTMLInputElement) {
    if (input.files?.[0]) void read(input.files[0]);
    input.value = "";
  }

  return (
    <div class="stack">
      <label class="field">
        Paste the moves, or PGN
        <textarea
          rows={6}
          spellcheck={false}
          placeholder="1. e4 e5 2. Nf3 Nc6 …"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <details>
        <summary>Moves in another language</summary>
        <label class="field">
          Letters for king, queen, rook, bishop and knight
          <input
            type="text"
            placeholder="KDTLS"
            value={pieces}
            onInput={(event) => setPieces(event.currentTarget.value)}
          />
        </label>
      </details>
      {problems.length > 0 && (
        <div class="stack" role="alert">
          {problems.slice(0, LISTED_PROBLEMS).map((problem) => (
            <p key={problem} class="problem">
              {sentence(problem)}
            </p>
          ))}
          {problems.length > LISTED_PROBLEMS && (
            <p>And {count(problems.length - LISTED_PROBLEMS, "more problem")}.</p>
          )}
          {ids.length > 0 && (
            <button class="button" onClick={() => onImported(ids)}>
              Go on with the {count(ids.length, "game")} that could be read
            </button>
          )}
        </div>
      )}
      <div class="row spread">
        <label class="button" title={`A PGN file of up to ${MAX_FILE_MB} MB`}>
          <FolderOpen /> Open a file
          <input type="file" class="unseen" onChange={(event) => readFile(event.currentTarget)} />
        </label>
        <button
          class="button primary"
          disabled={isReading || !text.trim()}
          onClick={() => void read(new Blob([text]))}
        >
          {isReading ? "Reading…" : verb}
        </button>
      </div>
    </div>
  );
}
