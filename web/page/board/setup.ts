// A board's setup, to and from the address.

import { type Fields, movesText, parseMoves } from "../address";
import type { BoardSetup, Cell, Grid, RuleChoices } from "../bindings/dropsolve";

/** No label can have a space. */
const BETWEEN_LABELS = " ";
/** An address spells this goal out, as one of that game with no goal is played for the score. */
const TATHAM_GOAL = "must-clear";

export function rulesOfGame(game: string): RuleChoices {
  return { game, order: "", smallest: "", slide: "", goal: "", points: "", bonus: "", penalty: "" };
}

export function setupIn(fields: Fields): BoardSetup {
  const rules = rulesOfGame("samegame");
  for (const name of Object.keys(rules) as (keyof RuleChoices)[]) {
    rules[name] = fields[name] ?? rules[name];
  }
  if (rules.game === "tatham") {
    rules.goal = fields.goal === TATHAM_GOAL ? "" : (fields.goal ?? "score");
  }
  const rows = fields.rows?.split("-") ?? [];
  const labels = fields.colours?.split(BETWEEN_LABELS) ?? [];
  return { rules, grid: { rows, labels }, moves: parseMoves(fields.moves) };
}

export function fieldsOf({ rules, grid, moves }: BoardSetup): Fields {
  const colours = grid.labels.join(BETWEEN_LABELS).trimEnd();
  const goal = rules.game === "tatham" && rules.goal === "" ? TATHAM_GOAL : rules.goal;
  return { ...rules, goal, rows: grid.rows.join("-"), colours, moves: movesText(moves) };
}

/** `symbol` is a digit, or `.` for no bubble. */
export function painted(grid: Grid, [row, column]: Cell, symbol: string): Grid {
  const paint = (text: string): string => text.slice(0, column - 1) + symbol + text.slice(column);
  return {
    ...grid,
    rows: grid.rows.map((text, index) => (index === row - 1 ? paint(text) : text)),
  };
}

export function isSameCell(one: Cell, other: Cell): boolean {
  return one[0] === other[0] && one[1] === other[1];
}
