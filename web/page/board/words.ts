import type { BoardView, Ending, Rating, RuleChoices } from "../bindings/dropsolve";
import type { Options } from "../parts/fields";
import type { Verdict } from "../parts/Result";
import { count } from "../parts/words";
import { changesIn } from "./setup";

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

export function gameWords(rules: RuleChoices): string {
  const title = GAMES[rules.game] ?? rules.game;
  const changes = changesIn(rules);
  return changes > 0 ? `${title}, with ${count(changes, "rule")} changed` : title;
}

/** What a play does, as in "scores 12 points". */
export function endingWords({ result, left }: Ending, view: BoardView): string {
  if (result.amount === null || view.aim === "clearing") {
    return left === 0 ? "clears the board" : `leaves ${count(left, "bubble")}`;
  }
  return view.aim === "moves"
    ? `takes ${count(result.amount, "move")}`
    : `scores ${count(result.amount, "point")}`;
}

/** What the plan comes to, and how sure that is. */
export function verdictOf(view: BoardView): Verdict {
  if (!view.ending) {
    return { headline: "…", caption: "No play yet", standing: "unproven" };
  }
  const { result, left } = view.ending;
  const isOver = view.groups.length === 0;
  const rest = left === 0 ? "clears the board" : `leaves ${left}`;
  let headline = count(result.amount ?? 0, view.aim === "moves" ? "move" : "point");
  if (left > 0 && (result.amount === null || view.aim === "clearing")) {
    headline = result.isProven && !isOver ? "Can’t be cleared" : "Not cleared";
  } else if (view.aim === "clearing") {
    headline = isOver ? "Cleared" : "Can be cleared";
  }
  if (isOver) {
    const caption =
      left === 0 ? "The board is cleared" : `Game over, with ${count(left, "bubble")} left`;
    return { headline, caption, standing: "plain" };
  }
  if (result.isProven) {
    const proof = view.made.length === 0 ? "Proven best" : "Proven best from here";
    return { headline, caption: `${proof}; ${rest}`, standing: "proven" };
  }
  const caption = view.offer ? "Your plan, not the best" : "Best found, not proven";
  return { headline, caption, standing: "unproven" };
}

/** What a move gives up, as a short label. */
export function costLabel({ amount, isProven }: Rating, view: BoardView): string {
  if (amount === 0) {
    return isProven ? "best" : "best found";
  }
  const label =
    amount === null
      ? "won’t clear"
      : `${view.aim === "moves" ? "+" : "−"}${amount.toLocaleString("en")}`;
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
  const amount = count(cost.amount, view.aim === "moves" ? "move" : "point");
  return cost.isProven
    ? `That move cost ${amount}.`
    : `That move cost ${amount}, going by the best plays found.`;
}
