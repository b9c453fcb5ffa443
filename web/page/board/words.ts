import type { BoardView, Rating } from "../bindings/dropsolve";
import type { Options } from "../parts/fields";
import { count } from "../parts/words";

export const GAMES: Options = {
  samegame: "SameGame",
  "swell-foop": "Swell Foop",
  tatham: "Same Game (Tatham)",
  former: "Former",
  brickpop: "Brick Pop",
  popstar: "PopStar",
  klickety: "Klickety",
  ksame: "KSame",
  breaker: "Bubble Breaker",
  contest: "Bubble Breaker (contest)",
  codingame: "SameGame (CodinGame)",
  jsgames: "SameGame (js-games)",
  schadd: "SameGame (Schadd)",
  clear: "Clear the board",
};

export function outcomeWords({ amount, isProven }: Rating, view: BoardView): string {
  if (amount === null) {
    return isProven && view.groups.length > 0 ? "Can’t be cleared" : "Not cleared";
  }
  return count(amount, view.countsMoves ? "move" : "point");
}

/** What a move gives up, as a short label. */
export function costLabel({ amount, isProven }: Rating, view: BoardView): string {
  if (amount === 0) {
    return isProven ? "best" : "best found";
  }
  const label =
    amount === null
      ? "won’t clear"
      : `${view.countsMoves ? "+" : "−"}${amount.toLocaleString("en")}`;
  return isProven ? label : `${label}?`;
}

/** What the latest move gave up, if anything. */
export function costWords(view: BoardView): string | undefined {
  const cost = view.latestCost;
  if (!cost || cost.amount === 0) {
    return undefined;
  }
  if (cost.amount === null) {
    return cost.isProven
      ? "After that move the board can’t be cleared."
      : "No way to clear the board has been found after that move.";
  }
  const amount = count(cost.amount, view.countsMoves ? "move" : "point");
  return cost.isProven
    ? `That move cost ${amount}.`
    : `That move cost ${amount}, going by the best plays found.`;
}
