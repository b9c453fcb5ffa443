// Small drawings of pieces and pits.

import type { JSX } from "preact";
import type { Sketch } from "../bindings/dropsolve";

export const PIECES = ["I", "J", "L", "O", "S", "T", "Z"] as const;

const OUTLINES: Record<string, string> = {
  I: "M0 .5h4v1h-4z",
  J: "M.5 0h1v1h2v1h-3z",
  L: "M2.5 0h1v2h-3v-1h2z",
  O: "M1 0h2v2h-2z",
  S: "M1.5 0h2v1h-1v1h-2v-1h1z",
  T: "M1.5 0h1v1h1v1h-3v-1h1z",
  Z: "M.5 0h2v1h1v1h-2v-1h-1z",
};

export function PieceIcon({ piece }: { piece: string }): JSX.Element {
  return (
    <svg class={`piece-icon piece-${piece}`} viewBox="0 0 4 2" aria-hidden="true">
      <path d={OUTLINES[piece]} />
    </svg>
  );
}

interface Props {
  sketch: Sketch;
  piece: string;
  /** That of the pit. A piece may stick out above it. */
  height: number;
}

export function PitSketch({ sketch, piece, height }: Props): JSX.Element {
  const width = sketch.heights.length;
  const top = Math.max(height, ...sketch.cells.map(([, y]) => y + 1));
  const stack = sketch.heights.map((own, x) => `M${x} ${top}v${-own}h1v${own}z`).join("");
  const cells = sketch.cells
    .map(([x, y]) => `M${x + 0.07} ${top - y - 0.93}h.86v.86h-.86z`)
    .join("");
  const lines = sketch.lines.map((y) => `M0 ${top - y - 0.5}h${width}`).join("");
  return (
    <svg class={`sketch piece-${piece}`} viewBox={`0 0 ${width} ${top}`} aria-hidden="true">
      <rect class="well" y={top - height} width={width} height={height} />
      <path class="stack" d={stack} />
      <path class="dropped" d={cells} />
      <path class="lines" d={lines} />
    </svg>
  );
}
