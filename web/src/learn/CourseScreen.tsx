import "./learn.css";

import { CircleCheck } from "lucide-preact";

import { href } from "../app/router";
import { Piece } from "../board/Piece";
import { ask } from "../coach/client";
import { preferences } from "../storage/preferences";
import { useLoaded } from "../ui/hooks";
import { Page } from "../ui/Page";

export function CourseScreen() {
  const course = useLoaded(() => ask("course", {}), []) ?? [];
  const finished = preferences.value.finishedLessons;
  const next = course
    .flatMap((chapter) => chapter.lessons)
    .find(({ id }) => !finished.includes(id));
  const start = next && (
    <a class="button primary" href={href("learn", next.id)}>
      {finished.length ? `Next: ${next.title}` : "Start the first lesson"}
    </a>
  );
  return (
    <Page
      title="Learn"
      lead="From nothing to your first game, a minute or two at a time."
      actions={start}
    >
      {course.map(({ title, lessons }) => (
        <section key={title} class="stack">
          <h2>{title}</h2>
          <ul class="lessons">
            {lessons.map((lesson) => (
              <li key={lesson.id}>
                <a class="card" href={href("learn", lesson.id)}>
                  <Piece color="white" role={lesson.piece} />
                  <span>
                    <strong>{lesson.title}</strong>{" "}
                    <span class="muted small">{lesson.summary}</span>
                  </span>
                  {finished.includes(lesson.id) && <CircleCheck role="img" aria-label="Finished" />}
                </a>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </Page>
  );
}
