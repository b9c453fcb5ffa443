// Correcting the cells of a board.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cell, ColourName, Grid, Problem } from "../bindings/dropsolve";
import { ProblemNote } from "../parts/Notes";
import { Result } from "../parts/Result";
import { SoftButton } from "../parts/Transport";
import { Field } from "./Field";
import { hueClass, symbolOf } from "./hues";

const EMPTY = ".";

interface Props {
  grid: Grid;
  colours: ColourName[];
  problem: Problem | undefined;
  /** Why the board that was read can't be trusted, and where. */
  doubt: [string, Cell[]] | undefined;
  canFinish: boolean;
  onPaint: (cell: Cell, symbol: string) => void;
  onFinish: () => void;
}

export function Editor({
  grid,
  colours,
  problem,
  doubt,
  canFinish,
  onPaint,
  onFinish,
}: Props): JSX.Element {
  const digits = offeredDigits(grid, colours);
  const [brush, setBrush] = useState(String(digits[0] ?? EMPTY));
  const nameOf = (symbol = EMPTY): string => colours[Number(symbol)]?.name ?? "empty";

  const onKey = (key: string, cell: Cell): boolean => {
    const digit = digits.find(
      (digit) => symbolOf(colours, digit).toLowerCase() === key.toLowerCase(),
    );
    const symbol = [EMPTY, "Delete", "Backspace"].includes(key) ? EMPTY : digit?.toString();
    if (symbol) {
      onPaint(cell, symbol);
    }
    return symbol !== undefined;
  };

  return (
    <>
      <Result
        headline={doubt ? "Check this board" : "Correct the board"}
        caption="Choose a colour, then the cells that need it"
        standing="plain"
      >
        <SoftButton isMain isOff={!canFinish} onPress={onFinish}>
          Solve
        </SoftButton>
      </Result>
      <ProblemNote
        problem={problem ?? (doubt && { message: doubt[0], help: null, excerpt: null })}
      />
      <Field
        grid={grid}
        colours={colours}
        refocus="editor"
        marked={[]}
        previewed={[]}
        doubtful={doubt?.[1] ?? []}
        label="The board. Arrows choose a cell, and Enter paints it. Or type a colour's letter, or Delete."
        describe={([row, column]) =>
          `Row ${row}, column ${column}: ${nameOf(grid.rows[row - 1]?.[column - 1])}`
        }
        onPoint={() => {}}
        onPress={(cell) => onPaint(cell, brush)}
        onKey={onKey}
      />
      <fieldset class="palette" aria-label="Colour to paint with">
        {[...digits.map(String), EMPTY].map((symbol) => (
          <label
            key={symbol}
            class={symbol === EMPTY ? "hue-none" : hueClass(colours, Number(symbol))}
            title={nameOf(symbol)}
          >
            <input
              type="radio"
              name="brush"
              aria-label={nameOf(symbol)}
              checked={symbol === brush}
              onChange={() => setBrush(symbol)}
            />
            <span>{symbol === EMPTY ? "×" : symbolOf(colours, Number(symbol))}</span>
          </label>
        ))}
      </fieldset>
    </>
  );
}

/** Every colour, but for one that the board lacks and that could be taken for one that it has. */
function offeredDigits(grid: Grid, colours: ColourName[]): number[] {
  const cells = grid.rows.join("");
  const all = colours.map((_, digit) => digit);
  const isOwn = (digit: number): boolean =>
    cells.includes(String(digit)) || Boolean(grid.labels[digit]);
  const taken = all.filter(isOwn).map((digit) => symbolOf(colours, digit));
  return all.filter((digit) => isOwn(digit) || !taken.includes(symbolOf(colours, digit)));
}
