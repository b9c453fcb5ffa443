import type { JSX } from "preact";
import type { Block, Drop, HandView } from "../bindings/dropsolve";
import { Ruler } from "../parts/Ruler";

interface Props {
  view: HandView;
  /** A move to show where it would land. */
  ghost: Drop | undefined;
  /** Whether the latest change was a move, which is animated, and not an undo. */
  hasMoved: boolean;
}

export function Pit({ view, ghost, hasMoved }: Props): JSX.Element {
  const down = (y: number): number => view.height - 1 - y;
  const classOf = ({ piece, isNew, isRemoved }: Block): string =>
    `cell block piece-${piece ?? "none"} ${isNew ? "new" : ""} ${isRemoved ? "removed" : ""}`;
  const columns = Array.from({ length: view.width }, (_, x) => x);
  const heights = columns.map(
    (x) => view.blocks.filter((block) => block.x === x && !block.isRemoved).length,
  );
  const piece = view.coming.charAt(0);

  return (
    <div class="pit-frame" style={{ "--rows": view.height, "--columns": view.width }}>
      <div
        class={`pit ${hasMoved ? "has-moved" : ""}`}
        role="img"
        aria-label={`The pit, with heights ${heights.join(", ")}`}
      >
        {view.blocks.map((block) => (
          <div
            key={block.id}
            class={classOf(block)}
            style={{ "--x": block.x, "--y": down(block.y), "--landed": down(block.landed) }}
          />
        ))}
        {ghost?.sketch.cells.map(([x, y]) => (
          <div
            key={`${view.made.length} ${x} ${y}`}
            class={`cell ghost piece-${piece}`}
            style={{ "--x": x, "--y": down(y) }}
          >
            {piece}
          </div>
        ))}
      </div>
      <Ruler way="across" length={view.width} />
    </div>
  );
}
