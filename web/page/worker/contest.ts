// Feeds a contest file to the library, and passes its answers on a few times a second.

import { type ContestDesk, type ContestOptions, solveFile } from "../bindings/dropsolve";
import type { Progress, Reply } from "./protocol";

const NEWS_MS = 50;

class Desk implements ContestDesk {
  private toldAt = 0;
  private progress: Progress = {
    game: "",
    lines: "",
    count: 0,
    unproven: 0,
    notes: [],
  };

  constructor(private unread: Uint8Array) {}

  read(length: number): Uint8Array {
    const bytes = this.unread.subarray(0, length);
    this.unread = this.unread.subarray(length);
    return bytes;
  }

  began(game: string): void {
    this.progress.game = game;
    this.tell();
  }

  answered(lines: string, count: number, unproven: number): void {
    this.progress.lines += lines;
    this.progress.count += count;
    this.progress.unproven += unproven;
    this.stillBusy();
  }

  noted(note: string): void {
    this.progress.notes.push(note);
  }

  stillBusy(): void {
    if (this.progress.count > 0 && performance.now() - this.toldAt >= NEWS_MS) {
      this.tell();
    }
  }

  tell(): void {
    postMessage({ news: { progress: this.progress } } satisfies Reply);
    this.progress = { ...this.progress, lines: "", count: 0, unproven: 0, notes: [] };
    this.toldAt = performance.now();
  }
}

export function solveContest(file: Uint8Array, options: ContestOptions): void {
  const desk = new Desk(file);
  try {
    solveFile(options, desk);
  } finally {
    desk.tell();
  }
}
