import { useEffect, useRef, useState } from "preact/hooks";

import { complain } from "./notices";

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Rookling`;
  }, [title]);
}

/** What `load` gives, once it has. An answer to inputs that have since changed is dropped. */
export function useLoaded<T>(load: (signal: AbortSignal) => Promise<T>, inputs: unknown[]) {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    const stop = new AbortController();
    load(stop.signal).then(
      (loaded) => stop.signal.aborted || setValue(loaded),
      (error: unknown) => stop.signal.aborted || complain(error),
    );
    return () => stop.abort();
  }, inputs);
  return value;
}

/** The value of the latest render, for a listener that outlives the render that made it. */
export function useLatest<T>(value: T) {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}
