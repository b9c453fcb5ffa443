import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { addressOf, type PageProps } from "../address";
import type { Problem, ProfileView } from "../bindings/dropsolve";
import { TextField } from "../parts/fields";
import { ProblemNote } from "../parts/Notes";
import { Result } from "../parts/Result";
import { PieceIcon } from "../parts/sketches";
import { count } from "../parts/words";
import { desk } from "../worker/client";
import { asProblem } from "../worker/protocol";
import { Heights, PIT_HEIGHT, PIT_WIDTH } from "./Heights";
import { Moves } from "./Moves";

const EXAMPLE = { heights: "0,0,1,1,2,2", piece: "T" };

interface Answer {
  heights: string;
  view?: ProfileView;
  problem?: Problem;
}

export function TablePage({ arrival, remember }: PageProps): JSX.Element {
  const [{ heights, piece }, setPlace] = useState({ ...EXAMPLE, ...arrival });
  const [answer, setAnswer] = useState<Answer>();
  const { view, problem } = answer?.heights === heights ? answer : ({} as Answer);
  const stage = useRef<HTMLElement>(null);

  useEffect(() => {
    setPlace({ ...EXAMPLE, ...arrival });
    // The link that was followed is about to go.
    if (stage.current?.contains(document.activeElement)) {
      stage.current.focus({ preventScroll: true });
      scrollTo({ top: 0 });
    }
  }, [arrival]);
  useEffect(() => remember({ heights, piece }), [heights, piece]);
  useEffect(() => {
    desk.call("explore", heights).then(
      (view) => setAnswer({ heights, view }),
      (thrown) => setAnswer({ heights, problem: asProblem(thrown) }),
    );
  }, [heights]);

  const typed = heights.split(",");
  const drawn = Array.from({ length: PIT_WIDTH }, (_, x) =>
    Math.min(Math.abs(Number.parseInt(typed[x] ?? "", 10) || 0), PIT_HEIGHT),
  );
  const moves = view?.pieces.find((own) => own.piece === piece.toUpperCase()) ?? view?.pieces[0];

  return (
    <div class="workbench">
      <section class="card inputs" aria-label="Profile">
        <p class="hint">
          The table has every legal Rtetris move. Press a column to set its height.
        </p>
        <Heights
          heights={drawn}
          onChange={(next) => setPlace({ heights: next.join(","), piece })}
        />
        <TextField
          label="Heights"
          value={heights}
          onChange={(next) => setPlace({ heights: next, piece })}
        />
        <ProblemNote problem={problem} />
        {view && <a href={addressOf("hand", { start: heights })}>Play a hand from here</a>}
      </section>
      <section class="card stage" aria-label="Moves" tabIndex={-1} ref={stage}>
        {view && moves ? (
          <>
            <Result headline={heights} caption={distanceWords(view.distance)} standing="plain" />
            <div class="keys">
              {view.pieces.map((own) => (
                <button
                  key={own.piece}
                  type="button"
                  aria-pressed={own === moves}
                  aria-label={`${own.piece}: ${count(own.legal.length, "legal move")}`}
                  onClick={() => setPlace({ heights, piece: own.piece })}
                >
                  <PieceIcon piece={own.piece} />
                  <span>
                    {own.piece} <small>{own.legal.length}</small>
                  </span>
                </button>
              ))}
            </div>
            <Moves moves={moves} />
          </>
        ) : (
          <Result
            headline={problem ? "Not in the table" : "One moment"}
            caption={problem ? "Change the heights" : "Making the table of moves"}
            standing="plain"
            isBusy={!problem}
          />
        )}
      </section>
    </div>
  );
}

function distanceWords(distance: number | null): string {
  if (distance === null) {
    return "No play reaches this from the empty pit";
  }
  return distance === 0 ? "The empty pit" : `${count(distance, "move")} from the empty pit`;
}
