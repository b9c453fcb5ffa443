// Every legal move, with what it costs.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BoardView, Group } from "../bindings/dropsolve";
import { hueClass, symbolOf } from "./hues";
import type { BoardController } from "./state";
import { costLabel } from "./words";

interface Props {
  controller: BoardController;
  view: BoardView;
  onPoint: (group: Group | undefined) => void;
}

export function MoveList({ controller, view, onPoint }: Props): JSX.Element {
  const { colours } = controller.state;
  const [isOpen, setOpen] = useState(false);
  // Ranking may find a better plan, so it waits to be asked for.
  const isRankWanted = isOpen && !view.areAllRated && view.outlook != null;
  const position = `${controller.state.generation} ${view.made}`;
  useEffect(() => {
    if (isRankWanted) {
      controller.rank();
    }
  }, [controller, isRankWanted, position]);

  const play = (group: Group): void => {
    onPoint(undefined);
    controller.step(group.cell);
  };

  return (
    <details class="card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>What each move costs</summary>
      <ol class="moves">
        {isOpen &&
          view.groups.map((group, rank) => (
            // By rank, so that the keyboard stays in the list from move to move.
            <li key={rank}>
              <button
                type="button"
                onClick={() => play(group)}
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
        {view.groups.length > 0 ? "A ? marks a cost that is not proven." : "No move is left."}
      </p>
    </details>
  );
}
