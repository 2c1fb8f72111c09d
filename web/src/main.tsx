import "@fontsource-variable/nunito-sans";
import "./ui/theme.css";
import "./ui/controls.css";

import { render } from "preact";

import { App } from "./app/App";
import { watchForUpdates } from "./app/updates";
import { loadGames } from "./storage/games";

await loadGames();
document.getElementById("unable")?.remove();
render(<App />, document.getElementById("app")!);
watchForUpdates();
