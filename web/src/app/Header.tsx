import { href, route } from "./router";

/** Each tab's name, and the screens that belong to it. It leads to the first. */
const TABS = [
  ["Play", "play"],
  ["Learn", "learn"],
  ["Review", "review", "retry"],
  ["My games", "games", "puzzles"],
] as const;

export function Header() {
  const [current] = route.value;
  return (
    <header class="header">
      <a class="brand" href={href("about")} aria-label="About Rookling">
        <img src="icon.svg" alt="" width={32} height={32} />
        <span>Rookling</span>
      </a>
      <nav aria-label="Screens">
        {TABS.map(([name, ...screens]) => (
          <a
            key={name}
            href={href(screens[0])}
            aria-current={screens.some((screen) => screen === current) ? "page" : undefined}
          >
            {name}
          </a>
        ))}
      </nav>
    </header>
  );
}
