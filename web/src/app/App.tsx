import "./app.css";

import { useEffect, useRef } from "preact/hooks";

import { coachState } from "../coach/client";
import { GamesScreen } from "../games/GamesScreen";
import { CourseScreen } from "../learn/CourseScreen";
import { LessonScreen } from "../learn/LessonScreen";
import { PlayScreen } from "../play/PlayScreen";
import { OpenScreen } from "../review/OpenScreen";
import { PuzzlesScreen } from "../review/PuzzlesScreen";
import { RetryScreen } from "../review/RetryScreen";
import { ReviewScreen } from "../review/ReviewScreen";
import { NoticeList } from "../ui/NoticeList";
import { AboutScreen } from "./AboutScreen";
import { Header } from "./Header";
import { route } from "./router";
import { Unable } from "./Unable";

export function App() {
  const [screen, id] = route.value;
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    // The link that led here may be gone, and a screen reader would be left nowhere.
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [screen, id]);
  return (
    <>
      <Header />
      <main ref={main} tabIndex={-1}>
        <Screen />
      </main>
      <NoticeList />
    </>
  );
}

function Screen() {
  const [screen, id, index] = route.value;
  const state = coachState.value;
  if (state === "unsupported" || state === "unloaded") return <Unable state={state} />;
  switch (screen) {
    case "learn":
      return id ? <LessonScreen key={id} id={id} step={index} /> : <CourseScreen />;
    case "review":
      return id ? <ReviewScreen key={id} id={id} ply={index} /> : <OpenScreen />;
    case "retry":
      return <RetryScreen key={route.value.join()} id={id ?? ""} ply={Number(index)} />;
    case "games":
      return <GamesScreen />;
    case "puzzles":
      return <PuzzlesScreen />;
    case "about":
      return <AboutScreen />;
    default:
      return <PlayScreen id={screen === "play" ? id : undefined} />;
  }
}
