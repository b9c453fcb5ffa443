// One piece's entries in the table: the moves from a profile, those that are refused, and those into it.

import type { JSX } from "preact";
import { addressOf } from "../address";
import type { PieceMoves, Step } from "../bindings/dropsolve";
import { PitSketch } from "../parts/sketches";
import { sentence } from "../parts/words";
import { PIT_HEIGHT } from "./Heights";

export function Moves({ moves }: { moves: PieceMoves }): JSX.Element {
  const { piece, legal, illegal, incoming } = moves;
  const links = (steps: Step[], way: string): JSX.Element => (
    <ul class="entries">
      {steps.map(({ words, sketch, other }) => (
        <li key={words + other}>
          <a href={addressOf("table", { heights: other, piece })}>
            <PitSketch sketch={sketch} piece={piece} height={PIT_HEIGHT} />
            <span>
              {words}
              <b>
                {way} {other}
              </b>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
  return (
    <>
      <h2>Legal moves ({legal.length})</h2>
      {legal.length > 0 ? links(legal, "to") : <p class="hint">{piece} loses the game here.</p>}
      <h2>Not legal ({illegal.length})</h2>
      <ul class="entries">
        {illegal.map(({ rotation, column, reason, sketch }) => (
          <li key={`${rotation} ${column}`}>
            <div>
              <PitSketch sketch={sketch} piece={piece} height={PIT_HEIGHT} />
              <span>{sentence(reason)}</span>
            </div>
          </li>
        ))}
      </ul>
      <h2>What leads in ({incoming.length})</h2>
      {incoming.length > 0 ? (
        links(incoming, "from")
      ) : (
        <p class="hint">No move of {piece} leads here.</p>
      )}
    </>
  );
}
