import { indexIn } from "../app/router";
import { ask } from "../coach/client";
import { useLoaded } from "../ui/hooks";
import { CourseScreen } from "./CourseScreen";
import { LessonStage } from "./LessonStage";

export function LessonScreen({ id, step }: { id: string; step?: string }) {
  const lessons = useLoaded(() => ask("course", {}), [])?.flatMap((chapter) => chapter.lessons);
  if (!lessons) return null;
  const index = lessons.findIndex((lesson) => lesson.id === id);
  const lesson = lessons[index];
  if (!lesson) return <CourseScreen />;
  return (
    <LessonStage
      lesson={lesson}
      number={indexIn(step, lesson.steps - 1)}
      next={lessons[index + 1]}
    />
  );
}
