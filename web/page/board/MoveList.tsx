// Every legal move, with what it costs.

import type { JSX } from "preact";
import type { Group } from "../bindings/dropsolve";
import { useSingleTaps } from "../parts/input";
import { hueClass, symbolOf } from "./hues";
import type { BoardController } from "./state";
import { costLabel } from "./words";

interface Props {
  controller: BoardController;
  onPoint: (group: Group | undefined) => void;
}

export function MoveList({ controller, onPoint }: Props): JSX.Element {
  const { colours, view, wantsCosts, isSearching } = controller.state;
  const isMeant = useSingleTaps();

  const play = (group: Group): void => {
    onPoint(undefined);
    controller.step(group.cell);
  };

  return (
    <details class="card" onToggle={(event) => controller.setWantsCosts(event.currentTarget.open)}>
      <summary>What each move costs</summary>
      <ol class="moves">
        {wantsCosts &&
          view?.groups.map((group, rank) => (
            // By rank, so that the keyboard stays in the list from move to move.
            <li key={rank}>
              <button
                type="button"
                onClick={(click) => isMeant(click) && play(group)}
                onPointerEnter={() => onPoint(group)}
                onPointerLeave={() => onPoint(undefined)}
                onFocus={() => onPoint(group)}
                onBlur={() => onPoint(undefined)}
              >
                <span class={`swatch ${hueClass(colours, group.colour)}`} aria-hidden="true">
                  {symbolOf(colours, group.colour)}
                </span>
                <span>{group.words}</span>
                <b>{group.cost ? costLabel(group.cost, view) : "…"}</b>
              </button>
            </li>
          ))}
      </ol>
      <p class="hint">
        {view?.areAllProven ? "Every cost is proven." : "A ? marks a cost that is not proven."}
        {isSearching && " The search goes on."}
      </p>
    </details>
  );
}
