// The game, and changes to its rules.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Problem, RuleChoices } from "../bindings/dropsolve";
import { type Options, SelectField, TextField } from "../parts/fields";
import { ProblemNote } from "../parts/Notes";
import { desk } from "../worker/client";
import { asProblem } from "../worker/protocol";
import { rulesOfGame } from "./setup";
import { GAMES } from "./words";

const SLIDES: Options = { left: "Left", right: "Right", none: "Not at all" };
const GOALS: Options = {
  score: "Most points",
  "must-clear": "Clear, with most points",
  "fewest-moves": "Fewest moves",
};

interface Props {
  rules: RuleChoices;
  onChange: (rules: RuleChoices) => void;
}

export function RulesForm({ rules: inForce, onChange: onValid }: Props): JSX.Element {
  const [refused, setRefused] = useState<{ rules: RuleChoices; problem: Problem }>();
  const rules = refused?.rules ?? inForce;
  useEffect(() => setRefused(undefined), [inForce]);
  const onChange = (next: RuleChoices): void => {
    desk.call("checkRules", next).then(
      () => onValid(next),
      (thrown) => setRefused({ rules: next, problem: asProblem(thrown) }),
    );
  };

  const [games, setGames] = useState<RuleChoices[]>([]);
  useEffect(() => {
    // If the library can't start, the board says so.
    desk.call("games").then(setGames, () => {});
  }, []);
  const usual = games.find((own) => own.game === rules.game) ?? rulesOfGame(rules.game);
  const untitled = games.filter(({ game }) => !(game in GAMES)).map(({ game }) => [game, game]);
  const changes = Object.values(rules).filter(Boolean).length - 1;

  const text = (name: keyof RuleChoices, label: string): JSX.Element => (
    <TextField
      label={label}
      value={rules[name]}
      placeholder={usual[name]}
      onChange={(value) => onChange({ ...rules, [name]: value })}
    />
  );
  const choice = (name: keyof RuleChoices, label: string, options: Options): JSX.Element => (
    <SelectField
      label={label}
      value={rules[name] || usual[name]}
      options={options}
      onChange={(value) => onChange({ ...rules, [name]: value === usual[name] ? "" : value })}
    />
  );

  return (
    <>
      <SelectField
        label="Game"
        value={rules.game}
        options={{ ...GAMES, ...Object.fromEntries(untitled) }}
        onChange={(game) => onChange(rulesOfGame(game))}
      />
      <details>
        <summary>{changes > 0 ? `Rules (${changes} changed)` : "Rules"}</summary>
        <div class="pairs">
          {choice("goal", "Goal", GOALS)}
          {choice("slide", "Columns slide", SLIDES)}
          {text("smallest", "Smallest group")}
          {text("order", "Colour order")}
          {text("points", "Points for n bubbles")}
          {text("bonus", "Bonus for clearing")}
          {text("penalty", "Penalty for n left")}
        </div>
      </details>
      <ProblemNote problem={refused?.problem} />
    </>
  );
}
