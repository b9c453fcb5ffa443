// The ways to get a board: a picture or a file, text, or a deal.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Grid, OpenedBoard, Problem, RuleChoices } from "../bindings/dropsolve";
import { FileButton, NumberField, NumberForm, TextField } from "../parts/fields";
import { Notes, ProblemNote } from "../parts/Notes";
import { bytesOf, randomSeed, useIncoming } from "../parts/transfer";
import { desk } from "../worker/client";
import { asProblem } from "../worker/protocol";
import { blankGrid, LONGEST } from "./grid";
import { Shot } from "./Shot";
import { unplayed } from "./setup";

type Panel = "picture" | "text" | "deal";

interface Picture {
  file: File;
  size: string;
  crop: string;
}

interface Props {
  isShown: boolean;
  /** Those that the player chose, which a board from a real game is read under. The game may be blank. */
  ownRules: RuleChoices;
  /** A dealt board keeps these. */
  shownRules: RuleChoices;
  onOpened: (opened: OpenedBoard) => void;
  onBlank: (board: { rules: RuleChoices; grid: Grid }) => void;
}

export function Sources(props: Props): JSX.Element {
  const { isShown, ownRules, shownRules } = props;
  // A board that takes a while to read goes to the page as it is by then.
  const latest = useRef({ props, turn: 0 });
  latest.current.props = props;
  const [panel, setPanel] = useState<Panel>();
  const [text, setText] = useState("");
  const [picture, setPicture] = useState<Picture>();
  const [opened, setOpened] = useState<OpenedBoard>();
  const [isReading, setReading] = useState(false);
  const [problem, setProblem] = useState<Problem>();

  /** The board in play stays unless a new one can be had. */
  const take = async (opening: Promise<OpenedBoard>): Promise<void> => {
    const turn = ++latest.current.turn;
    setReading(true);
    const [next] = await Promise.allSettled([opening]);
    if (turn !== latest.current.turn) {
      return;
    }
    setReading(false);
    setOpened(next.status === "fulfilled" ? next.value : undefined);
    setProblem(next.status === "rejected" ? asProblem(next.reason) : undefined);
    if (next.status === "fulfilled") {
      latest.current.props.onOpened(next.value);
    }
  };
  const read = async (file: Blob, size = "", crop = ""): Promise<OpenedBoard> =>
    desk.call("openBoard", await bytesOf(file), ownRules, size, crop);
  const readPicture = (next: Picture): void => {
    setPicture(next);
    setPanel("picture");
    take(read(next.file, next.size, next.crop));
  };
  const readText = (next: string): void => {
    setText(next);
    setPanel("text");
    take(read(new Blob([next])));
  };
  const readFile = (file: File): void => {
    if (file.type.startsWith("image/")) {
      readPicture({ file, size: "", crop: "" });
    } else {
      setPanel(undefined);
      take(read(file));
    }
  };
  const deal = async (rows: number, columns: number, colours: number): Promise<OpenedBoard> => {
    const grid = await desk.call("dealBoard", randomSeed(), rows, columns, colours);
    return { setup: unplayed(shownRules, grid), notes: [], area: null, doubt: null };
  };
  const make = (numberIn: (name: string) => number, button: string): void => {
    if (button === "blank") {
      props.onBlank({ rules: ownRules, grid: blankGrid(numberIn("rows"), numberIn("columns")) });
    } else {
      take(deal(numberIn("rows"), numberIn("columns"), numberIn("colours")));
    }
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
        {toggle("deal", "New")}
      </div>
      {!panel && <p class="hint">Or drop or paste a picture, text or a record.</p>}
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
        <NumberForm onSubmit={make}>
          <NumberField label="Rows" name="rows" start={10} most={LONGEST} />
          <NumberField label="Columns" name="columns" start={12} most={LONGEST} />
          <NumberField label="Colours" name="colours" start={4} most={10} />
          <button type="submit">Deal</button>
          <button type="submit" name="blank">
            Blank board
          </button>
        </NumberForm>
      )}
      <ProblemNote problem={problem} />
      {isReading && panel === "picture" && <Notes notes={["Reading the picture…"]} />}
      {opened?.setup.rules === shownRules && <Notes notes={opened.notes} />}
      {panel === "picture" && picture && (
        <details open={!opened || opened.doubt != null || picture.size + picture.crop !== ""}>
          <summary>The picture</summary>
          <Shot
            file={picture.file}
            area={opened?.area ?? null}
            onCrop={(crop) => readPicture({ ...picture, crop })}
          />
          <div class="pairs">
            <TextField
              label="Rows x columns"
              value={picture.size}
              placeholder="10x15"
              onChange={(size) => setPicture({ ...picture, size })}
            />
            <TextField
              label="Crop, in pixels"
              value={picture.crop}
              placeholder="600x400+20+80"
              onChange={(crop) => setPicture({ ...picture, crop })}
            />
          </div>
          <button type="button" onClick={() => readPicture(picture)}>
            Read it again
          </button>
        </details>
      )}
    </>
  );
}
