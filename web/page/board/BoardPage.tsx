import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PageProps } from "../address";
import type { BoardSetup, Grid, Group, OpenedBoard, RuleChoices } from "../bindings/dropsolve";
import { Keys } from "../parts/Keys";
import { useRemembered } from "../parts/memory";
import { TakeBack, useChanges } from "../parts/TakeBack";
import { type Draft, Editor } from "./Editor";
import { Exports } from "./Exports";
import { MoveList } from "./MoveList";
import { Player } from "./Player";
import { RulesForm } from "./RulesForm";
import { Sources } from "./Sources";
import { fieldsOf, rulesOfGame, setupIn, unplayed } from "./setup";
import { BoardController, type BoardState } from "./state";
import { Unsolved } from "./Unsolved";

const KEYS = {
  Arrows: "Choose a cell of the board",
  "Enter or Space": "Break its group, or paint it",
  "A colour’s letter, or Delete": "Set the cell, in the editor",
};

export function BoardPage({ arrival, isShown, remember }: PageProps): JSX.Element | null {
  const [, setState] = useState<BoardState>();
  const [controller] = useState(() => new BoardController(setState));
  /** A board that is being edited or checked. It stays out of the address until it is solved. */
  const [draft, setDraft] = useState<Draft>();
  const [listed, setListed] = useState<Group>();
  /** New boards are of the game that the player chose, and never of one that came with another board. */
  const [ownGame, setOwnGame] = useRemembered("game");
  const [changedRules, setChangedRules] = useState<RuleChoices>();
  const changes = useChanges<BoardSetup>();
  const [boardsOpened, setBoardsOpened] = useState(0);
  const isNewCase = useRef(false);
  const stage = useRef<HTMLElement>(null);
  const { setup, view, colours, problem } = controller.state;

  const load = (next: BoardSetup): void => {
    setDraft(undefined);
    controller.load(next);
  };
  useEffect(() => {
    changes.forget();
    load(setupIn(arrival));
  }, [arrival]);
  useEffect(() => {
    // An effect runs after the paint, and by then another board may have been loaded.
    const latest = controller.state.setup;
    if (latest) {
      remember(fieldsOf(latest), isNewCase.current);
      isNewCase.current = false;
    }
  }, [setup]);
  // A change can be taken back until the player has moved on.
  useEffect(changes.forget, [controller.state.steps]);
  // On a phone, a board that has just been opened is below the fold.
  useEffect(() => {
    if (boardsOpened > 0) {
      stage.current?.scrollIntoView({ block: "nearest" });
    }
  }, [boardsOpened]);

  if (!setup) {
    return null;
  }

  const showStage = (): void => setBoardsOpened(boardsOpened + 1);
  const change = (next: BoardSetup, field?: string): void => {
    isNewCase.current = changes.note(setup, field) || isNewCase.current;
    load(next);
  };
  const changeRules = (rules: RuleChoices, field?: string): void => {
    setOwnGame(rules.game);
    setChangedRules(rules);
    if (draft) {
      setDraft({ ...draft, rules });
    } else {
      change({ ...unplayed(rules, setup.grid), moves: setup.moves }, field);
    }
  };
  const edit = (next: Omit<Draft, "key">): void => {
    setDraft({ ...next, key: (draft?.key ?? 0) + 1 });
    showStage();
  };
  const open = ({ setup: next, doubt }: OpenedBoard): void => {
    if (doubt) {
      edit({ rules: next.rules, grid: next.grid, doubt });
    } else {
      change(next);
      showStage();
    }
  };
  const finishEditing = (rules: RuleChoices, grid: Grid): void => {
    const isSame = String(grid.rows) === String(setup.grid.rows) && rules === setup.rules;
    if (isSame && !draft?.doubt) {
      setDraft(undefined);
    } else {
      change(unplayed(rules, grid));
    }
  };
  const editOwn = (): void => edit({ rules: setup.rules, grid: setup.grid });

  return (
    <div class="workbench">
      <section class="card inputs" aria-label="New board">
        <Sources
          isShown={isShown}
          ownRules={changedRules ?? rulesOfGame(ownGame)}
          shownRules={setup.rules}
          onOpened={open}
          onBlank={edit}
        />
      </section>
      <section class="card stage" aria-label="Play" tabIndex={-1} ref={stage}>
        {draft && (
          <Editor
            key={draft.key}
            draft={draft}
            onFinish={(grid) => finishEditing(draft.rules, grid)}
            onCancel={() => setDraft(undefined)}
          />
        )}
        {!draft && view && (
          <Player
            controller={controller}
            setup={setup}
            view={view}
            listed={listed}
            isShown={isShown}
          />
        )}
        {!draft && !view && (
          <Unsolved
            setup={setup}
            colours={colours}
            problem={problem}
            onGame={(game) => changeRules(rulesOfGame(game))}
          />
        )}
      </section>
      <section class="extras" aria-label="Game and more">
        <div class="card settings">
          <RulesForm rules={draft?.rules ?? setup.rules} onChange={changeRules} />
        </div>
        {!draft && (
          <>
            <TakeBack changes={changes} onRestore={load} />
            <Exports view={view} game={setup.rules.game} onEdit={editOwn} />
            <MoveList controller={controller} onPoint={setListed} />
          </>
        )}
        <Keys more={KEYS} />
      </section>
    </div>
  );
}
