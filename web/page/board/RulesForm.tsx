// The game, and changes to its rules.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RuleChoices } from "../bindings/dropsolve";
import { type Options, SelectField, Settings, TextField } from "../parts/fields";
import { desk } from "../worker/client";
import { changesIn, rulesOfGame } from "./setup";
import { GAMES } from "./words";

const SLIDES: Options = { left: "Left", right: "Right", none: "Not at all" };
const GOALS: Options = {
  score: "Most points",
  "must-clear": "Clear, with most points",
  "fewest-moves": "Fewest moves",
};

interface Props {
  rules: RuleChoices;
  /** `field` is the one that is being typed in. */
  onChange: (rules: RuleChoices, field?: string) => void;
}

export function RulesForm({ rules, onChange }: Props): JSX.Element {
  const [games, setGames] = useState<RuleChoices[]>([]);
  useEffect(() => {
    // If the library can't start, the board says so.
    desk.call("games").then(setGames, () => {});
  }, []);
  const usual = games.find((own) => own.game === rules.game) ?? rulesOfGame(rules.game);
  const untitled = games.filter(({ game }) => !(game in GAMES)).map(({ game }) => [game, game]);
  const unchosen: Options = rules.game === "" ? { "": "Choose one" } : {};

  const text = (name: keyof RuleChoices, label: string): JSX.Element => (
    <TextField
      label={label}
      value={rules[name]}
      placeholder={usual[name]}
      onChange={(value) => onChange({ ...rules, [name]: value }, name)}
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
        options={{ ...unchosen, ...GAMES, ...Object.fromEntries(untitled) }}
        onChange={(game) => onChange(rulesOfGame(game))}
      />
      <Settings title="Rules" changes={changesIn(rules)}>
        {choice("goal", "Goal", GOALS)}
        {choice("slide", "Columns slide", SLIDES)}
        {text("smallest", "Smallest group")}
        {text("order", "Colour order")}
        {text("points", "Points for n bubbles")}
        {text("bonus", "Bonus for clearing")}
        {text("penalty", "Penalty for n left")}
      </Settings>
    </>
  );
}
