// Undoing a change of case or of settings, which may have cost a player's moves.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

export interface Changes<Setup> {
  /** The setup before the latest change, if that can be taken back. */
  before: Setup | undefined;
  /**
   * Notes a change to `current`, and says whether it is a new one. Those to one `field` in a row, as in
   * typing, count as one.
   */
  note: (current: Setup, field?: string) => boolean;
  forget: () => void;
}

export function useChanges<Setup>(): Changes<Setup> {
  const [before, setBefore] = useState<Setup>();
  const latestField = useRef<string>(undefined);
  return {
    before,
    note: (current, field) => {
      const isNew = field === undefined || field !== latestField.current;
      latestField.current = field;
      if (isNew) {
        setBefore(current);
      }
      return isNew;
    },
    forget: () => {
      latestField.current = undefined;
      setBefore(undefined);
    },
  };
}

interface Props<Setup> {
  changes: Changes<Setup>;
  onRestore: (setup: Setup) => void;
}

export function TakeBack<Setup>({ changes, onRestore }: Props<Setup>): JSX.Element | null {
  const { before } = changes;
  if (!before) {
    return null;
  }
  const restore = (): void => {
    changes.forget();
    onRestore(before);
  };
  return (
    <button type="button" onClick={restore}>
      Take back that change
    </button>
  );
}
