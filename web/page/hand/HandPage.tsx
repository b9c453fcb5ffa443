import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Fields, movesText, type PageProps, parseMoves } from "../address";
import type { Aim, HandSetup, HandView, Problem } from "../bindings/dropsolve";
import { FileButton } from "../parts/fields";
import { Notes } from "../parts/Notes";
import { Result } from "../parts/Result";
import { randomSeed, save, useIncoming } from "../parts/transfer";
import type { Step } from "../worker/calls";
import { desk } from "../worker/client";
import { asProblem } from "../worker/protocol";
import { HandForm } from "./HandForm";
import { Player } from "./Player";

const EXAMPLE = "JOSLIILTTOZJ";

function setupIn({ hand = EXAMPLE, pieces = "", pit = "", start = "", moves }: Fields): HandSetup {
  return { hand, pieces, pit, start, moves: parseMoves(moves) };
}

export function HandPage({ arrival, isShown, remember }: PageProps): JSX.Element {
  const [setup, setSetup] = useState(() => setupIn(arrival));
  const [view, setView] = useState<HandView>();
  const [problem, setProblem] = useState<Problem>();
  const [notes, setNotes] = useState<string[]>([]);
  const [hasMoved, setMoved] = useState(false);
  const [isBusy, setBusy] = useState(true);
  /** Counts the hands, so that the answer for an earlier one is dropped. */
  const epoch = useRef(0);
  const complain = (thrown: unknown): void => setProblem(asProblem(thrown));

  const load = async (next: HandSetup, nextNotes: string[] = []): Promise<void> => {
    const own = ++epoch.current;
    setSetup(next);
    setNotes(nextNotes);
    setMoved(false);
    const [started] = await Promise.allSettled([
      next.hand.trim() ? desk.call("startHand", next) : undefined,
    ]);
    if (own === epoch.current && started.status === "rejected" && next.moves.length > 0) {
      await load({ ...next, moves: [] }, [asProblem(started.reason).message]);
    } else if (own === epoch.current) {
      setView(started.status === "fulfilled" ? started.value : undefined);
      setProblem(started.status === "rejected" ? asProblem(started.reason) : undefined);
      setBusy(false);
    }
  };
  const change = (part: Partial<HandSetup>): Promise<void> =>
    load({ ...setup, ...part, moves: [] });
  const deal = (length: number): void => {
    desk.call("dealHand", randomSeed(), length, setup).then((hand) => change({ hand }), complain);
  };
  const open = (file: Blob): void => {
    desk.call("openHand", file, setup).then((opened) => load(opened.setup, opened.notes), complain);
  };
  const step = async (step: Step<Aim>): Promise<void> => {
    const own = epoch.current;
    // A move that was pressed twice may have stopped being legal, which is no news.
    const next = await desk.call("stepHand", step).catch(() => undefined);
    if (next && own === epoch.current) {
      setView(next);
      setMoved(step !== "undo" && step !== "restart");
      setSetup((latest) => ({ ...latest, moves: next.made }));
    }
  };
  const saveRecord = async (): Promise<void> => save("hand.jsonl", [await desk.call("handRecord")]);

  useIncoming(isShown, {
    file: open,
    text: (text) => (/[\n{]/.test(text.trim()) ? open(new Blob([text])) : change({ hand: text })),
  });
  useEffect(() => void load(setupIn(arrival)), [arrival]);
  useEffect(() => remember({ ...setup, moves: movesText(setup.moves) }), [setup]);

  return (
    <div class="workbench">
      <section class="card inputs" aria-label="Hand">
        <HandForm setup={setup} problem={problem} onChange={change} onDeal={deal} />
        <Notes notes={notes} />
      </section>
      <section class="card stage" aria-label="Play">
        {view ? (
          <Player view={view} hasMoved={hasMoved} onStep={step} />
        ) : (
          <Result
            headline={isBusy ? "One moment" : "No hand yet"}
            caption={
              isBusy
                ? "Making the table of moves"
                : "Place every piece without leaving a gap, for the most lines"
            }
            standing="plain"
            isBusy={isBusy}
          />
        )}
      </section>
      <section class="extras" aria-label="More">
        <div class="row">
          <FileButton label="Open a play" onFile={open} />
          {view && (
            <button type="button" onClick={saveRecord}>
              Save the play
            </button>
          )}
        </div>
      </section>
    </div>
  );
}
