import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Fields, movesText, type PageProps, parseMoves } from "../address";
import type { BoardSetup, Cell, Group, OpenedBoard, RuleChoices } from "../bindings/dropsolve";
import { save } from "../parts/transfer";
import { desk } from "../worker/client";
import { Editor } from "./Editor";
import { MoveList } from "./MoveList";
import { Player } from "./Player";
import { RulesForm } from "./RulesForm";
import { Sources } from "./Sources";
import { fieldsOf, isSameCell, painted, setupIn } from "./setup";
import { BoardController, type BoardState } from "./state";

/** What a first visit shows. It is proven in a moment. */
const EXAMPLE: Fields = { rows: "20332023-23301120-01123320-01020033-32211013-32003112" };

export function BoardPage({ arrival, isShown, remember }: PageProps): JSX.Element | null {
  const [, setState] = useState<BoardState>();
  const [controller] = useState(() => new BoardController(setState));
  const [isEditing, setEditing] = useState(false);
  const [doubt, setDoubt] = useState<[string, Cell[]]>();
  const [listed, setListed] = useState<Group>();
  const isNewBoard = useRef(false);
  const stage = useRef<HTMLElement>(null);
  const { setup, view, colours, problem, generation, isSearching } = controller.state;

  const show = (next: BoardSetup, nextDoubt?: [string, Cell[]], plan?: Cell[]): void => {
    setDoubt(nextDoubt);
    setEditing(nextDoubt !== undefined);
    controller.load(next, nextDoubt === undefined, plan);
  };

  useEffect(
    () => show(setupIn({ ...EXAMPLE, ...arrival }), undefined, parseMoves(arrival.plan)),
    [arrival],
  );

  // No later search need find the same plan, and a phone may reload the page while its owner is in the game.
  const keptPlan = view && !isSearching && !view.outlook?.isProven ? movesText(view.plan) : "";
  // A guess stays out of the address, where it would pass for a board that had been checked.
  useEffect(() => {
    if (setup && !doubt) {
      remember({ ...fieldsOf(setup), plan: keptPlan }, isNewBoard.current);
      isNewBoard.current = false;
    }
  }, [setup, doubt, keptPlan]);

  // On a phone, the cells to check are far below the picture.
  useEffect(() => {
    if (doubt) {
      stage.current?.scrollIntoView({ block: "nearest" });
    }
  }, [doubt?.[0]]);

  if (!setup) {
    return null;
  }

  const open = (opened: OpenedBoard): void => {
    isNewBoard.current = true;
    show(opened.setup, opened.doubt ?? undefined);
  };
  const changeRules = (rules: RuleChoices): void => {
    controller.load({ ...setup, rules, moves: [] }, !isEditing);
  };
  const paint = (cell: Cell, symbol: string): void => {
    setDoubt(doubt && [doubt[0], doubt[1].filter((own) => !isSameCell(own, cell))]);
    setEditing(true);
    controller.load({ ...setup, grid: painted(setup.grid, cell, symbol), moves: [] }, false);
  };
  const edit = (): void => {
    controller.stop();
    setEditing(true);
    stage.current?.scrollIntoView({ block: "nearest" });
  };
  const finishEditing = (): void => {
    setDoubt(undefined);
    setEditing(false);
    controller.search();
  };
  const saveRecord = async (): Promise<void> =>
    save("board.jsonl", [await desk.call("boardRecord")]);
  const isPlaying = view !== undefined && !isEditing;

  return (
    <div class="workbench">
      <section class="card inputs" aria-label="Board and game">
        <Sources isShown={isShown} rules={setup.rules} onOpened={open} />
        <RulesForm rules={setup.rules} onChange={changeRules} />
      </section>
      <section class="card stage" aria-label="Play" ref={stage}>
        {isPlaying && (
          <Player controller={controller} grid={setup.grid} view={view} listed={listed} />
        )}
        {!isPlaying && generation > 0 && (
          <Editor
            grid={setup.grid}
            colours={colours}
            problem={problem}
            doubt={doubt}
            canFinish={view !== undefined}
            onPaint={paint}
            onFinish={finishEditing}
          />
        )}
      </section>
      {isPlaying && (
        <section class="extras" aria-label="More">
          <div class="row">
            <button type="button" onClick={edit}>
              Correct cells
            </button>
            <button type="button" onClick={saveRecord}>
              Save the play
            </button>
          </div>
          <MoveList controller={controller} view={view} onPoint={setListed} />
        </section>
      )}
    </div>
  );
}
