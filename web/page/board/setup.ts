// A board's setup, to and from the address.

import { type Fields, movesText, parseMoves } from "../address";
import type { BoardSetup, Cell, Grid, RuleChoices } from "../bindings/dropsolve";

/** What a first visit shows. It is proven in a moment. */
const EXAMPLE: Fields = {
  game: "samegame",
  rows: "20332023-23301120-01123320-01020033-32211013-32003112",
};
/** No label can have a space. */
const BETWEEN_LABELS = " ";
/** An address spells this goal out, as one of that game with no goal is played for the score. */
const TATHAM_GOAL = "must-clear";

export function rulesOfGame(game: string): RuleChoices {
  return { game, order: "", smallest: "", slide: "", goal: "", points: "", bonus: "", penalty: "" };
}

export function unplayed(rules: RuleChoices, grid: Grid): BoardSetup {
  return { rules, grid, moves: [], plan: [], best: [] };
}

export function isExample({ rows, labels }: Grid): boolean {
  return rows.join("-") === EXAMPLE.rows && !labels.some(Boolean);
}

export function setupIn(given: Fields): BoardSetup {
  const fields = given.rows === undefined ? { ...EXAMPLE, ...given } : given;
  const rules = rulesOfGame("");
  for (const name of Object.keys(rules) as (keyof RuleChoices)[]) {
    rules[name] = fields[name] ?? "";
  }
  if (rules.game === "tatham") {
    rules.goal = fields.goal === TATHAM_GOAL ? "" : (fields.goal ?? "score");
  }
  const rows = fields.rows?.split("-") ?? [];
  const labels = fields.colours?.split(BETWEEN_LABELS) ?? [];
  return {
    rules,
    grid: { rows, labels },
    moves: parseMoves(fields.moves),
    plan: parseMoves(fields.plan),
    best: parseMoves(fields.best),
  };
}

export function fieldsOf({ rules, grid, moves, plan, best }: BoardSetup): Fields {
  return {
    ...rules,
    goal: rules.game === "tatham" && rules.goal === "" ? TATHAM_GOAL : rules.goal,
    rows: grid.rows.join("-"),
    colours: grid.labels.join(BETWEEN_LABELS).trimEnd(),
    moves: movesText(moves),
    plan: movesText(plan),
    best: movesText(best),
  };
}

/** How many rules differ from the game's own. */
export function changesIn({ game: _, ...rules }: RuleChoices): number {
  return Object.values(rules).filter(Boolean).length;
}

export function isSameCell(one: Cell, other: Cell): boolean {
  return one[0] === other[0] && one[1] === other[1];
}
