// Changes to the cells of a board that is being edited.

import type { Cell, Grid } from "../bindings/dropsolve";

export const EMPTY = ".";
/** The most rows or columns that a board may have. */
export const LONGEST = 32;

export function blankGrid(rows: number, columns: number): Grid {
  return { rows: Array.from({ length: rows }, () => EMPTY.repeat(columns)), labels: [] };
}

export function widthOf(rows: string[]): number {
  return rows[0]?.length ?? 0;
}

/** `symbol` is a digit, or `EMPTY`. */
export function painted(rows: string[], [row, column]: Cell, symbol: string): string[] {
  const paint = (text: string): string => text.slice(0, column - 1) + symbol + text.slice(column);
  return rows.map((text, index) => (index === row - 1 ? paint(text) : text));
}

/** Rows come and go at the top, and columns at the right. */
export function resized(rows: string[], height: number, width: number): string[] {
  const all = [...Array.from({ length: height }, () => ""), ...rows];
  return all.slice(-height).map((text) => text.padEnd(width, EMPTY).slice(0, width));
}
