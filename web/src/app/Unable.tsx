import { startCoach } from "../coach/client";
import { Page } from "../ui/Page";

/** Takes the place of every screen when the engine can't run. */
export function Unable({ state }: { state: "unsupported" | "unloaded" }) {
  return state === "unsupported" ? (
    <Page
      title="This browser can't run Rookling"
      lead="Rookling needs WebAssembly with SIMD, and workers. Chrome, Edge, Firefox and Safari have had them since 2023, so please update your browser or try another."
    />
  ) : (
    <Page
      title="Rookling did not finish loading"
      lead="Check your connection and try again. Your games are safe."
    >
      <div class="row">
        <button class="button primary" onClick={startCoach}>
          Try again
        </button>
      </div>
    </Page>
  );
}
