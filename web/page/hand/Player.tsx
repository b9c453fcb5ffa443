// A hand being played: its result, its pit, and the moves of the next piece.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Aim, Drop, HandView, Rating } from "../bindings/dropsolve";
import { useSingleTaps, useStepKeys } from "../parts/input";
import { Result, type Verdict } from "../parts/Result";
import { Review } from "../parts/Review";
import { PieceIcon, PitSketch } from "../parts/sketches";
import { Transport } from "../parts/Transport";
import { count } from "../parts/words";
import type { Step } from "../worker/calls";
import { desk } from "../worker/client";
import { Pit } from "./Pit";

interface Props {
  view: HandView;
  isShown: boolean;
  hasMoved: boolean;
  hasHints: boolean;
  onHints: (hasHints: boolean) => void;
  onStep: (step: Step<Aim>) => void;
}

export function Player(props: Props): JSX.Element {
  const { view, hasMoved, hasHints, onHints, onStep } = props;
  const isMeant = useSingleTaps();
  useStepKeys(props.isShown, onStep);
  // If the page got shorter, it would scroll, and another button would come under the finger.
  const remarks = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    remarks.current?.style.setProperty("min-height", `${remarks.current.offsetHeight}px`);
  }, [view]);
  const [pointed, setPointed] = useState<number>();
  const piece = view.coming.charAt(0);
  // Without hints, even the order must not give the best move away.
  const drops = hasHints ? view.drops : view.drops.toSorted(byAim);
  const best = hasHints ? drops[0] : undefined;
  const shown = (pointed === undefined ? undefined : drops[pointed]) ?? best;
  const cost = hasHints && view.latestCost ? costWords(view.latestCost) : undefined;
  const placed = view.made.length;

  return (
    <>
      <Result {...standing(view, hasHints)} subject={`Rtetris, ${view.settings}`}>
        <label class="switch">
          <input
            type="checkbox"
            checked={hasHints}
            onChange={(event) => onHints(event.currentTarget.checked)}
          />
          Hints
        </label>
      </Result>
      <div class="table-top">
        <Pit view={view} ghost={shown} hasMoved={hasMoved} />
        <ol class="coming" aria-label="Pieces to come">
          {Array.from(view.coming, (own, index) => (
            <li key={placed + index}>
              <PieceIcon piece={own} />
              {own}
            </li>
          ))}
        </ol>
      </div>
      <p class="advice" aria-live="polite">
        {drops.length > 0 &&
          `Piece ${placed + 1} of ${view.total}. ${best?.words ?? "Choose a move below."}`}
      </p>
      <Transport
        canUndo={placed > 0}
        canRedo={view.canRedo}
        hasBest={drops.length > 0}
        onStep={onStep}
      />
      <div class="remarks" ref={remarks}>
        <ol class="thumbnails" aria-label="Legal moves">
          {drops.map((drop, rank) => (
            // By rank, so that the keyboard stays in the list from move to move.
            <li key={rank}>
              <button
                type="button"
                aria-label={
                  hasHints && drop.cost
                    ? `${drop.words} (${costLabel(drop.cost, view)})`
                    : drop.words
                }
                onClick={(click) => isMeant(click) && onStep(drop.aim)}
                onPointerEnter={({ pointerType }) => pointerType === "mouse" && setPointed(rank)}
                onPointerLeave={() => setPointed(undefined)}
                onFocus={({ currentTarget }) =>
                  currentTarget.matches(":focus-visible") && setPointed(rank)
                }
                onBlur={() => setPointed(undefined)}
              >
                <PitSketch sketch={drop.sketch} piece={piece} height={view.height} />
                {hasHints && drop.cost && <b>{costLabel(drop.cost, view)}</b>}
              </button>
            </li>
          ))}
        </ol>
        {cost && (
          <p class="cost" role="status">
            {cost}
          </p>
        )}
        <Review
          made={view.made}
          isOver={view.drops.length === 0}
          canRedo={view.canRedo}
          ask={() => desk.call("reviewHand")}
          onGoTo={(made) => onStep({ made })}
        />
      </div>
    </>
  );
}

function standing(view: HandView, hasHints: boolean): Verdict {
  const lines = view.outlook?.amount ?? null;
  const soFar = count(view.lines, "line");
  if (view.drops.length === 0 && view.coming) {
    return {
      headline: "Lost",
      caption: `${view.coming.charAt(0)} can’t be placed`,
      standing: "plain",
    };
  }
  if (view.drops.length === 0) {
    return { headline: soFar, caption: "Won: every piece is placed", standing: "plain" };
  }
  if (!hasHints) {
    return { headline: soFar, caption: "Removed so far", standing: "plain" };
  }
  if (lines === null) {
    const caption = `Proven: lost at piece ${view.reach + 1} (${view.fatal}) at best`;
    return { headline: "Can’t be won", caption, standing: "proven" };
  }
  const caption = view.lines === 0 ? "Proven best" : `Proven best, ${view.lines} so far`;
  return { headline: `Wins, ${count(lines, "line")}`, caption, standing: "proven" };
}

function byAim(one: Drop, other: Drop): number {
  return one.aim[0] - other.aim[0] || one.aim[1] - other.aim[1];
}

function costLabel({ amount }: Rating, view: HandView): string {
  if (amount == null || view.outlook?.amount == null) {
    return "loses";
  }
  return amount === 0 ? "best" : `−${amount}`;
}

function costWords({ amount }: Rating): string | undefined {
  if (amount == null) {
    return "That move gave up the win.";
  }
  return amount > 0 ? `That move cost ${count(amount, "line")}.` : undefined;
}
