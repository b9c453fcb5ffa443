// Entering or correcting the cells of a board. Nothing changes until it is solved.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Cell, ColourName, Grid, Problem, RuleChoices } from "../bindings/dropsolve";
import { ProblemNote } from "../parts/Notes";
import { Result } from "../parts/Result";
import { SoftButton } from "../parts/Transport";
import { desk } from "../worker/client";
import { asProblem } from "../worker/protocol";
import { Field } from "./Field";
import { EMPTY, LONGEST, painted, resized, widthOf } from "./grid";
import { hueClass, labelsInUse, paletteOf, symbolOf } from "./hues";
import { isSameCell } from "./setup";

export interface Draft {
  /** Another draft starts afresh. */
  key: number;
  rules: RuleChoices;
  grid: Grid;
  /** Why the board that was read can't be trusted, and where. */
  doubt?: [string, Cell[]];
}

/** The cells, and those of them that are still to be checked. */
interface Version {
  rows: string[];
  doubtful: Cell[];
}

interface Props {
  draft: Draft;
  onFinish: (grid: Grid) => void;
  onCancel: () => void;
}

export function Editor({ draft, onFinish, onCancel }: Props): JSX.Element {
  const first = { rows: draft.grid.rows, doubtful: draft.doubt?.[1] ?? [] };
  const [edits, setEdits] = useState<Version[]>([]);
  const [labels] = useState(() => paletteOf(draft.grid));
  const [colours, setColours] = useState<ColourName[]>([]);
  const [brush, setBrush] = useState("0");
  const [problem, setProblem] = useState<Problem>();
  const { rows, doubtful } = edits.at(-1) ?? first;
  const grid = { rows, labels: labelsInUse(rows, labels) };
  const nameOf = (symbol = EMPTY): string => colours[Number(symbol)]?.name ?? "empty";

  useEffect(() => void desk.call("colourNames", { rows, labels }).then(setColours, () => {}), []);
  useEffect(() => {
    desk.call("checkBoard", draft.rules, grid).then(
      () => setProblem(undefined),
      (thrown) => setProblem(asProblem(thrown)),
    );
  }, [rows, draft.rules]);

  const paint = (cell: Cell, symbol: string): void => {
    const rest = doubtful.filter((own) => !isSameCell(own, cell));
    setEdits([...edits, { rows: painted(rows, cell, symbol), doubtful: rest }]);
  };
  const onKey = (key: string, cell: Cell): boolean => {
    const digit = colours.findIndex(({ symbol }) => symbol.toLowerCase() === key.toLowerCase());
    const isEraser = [EMPTY, "Delete", "Backspace"].includes(key);
    if (isEraser || digit >= 0) {
      paint(cell, isEraser ? EMPTY : String(digit));
    }
    return isEraser || digit >= 0;
  };
  const resizer = (label: string, moreRows: number, moreColumns: number): JSX.Element => {
    const height = rows.length + moreRows;
    const width = widthOf(rows) + moreColumns;
    const moved = doubtful.map(([row, column]): Cell => [row + moreRows, column]);
    const left = moved.filter(([row, column]) => row > 0 && column <= width);
    return (
      <SoftButton
        isOff={Math.min(height, width) < 1 || Math.max(height, width) > LONGEST}
        onPress={() => setEdits([...edits, { rows: resized(rows, height, width), doubtful: left }])}
      >
        {label}
      </SoftButton>
    );
  };

  return (
    <>
      <Result
        headline={draft.doubt ? "Check this board" : "Edit the board"}
        caption="Choose a colour, then the cells that need it"
        standing="plain"
      />
      {draft.doubt && <ProblemNote problem={asProblem(draft.doubt[0])} />}
      <Field
        grid={grid}
        colours={colours}
        doubtful={doubtful}
        label="The board. Arrows choose a cell, and Enter paints it. Or type a colour's letter, or Delete."
        describe={([row, column]) =>
          `Row ${row}, column ${column}: ${nameOf(rows[row - 1]?.[column - 1])}`
        }
        onPress={(cell) => paint(cell, brush)}
        onKey={onKey}
      />
      <fieldset class="palette" aria-label="Colour to paint with">
        {[...colours.keys(), EMPTY].map(String).map((symbol) => (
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
      <div class="row">
        {resizer("Add row", 1, 0)}
        {resizer("Remove row", -1, 0)}
        {resizer("Add column", 0, 1)}
        {resizer("Remove column", 0, -1)}
      </div>
      <div class="row">
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
        <SoftButton isOff={edits.length === 0} onPress={() => setEdits(edits.slice(0, -1))}>
          Undo
        </SoftButton>
        <SoftButton isMain isOff={problem !== undefined} onPress={() => onFinish(grid)}>
          Solve
        </SoftButton>
      </div>
      <div class="remarks">
        <ProblemNote problem={problem} />
      </div>
    </>
  );
}
