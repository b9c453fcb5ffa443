// The board itself, for pointer, finger and keyboard.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Bubble, Cell, ColourName, Grid } from "../bindings/dropsolve";
import { Ruler } from "../parts/Ruler";
import { LONGEST } from "./grid";
import { hueClass, symbolOf } from "./hues";

const ARROWS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props {
  grid: Grid;
  /** With none, the grid's own are drawn. */
  bubbles?: Bubble[];
  colours: ColourName[];
  /** The group to press. */
  marked?: Cell[];
  /** The one that is pointed at. */
  previewed?: Cell[];
  doubtful?: Cell[];
  label: string;
  describe?: (cell: Cell) => string;
  onPoint?: (cell: Cell | undefined) => void;
  /** There is no `click` if it was pressed by a key. */
  onPress?: (cell: Cell, click?: MouseEvent) => void;
  /** Says whether it has a use for a key that was pressed at a cell. */
  onKey?: (key: string, cell: Cell) => boolean;
}

export function Field(props: Props): JSX.Element {
  const { grid, colours, marked = [], previewed = [], doubtful = [], onPoint, onPress } = props;
  const rows = Math.min(grid.rows.length, LONGEST);
  const columns = Math.min(grid.rows[0]?.length ?? 0, LONGEST);
  const [wanted, setWanted] = useState<Cell>();
  // A wide board scrolls, and the group to press must be in view.
  const scroller = useRef<HTMLDivElement>(null);
  const markedColumn = marked[0]?.[1];
  useLayoutEffect(() => {
    const box = scroller.current;
    if (box && markedColumn) {
      box.scrollTo({
        left: (box.scrollWidth * markedColumn) / columns - box.clientWidth / 2,
        behavior: "smooth",
      });
    }
  }, [markedColumn, columns]);
  const inside = ([row, column]: Cell): Cell => [clamp(row, rows), clamp(column, columns)];
  const cursor = inside(wanted ?? marked[0] ?? [rows, 1]);

  const cellAt = (event: MouseEvent): Cell => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const row = Math.ceil(((event.clientY - box.top) / box.height) * rows);
    return inside([row, Math.ceil(((event.clientX - box.left) / box.width) * columns)]);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (arrow) {
      const next = inside([cursor[0] + arrow[0], cursor[1] + arrow[1]]);
      setWanted(next);
      onPoint?.(next);
    } else if (event.key === "Enter" || event.key === " ") {
      onPress?.(cursor);
    } else if (!props.onKey?.(event.key, cursor)) {
      return;
    }
    event.preventDefault();
  };

  return (
    <div class="scroller" ref={scroller}>
      <div class="ruled" style={{ "--rows": rows, "--columns": columns }}>
        <Ruler way="down" length={rows} />
        <div
          class="field-of-play"
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes its own keys
          tabIndex={0}
          aria-label={props.label}
          onKeyDown={onKeyDown}
          onClick={(event) => onPress?.(cellAt(event), event)}
          onPointerMove={(event) => event.pointerType === "mouse" && onPoint?.(cellAt(event))}
          onPointerLeave={() => onPoint?.(undefined)}
          onBlur={() => onPoint?.(undefined)}
        >
          <Plates kind="previewed" cells={previewed} />
          <Plates kind="marked" cells={marked} />
          {(props.bubbles ?? bubblesOf(grid)).map(({ cell, colour, isBroken }, index) => (
            <div
              key={props.bubbles ? index : String(cell)}
              class={`cell bubble ${hueClass(colours, colour)} ${isBroken ? "broken" : ""}`}
              style={at(cell)}
              aria-hidden="true"
            >
              <span>{symbolOf(colours, colour)}</span>
            </div>
          ))}
          <Plates kind="doubtful" cells={doubtful} />
          <div class="cell cursor" style={at(cursor)} />
          <p class="unseen" aria-live="polite">
            {wanted && props.describe?.(cursor)}
          </p>
        </div>
        <Ruler way="across" length={columns} />
      </div>
    </div>
  );
}

function Plates({ kind, cells }: { kind: string; cells: Cell[] }): JSX.Element {
  const has = new Set(cells.map(String));
  // A corner is round only where the group ends on both of its sides.
  const corners = ([row, column]: Cell): string => {
    const ways: Cell[] = [
      [-1, -1],
      [-1, 1],
      [1, 1],
      [1, -1],
    ];
    const isJoined = ([down, across]: Cell): boolean =>
      has.has(`${row + down},${column}`) || has.has(`${row},${column + across}`);
    return ways.map((way) => (isJoined(way) ? "0" : "40%")).join(" ");
  };
  return (
    <div key={String(cells)} class={`plates ${kind}`}>
      {cells.map((cell) => (
        <div key={String(cell)} class="cell" style={{ ...at(cell), borderRadius: corners(cell) }} />
      ))}
    </div>
  );
}

function bubblesOf(grid: Grid): Bubble[] {
  const ofRow = (text: string, row: number): Bubble[] =>
    Array.from(text.slice(0, LONGEST).matchAll(/\d/g), (digit) => ({
      cell: [row + 1, digit.index + 1],
      colour: Number(digit[0]),
      isBroken: false,
    }));
  return grid.rows.slice(0, LONGEST).flatMap(ofRow);
}

function at([row, column]: Cell): Record<string, number> {
  return { "--y": row - 1, "--x": column - 1 };
}

function clamp(number: number, most: number): number {
  return Math.max(1, Math.min(number, most));
}
