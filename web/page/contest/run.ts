// What has come of a contest file so far.

import type { ContestOptions, Problem } from "../bindings/dropsolve";
import type { Progress } from "../worker/protocol";

/** How much of the output is shown. All of it is saved. */
const PREVIEW_LINES = 200;

export interface Run {
  file: File;
  options: ContestOptions;
  state: "running" | "finished" | "stopped" | "failed";
  game: string;
  /** The output, in pieces that are only ever added to. */
  chunks: string[];
  preview: string[];
  count: number;
  unproven: number;
  notes: string[];
  startedAt: number;
  seconds: number;
  problem?: Problem;
}

export function newRun(file: File, options: ContestOptions): Run {
  return {
    file,
    options,
    state: "running",
    game: "",
    chunks: [],
    preview: [],
    count: 0,
    unproven: 0,
    notes: [],
    startedAt: performance.now(),
    seconds: 0,
  };
}

export function advanced(run: Run, progress: Progress): Run {
  const more = progress.lines.split(
    "\n",
    Math.min(progress.count, PREVIEW_LINES - run.preview.length),
  );
  return {
    ...run,
    game: progress.game,
    chunks: [...run.chunks, progress.lines],
    preview: [...run.preview, ...more],
    count: run.count + progress.count,
    unproven: run.unproven + progress.unproven,
    notes: [...run.notes, ...progress.notes],
  };
}

export function ended(run: Run, state: Run["state"], problem?: Problem): Run {
  return { ...run, state, problem, seconds: (performance.now() - run.startedAt) / 1000 };
}
