// Where a play that has ended went wrong, with a way back to each mistake.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { movesText } from "../address";
import type { ReviewView } from "../bindings/dropsolve";
import { asProblem } from "../worker/protocol";
import { sentence } from "./words";

interface Props {
  made: [number, number][];
  isOver: boolean;
  canRedo: boolean;
  /** Reviews the moves that have been made. */
  ask: () => Promise<ReviewView>;
  onGoTo: (made: number) => void;
}

/** It stays while the player steps through that play, and goes with any new move. */
export function Review({ made, isOver, canRedo, ask, onGoTo }: Props): JSX.Element | null {
  const [latest, setLatest] = useState<{ play: string; review?: ReviewView }>();
  const sofar = movesText(made);
  useEffect(() => {
    if (isOver && made.length > 0 && latest?.play !== sofar) {
      const show = (review: ReviewView): void =>
        setLatest((asked) => (asked?.play === sofar ? { play: sofar, review } : asked));
      setLatest({ play: sofar });
      ask().then(show, (thrown) => show({ summary: asProblem(thrown).message, mistakes: [] }));
    }
  }, [isOver, sofar]);

  if (!latest || !(latest.play === sofar || (canRedo && latest.play.startsWith(sofar)))) {
    return null;
  }
  return (
    <section aria-label="Review">
      <h2>Review</h2>
      <p role="status">{latest.review ? sentence(latest.review.summary) : "Looking back…"}</p>
      <ol class="moves">
        {latest.review?.mistakes.map(([number, words]) => (
          <li key={number}>
            <button
              type="button"
              aria-pressed={made.length === number - 1}
              onClick={() => onGoTo(number - 1)}
            >
              {words}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
