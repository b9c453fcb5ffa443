// The keyboard and taps, as both games take them.

import { useEffect, useRef } from "preact/hooks";
import type { Step } from "../worker/calls";

const KEYS: Record<string, Step<never>> = { n: "best", u: "undo", r: "redo" };
/** A second tap this soon was aimed at what the first has changed. */
const DOUBLE_TAP_MS = 400;

/** While a page `isShown`, N, U and R work anywhere on it but in a field. */
export function useStepKeys(isShown: boolean, onStep: (step: Step<never>) => void): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const step = KEYS[event.key.toLowerCase()];
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (isShown && step && !isShortcut && !isInField(event)) {
        event.preventDefault();
        onStep(step);
      }
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

export function isInField({ target }: Event): boolean {
  const fields = "textarea, select, input:not([type=checkbox], [type=radio])";
  return target instanceof Element && target.matches(fields);
}

/** Tells whether a click is meant, or is the second half of a double tap. */
export function useSingleTaps(): (event: MouseEvent) => boolean {
  const latest = useRef(Number.NEGATIVE_INFINITY);
  return (event) => {
    const isByKey = event.detail === 0;
    if (!isByKey && event.timeStamp - latest.current < DOUBLE_TAP_MS) {
      return false;
    }
    latest.current = event.timeStamp;
    return true;
  };
}

/** When the control that has the keyboard goes, the board or the stage that is shown gets it. */
export function keepFocus(root: HTMLElement): void {
  let latest: Element | null = null;
  root.addEventListener("focusin", () => {
    latest = document.activeElement;
  });
  const restore = (): void => {
    const isGone = latest !== null && (!latest.isConnected || latest.closest("[hidden]") !== null);
    if (isGone && [document.body, latest].includes(document.activeElement)) {
      const stage = root.querySelector<HTMLElement>("main > :not([hidden]) .stage");
      (stage?.querySelector<HTMLElement>(".field-of-play") ?? stage)?.focus({
        preventScroll: true,
      });
    }
  };
  const changes = { childList: true, subtree: true, attributeFilter: ["hidden"] };
  new MutationObserver(restore).observe(root, changes);
}
