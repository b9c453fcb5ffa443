// The ways to get a board: a picture or a file, text, or a deal.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { OpenedBoard, Problem, RuleChoices } from "../bindings/dropsolve";
import { FileButton, NumberField, NumberForm, TextField } from "../parts/fields";
import { Notes, ProblemNote } from "../parts/Notes";
import { randomSeed, useIncoming } from "../parts/transfer";
import { desk } from "../worker/client";
import { asProblem } from "../worker/protocol";
import { Shot } from "./Shot";

type Panel = "picture" | "text" | "deal";

interface Picture {
  file: File;
  size: string;
  crop: string;
}

interface Props {
  isShown: boolean;
  rules: RuleChoices;
  onOpened: (opened: OpenedBoard) => void;
}

export function Sources({ isShown, rules, onOpened }: Props): JSX.Element {
  const [panel, setPanel] = useState<Panel>();
  const [text, setText] = useState("");
  const [picture, setPicture] = useState<Picture>();
  const [opened, setOpened] = useState<OpenedBoard>();
  const [isReading, setReading] = useState(false);
  const [problem, setProblem] = useState<Problem>();

  /** The board in play stays unless a new one can be had. */
  const take = async (opening: Promise<OpenedBoard>): Promise<void> => {
    setReading(true);
    try {
      const next = await opening;
      setOpened(next);
      setProblem(undefined);
      onOpened(next);
    } catch (thrown) {
      setOpened(undefined);
      setProblem(asProblem(thrown));
    }
    setReading(false);
  };
  const readPicture = (next: Picture): void => {
    setPicture(next);
    setPanel("picture");
    take(desk.call("openBoard", next.file, rules, next.size, next.crop));
  };
  const readText = (next: string): void => {
    setText(next);
    setPanel("text");
    take(desk.call("openBoard", new Blob([next]), rules, "", ""));
  };
  const readFile = (file: File): void => {
    if (file.type.startsWith("image/")) {
      readPicture({ file, size: "", crop: "" });
    } else {
      setPanel(undefined);
      take(desk.call("openBoard", file, rules, "", ""));
    }
  };
  const deal = async (numberIn: (name: string) => number): Promise<OpenedBoard> => {
    const grid = await desk.call(
      "dealBoard",
      randomSeed(),
      numberIn("rows"),
      numberIn("columns"),
      numberIn("colours"),
    );
    return { setup: { rules, grid, moves: [] }, notes: [], area: null, doubt: null };
  };
  useIncoming(isShown, { file: readFile, text: readText });

  const toggle = (own: Panel, label: string): JSX.Element => (
    <button
      type="button"
      aria-expanded={panel === own}
      onClick={() => setPanel(panel === own ? undefined : own)}
    >
      {label}
    </button>
  );

  return (
    <>
      <div class="row">
        <FileButton isMain label="Open screenshot" onFile={readFile} />
        {toggle("text", "Text")}
        {toggle("deal", "Deal")}
      </div>
      {!panel && (
        <p class="hint">A saved board or record opens too. Or drop or paste one anywhere.</p>
      )}
      {panel === "text" && (
        <>
          <label class="field">
            <span>Rows of letters, digits or emoji, a list, or a game ID</span>
            <textarea
              rows={6}
              value={text}
              placeholder={"RGBB\nGGRB\nRRGB"}
              spellcheck={false}
              autocapitalize="off"
              wrap="off"
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </label>
          <button type="button" onClick={() => readText(text)}>
            Read the board
          </button>
        </>
      )}
      {panel === "deal" && (
        <NumberForm onSubmit={(numberIn) => take(deal(numberIn))}>
          <NumberField label="Rows" name="rows" start={10} most={32} />
          <NumberField label="Columns" name="columns" start={12} most={32} />
          <NumberField label="Colours" name="colours" start={4} most={10} />
          <button type="submit">New board</button>
        </NumberForm>
      )}
      <ProblemNote problem={problem} />
      {isReading && panel === "picture" && <Notes notes={["Reading the picture…"]} />}
      {opened?.setup.rules === rules && <Notes notes={opened.notes} />}
      {panel === "picture" && picture && (
        <details open={!opened || opened.doubt != null}>
          <summary>The picture</summary>
          <Shot file={picture.file} area={opened?.area ?? null} />
          <div class="pairs">
            <TextField
              label="Rows x columns"
              value={picture.size}
              placeholder="10x15"
              onChange={(size) => readPicture({ ...picture, size })}
            />
            <TextField
              label="Crop, in pixels"
              value={picture.crop}
              placeholder="600x400+20+80"
              onChange={(crop) => readPicture({ ...picture, crop })}
            />
          </div>
        </details>
      )}
    </>
  );
}
