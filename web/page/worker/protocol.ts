// The messages between the page and a worker.

import type { Found, Problem } from "../bindings/dropsolve";

export type Request = { wasm: ArrayBuffer } | { id: number; name: string; args: unknown[] };

export type Reply =
  { id: number; result: unknown } | { id: number; problem: Problem } | { news: News };

/** What a long call tells the page before it returns. */
export type News = { found: Found[] } | { progress: Progress };

/** What has come of a contest file since the last news. */
export interface Progress {
  game: string;
  lines: string;
  count: number;
  unproven: number;
  notes: string[];
}

/** The library throws problems. Anything else is made to look like one. */
export function asProblem(thrown: unknown): Problem {
  const isProblem = typeof thrown === "object" && thrown !== null && "excerpt" in thrown;
  return isProblem ? (thrown as Problem) : { message: String(thrown), help: null, excerpt: null };
}
