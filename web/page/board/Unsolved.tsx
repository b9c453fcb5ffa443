// A board that has no result: it is loading, its game is not known, or its rules can't be played.

import type { JSX } from "preact";
import type { BoardSetup, ColourName, Problem } from "../bindings/dropsolve";
import { ProblemNote } from "../parts/Notes";
import { Result } from "../parts/Result";
import { Field } from "./Field";
import { GAMES } from "./words";

interface Props {
  setup: BoardSetup;
  colours: ColourName[];
  problem: Problem | undefined;
  onGame: (game: string) => void;
}

export function Unsolved({ setup, colours, problem, onGame }: Props): JSX.Element {
  const board = <Field grid={setup.grid} colours={colours} label="The board" />;
  if (setup.rules.game === "") {
    return (
      <>
        <Result headline="Which game is this?" caption="Each has its own rules" standing="plain" />
        <div class="row games">
          {Object.entries(GAMES).map(([game, title]) => (
            <button key={game} type="button" onClick={() => onGame(game)}>
              {title}
            </button>
          ))}
        </div>
        {board}
      </>
    );
  }
  return (
    <>
      <Result
        headline={problem ? "Not solved" : "…"}
        caption={problem ? "Change the game, its rules or the board" : "One moment"}
        standing="plain"
        isBusy={!problem}
      />
      <ProblemNote problem={problem} />
      {board}
    </>
  );
}
