// The ways to take a board elsewhere: to the editor, the clipboard or a file.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BoardView } from "../bindings/dropsolve";
import { SoftButton } from "../parts/Transport";
import { save } from "../parts/transfer";
import { desk } from "../worker/client";

interface Props {
  view: BoardView | undefined;
  game: string;
  onEdit: () => void;
}

export function Exports({ view, game, onEdit }: Props): JSX.Element {
  const [copy, setCopy] = useState<{ text: string; isDone: boolean }>();
  const text = view?.text ?? "";
  const copyText = async (): Promise<void> => {
    const [written] = await Promise.allSettled([navigator.clipboard?.writeText(text)]);
    setCopy({ text, isDone: written.status === "fulfilled" && "clipboard" in navigator });
  };
  const saveRecord = async (): Promise<void> =>
    save("board.jsonl", [await desk.call("boardRecord", game)]);

  return (
    <>
      <div class="row">
        <button type="button" onClick={onEdit}>
          Edit the board
        </button>
        <SoftButton isOff={!view} onPress={copyText}>
          Copy as text
        </SoftButton>
        <SoftButton isOff={!view} onPress={saveRecord}>
          Save the play
        </SoftButton>
      </div>
      {copy?.text === text && (
        <label class="field">
          <span role="status">{copy.isDone ? "Copied" : "Select this, and copy it"}</span>
          <textarea readOnly rows={4} wrap="off" value={text} />
        </label>
      )}
    </>
  );
}
