// A board being played: its result, its plan, and the way through it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BoardSetup, BoardView, Cell, ColourName, Group } from "../bindings/dropsolve";
import { useSingleTaps, useStepKeys } from "../parts/input";
import { Notes, ProblemNote } from "../parts/Notes";
import { Result } from "../parts/Result";
import { Review } from "../parts/Review";
import { Transport } from "../parts/Transport";
import { count } from "../parts/words";
import { Field } from "./Field";
import { isExample, isSameCell } from "./setup";
import type { BoardController } from "./state";
import { costLabel, costWords, endingWords, gameWords, verdictOf } from "./words";

interface Props {
  controller: BoardController;
  setup: BoardSetup;
  view: BoardView;
  /** A group that is pointed at in the list of moves. */
  listed: Group | undefined;
  isShown: boolean;
}

export function Player({ controller, setup, view, listed, isShown }: Props): JSX.Element {
  const { colours, problem, generation, isSearching } = controller.state;
  const [pointed, setPointed] = useState<Cell>();
  const isMeant = useSingleTaps();
  useStepKeys(isShown, (step) => controller.step(step));
  const groupAt = (cell: Cell | undefined): Group | undefined =>
    cell && view.groups.find((group) => group.cells.some((own) => isSameCell(own, cell)));
  const next = groupAt(view.plan[0]);
  const previewed = listed ?? groupAt(pointed);
  const cost = costWords(view);
  const board = isExample(setup.grid) ? "An example of " : "";

  return (
    <>
      <Result
        {...verdictOf(view)}
        subject={board + gameWords(setup.rules)}
        isBusy={isSearching && !view.isSolved}
      >
        {!view.isSolved && (
          <button type="button" onClick={() => controller.setStopped(isSearching)}>
            {isSearching ? "Stop" : "Search on"}
          </button>
        )}
      </Result>
      <Field
        key={generation}
        grid={setup.grid}
        bubbles={view.bubbles}
        colours={colours}
        marked={next?.cells}
        previewed={previewed?.cells}
        label="The board. Arrows choose a bubble, and Enter breaks its group."
        describe={(cell) => groupAt(cell)?.words ?? describeCell(view, colours, cell)}
        onPoint={setPointed}
        onPress={(cell, click) => (!click || isMeant(click)) && controller.step(cell)}
      />
      <p class="advice" aria-live="polite">
        {adviceWords(next, view)}
      </p>
      <Transport
        canUndo={view.made.length > 0}
        canRedo={view.canRedo}
        hasBest={next !== undefined}
        onStep={(step) => controller.step(step)}
      />
      <div class="remarks">
        {view.offer && (
          <div class="offer">
            <p>A better plan {endingWords(view.offer, view)}.</p>
            <button type="button" onClick={() => controller.accept()}>
              Use it
            </button>
          </div>
        )}
        {cost && (
          <p class="cost" role="status">
            {cost}
          </p>
        )}
        <ProblemNote problem={problem} />
        <Notes notes={view.notes} />
        <p class="hint so-far">{previewed ? previewWords(previewed, view) : soFarWords(view)}</p>
        <Review
          key={generation}
          made={view.made}
          isOver={view.groups.length === 0}
          canRedo={view.canRedo}
          ask={() => controller.review(setup)}
          onGoTo={(made) => controller.step({ made })}
        />
      </div>
    </>
  );
}

function adviceWords(next: Group | undefined, view: BoardView): string {
  const made = view.made.length;
  if (!next) {
    return view.groups.length === 0 ? `Finished in ${count(made, "move")}.` : "Thinking…";
  }
  return `Move ${made + 1} of ${made + view.plan.length}. ${next.words}`;
}

function previewWords({ cells, cost }: Group, view: BoardView): string {
  const words = `Pointing at a group of ${cells.length}`;
  return cost ? `${words} (${costLabel(cost, view)})` : words;
}

function soFarWords(view: BoardView): string {
  const isUnderWay = view.made.length > 0 && view.groups.length > 0;
  return isUnderWay && view.aim === "points" ? `${count(view.points, "point")} so far` : "";
}

function describeCell(view: BoardView, colours: ColourName[], cell: Cell): string {
  const bubble = view.bubbles.find((own) => !own.isBroken && isSameCell(own.cell, cell));
  return `Row ${cell[0]}, column ${cell[1]}: ${bubble ? colours[bubble.colour]?.name : "empty"}`;
}
