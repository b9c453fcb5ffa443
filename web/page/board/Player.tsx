// A board being played: its result, its best move, and the way through it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BoardView, Cell, ColourName, Grid, Group } from "../bindings/dropsolve";
import { ProblemNote } from "../parts/Notes";
import { Result } from "../parts/Result";
import { Transport } from "../parts/Transport";
import { count } from "../parts/words";
import type { Step } from "../worker/calls";
import { Field } from "./Field";
import { isSameCell } from "./setup";
import type { BoardController } from "./state";
import { costLabel, costWords, outcomeWords } from "./words";

const KEYS: Record<string, Step<never>> = { n: "best", u: "undo", r: "redo" };

interface Props {
  controller: BoardController;
  grid: Grid;
  view: BoardView;
  /** A group that is pointed at in the list of moves. */
  listed: Group | undefined;
}

export function Player({ controller, grid, view, listed }: Props): JSX.Element {
  const { colours, problem, generation } = controller.state;
  const [pointed, setPointed] = useState<Cell>();
  const groupAt = (cell: Cell | undefined): Group | undefined =>
    cell && view.groups.find((group) => group.cells.some((own) => isSameCell(own, cell)));
  const best = groupAt(view.plan[0]);
  const previewed = listed ?? groupAt(pointed);
  const cost = costWords(view);

  const onKey = (key: string): boolean => {
    const step = KEYS[key.toLowerCase()];
    if (step) {
      controller.step(step);
    }
    return step !== undefined;
  };

  return (
    <>
      <Standing controller={controller} view={view} />
      <Field
        key={generation}
        grid={grid}
        bubbles={view.bubbles}
        colours={colours}
        marked={best?.cells ?? []}
        previewed={previewed?.cells ?? []}
        doubtful={[]}
        refocus={generation > 1 || view.made.length > 0 ? `${view.outlook?.isProven}` : undefined}
        label="The board. Arrows choose a bubble and Enter breaks its group. N makes the next move, U undoes and R redoes."
        describe={(cell) => groupAt(cell)?.words ?? describeCell(view, colours, cell)}
        onPoint={setPointed}
        onPress={(cell) => controller.step(cell)}
        onKey={onKey}
      />
      <p class="advice" aria-live="polite">
        {previewed && previewed !== best ? previewWords(previewed, view) : adviceWords(best, view)}
      </p>
      <Transport
        canUndo={view.made.length > 0}
        canRedo={view.canRedo}
        hasBest={best !== undefined}
        onStep={(step) => controller.step(step)}
      />
      {view.made.length > 0 && view.groups.length > 0 && !view.countsMoves && (
        <p class="hint so-far">{count(view.points, "point")} so far</p>
      )}
      {cost && (
        <p class="cost" role="status">
          {cost}
        </p>
      )}
      <ProblemNote problem={problem} />
    </>
  );
}

function Standing({
  controller,
  view,
}: {
  controller: BoardController;
  view: BoardView;
}): JSX.Element {
  const { outlook } = view;
  const { isSearching } = controller.state;
  if (outlook && view.groups.length === 0) {
    const left = view.bubbles.filter((bubble) => !bubble.isBroken).length;
    const caption =
      left === 0 ? "The board is cleared" : `Game over, with ${count(left, "bubble")} left`;
    return <Result headline={outcomeWords(outlook, view)} caption={caption} standing="plain" />;
  }
  if (outlook?.isProven) {
    const caption = view.made.length === 0 ? "Proven best" : "Proven best from here";
    return <Result headline={outcomeWords(outlook, view)} caption={caption} standing="proven" />;
  }
  return (
    <Result
      headline={outlook ? outcomeWords(outlook, view) : "…"}
      caption={outlook ? "Best found, not proven" : "No play yet"}
      standing="unproven"
      isBusy={isSearching}
    >
      <button type="button" onClick={() => (isSearching ? controller.stop() : controller.search())}>
        {isSearching ? "Stop" : "Search on"}
      </button>
    </Result>
  );
}

function adviceWords(best: Group | undefined, view: BoardView): string {
  const made = view.made.length;
  if (!best) {
    return view.groups.length === 0 ? `Finished in ${count(made, "move")}.` : "";
  }
  return `Move ${made + 1} of ${made + view.plan.length}. ${best.words}`;
}

function previewWords(group: Group, view: BoardView): string {
  return group.cost ? `${group.words} (${costLabel(group.cost, view)})` : group.words;
}

function describeCell(view: BoardView, colours: ColourName[], cell: Cell): string {
  const bubble = view.bubbles.find((own) => !own.isBroken && isSameCell(own.cell, cell));
  return `Row ${cell[0]}, column ${cell[1]}: ${bubble ? colours[bubble.colour]?.name : "empty"}`;
}
