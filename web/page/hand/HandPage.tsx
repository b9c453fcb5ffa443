import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Fields, movesText, type PageProps, parseMoves } from "../address";
import type { Aim, HandSetup, HandView, Problem } from "../bindings/dropsolve";
import { FileButton } from "../parts/fields";
import { Keys } from "../parts/Keys";
import { useRemembered } from "../parts/memory";
import { Notes, ProblemNote } from "../parts/Notes";
import { Result } from "../parts/Result";
import { TakeBack, useChanges } from "../parts/TakeBack";
import { SoftButton } from "../parts/Transport";
import { bytesOf, randomSeed, save, useIncoming } from "../parts/transfer";
import type { Step } from "../worker/calls";
import { desk } from "../worker/client";
import { asProblem } from "../worker/protocol";
import { HandForm } from "./HandForm";
import { Player } from "./Player";

const EXAMPLE = "JOSLIILTTOZJ";

/** A setup, and what it comes to. It has neither a view nor a problem while that is worked out. */
interface HandState {
  setup: HandSetup;
  view?: HandView;
  problem?: Problem;
  notes: string[];
  /** Whether the latest change was a move, which is animated. */
  hasMoved?: boolean;
}

function setupIn({ hand = EXAMPLE, pieces = "", pit = "", start = "", moves }: Fields): HandSetup {
  return { hand, pieces, pit, start, moves: parseMoves(moves), later: [] };
}

export function HandPage({ arrival, isShown, remember }: PageProps): JSX.Element {
  const [state, setState] = useState<HandState>({ setup: setupIn(arrival), notes: [] });
  const [refusal, setRefusal] = useState<Problem>();
  const [hints, setHints] = useRemembered("hints");
  const changes = useChanges<HandSetup>();
  const isNewCase = useRef(false);
  /** Counts the hands, so that the answer for an earlier one is dropped. */
  const epoch = useRef(0);
  const { setup, view, problem, notes } = state;
  const isBlank = setup.hand.trim() === "";
  const refuse = (thrown: unknown): void => setRefusal(asProblem(thrown));

  const load = async (next: HandSetup, notes: string[] = []): Promise<void> => {
    const own = ++epoch.current;
    setState({ setup: next, notes });
    setRefusal(undefined);
    if (next.hand.trim() === "") {
      return;
    }
    const [started] = await Promise.allSettled([desk.call("startHand", next)]);
    if (own === epoch.current && started.status === "fulfilled") {
      const view = started.value;
      setState({ setup: { ...next, moves: view.made }, view, notes: [...notes, ...view.notes] });
    } else if (own === epoch.current && started.status === "rejected") {
      setState({ setup: next, problem: asProblem(started.reason), notes });
    }
  };
  const replace = (next: HandSetup, field?: string, notes?: string[]): void => {
    isNewCase.current = changes.note(setup, field) || isNewCase.current;
    load(next, notes);
  };
  /** The moves stay, as far as they are still legal. */
  const change = (part: Partial<HandSetup>): void =>
    replace({ ...setup, ...part, later: [] }, Object.keys(part).join());
  const start = (hand: string): void => replace({ ...setup, hand, moves: [], later: [] });
  const deal = (length: number): void => {
    desk.call("dealHand", randomSeed(), length, setup).then(start, refuse);
  };
  const open = (file: Blob): void => {
    bytesOf(file)
      .then((bytes) => desk.call("openHand", bytes, setup))
      .then((opened) => replace(opened.setup, undefined, opened.notes), refuse);
  };
  const step = async (step: Step<Aim>): Promise<void> => {
    const own = epoch.current;
    changes.forget();
    // A move that was pressed twice may have stopped being legal, which is no news.
    const next = await desk.call("stepHand", step).catch(() => undefined);
    if (next && own === epoch.current) {
      const hasMoved = Array.isArray(step) || step === "best" || step === "redo";
      setState({ setup: { ...setup, moves: next.made, later: [] }, view: next, notes, hasMoved });
    }
  };
  const saveRecord = async (): Promise<void> => save("hand.jsonl", [await desk.call("handRecord")]);

  useIncoming(isShown, { file: open, text: (text) => open(new Blob([text])) });
  useEffect(() => {
    changes.forget();
    load(setupIn(arrival));
  }, [arrival]);
  useEffect(() => {
    const { hand, pieces, pit, start, moves } = setup;
    remember({ hand, pieces, pit, start, moves: movesText(moves) }, isNewCase.current);
    isNewCase.current = false;
  }, [setup]);

  return (
    <div class="workbench">
      <section class="card inputs" aria-label="Hand">
        <HandForm setup={setup} onChange={change} onClear={() => start("")} onDeal={deal} />
        <ProblemNote problem={refusal} />
      </section>
      <section class="card stage" aria-label="Play" tabIndex={-1}>
        {view && (
          <Player
            view={view}
            isShown={isShown}
            hasMoved={state.hasMoved ?? false}
            hasHints={hints !== "off"}
            onHints={(hasHints) => setHints(hasHints ? "" : "off")}
            onStep={step}
          />
        )}
        {!view && (isBlank || problem) && (
          <Result
            headline={problem ? "Not solved" : "No hand yet"}
            caption="Place every piece without leaving a gap, for the most lines"
            standing="plain"
          />
        )}
        {!view && !isBlank && !problem && (
          <Result headline="One moment" caption="Working out the moves" standing="plain" isBusy />
        )}
        <ProblemNote problem={problem} />
        <Notes notes={notes} />
      </section>
      <section class="extras" aria-label="More">
        <TakeBack changes={changes} onRestore={load} />
        <div class="row">
          <FileButton label="Open a play" onFile={open} />
          <SoftButton isOff={!view} onPress={saveRecord}>
            Save the play
          </SoftButton>
        </div>
        <Keys />
      </section>
    </div>
  );
}
