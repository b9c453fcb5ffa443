// All that the page can ask of a worker. It keeps one board and one hand in play.

import type {
  Aim,
  BoardPlay,
  BoardSetup,
  BoardView,
  Cell,
  Found,
  HandPlay,
  HandSetup,
  HandView,
  ReviewView,
} from "../bindings/dropsolve";
import * as library from "../bindings/dropsolve";
import { solveContest } from "./contest";
import type { Reply } from "./protocol";

/** A move, or a way through the moves. The best is chosen here, so that quick presses can't go stale. */
export type Step<Move> = Move | "best" | "undo" | "redo" | "restart" | { made: number };

interface Play<View> {
  view(): View;
  play(first: number, second: number): void;
  goTo(made: number): void;
}

let board: BoardPlay | undefined;
let hand: HandPlay | undefined;

function inPlay<T>(play: T | undefined): T {
  if (!play) {
    throw "there is nothing to play";
  }
  return play;
}

function take<View extends { made: unknown[] }>(
  play: Play<View>,
  step: Step<[number, number]>,
  best: (view: View) => [number, number] | undefined,
): View {
  const view = play.view();
  const made = view.made.length;
  if (step === "undo" || step === "redo" || step === "restart") {
    play.goTo({ undo: Math.max(made - 1, 0), redo: made + 1, restart: 0 }[step]);
  } else if (step !== "best" && "made" in step) {
    play.goTo(step.made);
  } else {
    const move = step === "best" ? best(view) : step;
    if (move) {
      play.play(...move);
    }
  }
  return play.view();
}

export const calls = {
  games: library.games,
  checkBoard: library.checkBoard,
  colourNames: library.colourNames,
  dealBoard: library.dealBoard,
  dealHand: library.dealHand,
  explore: library.explore,
  openBoard: library.openBoard,
  openHand: library.openHand,
  reviewBoard: library.reviewBoard,
  solveContest,

  startBoard(setup: BoardSetup): BoardView {
    const next = new library.BoardPlay(setup);
    board?.free();
    board = next;
    return board.view();
  },

  stepBoard(step: Step<Cell>): BoardView {
    return take(inPlay(board), step, (view) => view.plan[0]);
  },

  boardView(): BoardView {
    return inPlay(board).view();
  },

  learn(found: Found[], isPlanDue: boolean): BoardView {
    inPlay(board).learn(found, isPlanDue);
    return inPlay(board).view();
  },

  accept(): BoardView {
    inPlay(board).accept();
    return inPlay(board).view();
  },

  boardRecord(game: string): string {
    return inPlay(board).record(game);
  },

  searchBoard(setup: BoardSetup, wantsCosts: boolean): void {
    const tell = (found: Found[]): void => postMessage({ news: { found } } satisfies Reply);
    library.searchBoard(setup, wantsCosts, { tell });
  },

  startHand(setup: HandSetup): HandView {
    const next = new library.HandPlay(setup);
    hand?.free();
    hand = next;
    return hand.view();
  },

  stepHand(step: Step<Aim>): HandView {
    return take(inPlay(hand), step, (view) => view.drops[0]?.aim);
  },

  reviewHand(): ReviewView {
    return inPlay(hand).review();
  },

  handRecord(): string {
    return inPlay(hand).record();
  },
};
