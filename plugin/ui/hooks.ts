import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import { errorWords } from "../error-words";

interface Source {
  subscribe(listener: () => void): () => void;
}

/** Draws the component again whenever one of the sources has news, and counts how often. */
export function useNews(...sources: Source[]): number {
  const [news, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const stops = sources.map((source) => source.subscribe(() => redraw()));
    return () => stops.forEach((stop) => stop());
  }, sources);
  return news;
}

/** Draws the component again every `milliseconds`. */
export function useClock(milliseconds: number): number {
  const [now, setNow] = useState(Date.now);
  useLayoutEffect(() => {
    const timer = window.setInterval(() => setNow(Date.now()), milliseconds);
    return () => window.clearInterval(timer);
  }, [milliseconds]);
  return now;
}

/** What `read` gave, or why it failed. It is read again when one of `when` differs, and the last result stays meanwhile. */
export function useRead<Value>(read: () => Promise<Value>, when: unknown[]): { value?: Value; failure?: string } {
  const [result, setResult] = useState<{ value?: Value; failure?: string }>({});
  useLayoutEffect(() => {
    let latest = true;
    read().then(
      (value) => latest && setResult({ value }),
      (error: unknown) => latest && setResult({ failure: errorWords(error) }),
    );
    return () => void (latest = false);
  }, when);
  return result;
}
