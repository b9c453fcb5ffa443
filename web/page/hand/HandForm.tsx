// Typing, tapping in or dealing a hand.

import type { JSX } from "preact";
import type { HandSetup } from "../bindings/dropsolve";
import {
  NumberField,
  NumberForm,
  PieceOrderField,
  PitField,
  Settings,
  TextField,
} from "../parts/fields";
import { PIECES, PieceIcon } from "../parts/sketches";

interface Props {
  setup: HandSetup;
  onChange: (change: Partial<HandSetup>) => void;
  onClear: () => void;
  onDeal: (length: number) => void;
}

export function HandForm({ setup, onChange, onClear, onDeal }: Props): JSX.Element {
  const { hand } = setup;
  // A hand can't mix letters and digits.
  const typed = (piece: string): string => {
    const digit = (setup.pieces.toUpperCase() || PIECES.join("")).indexOf(piece) + 1;
    return /\d/.test(hand) ? String(digit) : piece;
  };
  return (
    <>
      <label class="field">
        <span>Rtetris pieces, in letters or digits</span>
        <textarea
          rows={2}
          value={hand}
          placeholder="JOSLI"
          spellcheck={false}
          autocapitalize="characters"
          onInput={(event) => onChange({ hand: event.currentTarget.value })}
        />
      </label>
      <div class="keys">
        {PIECES.map((piece) => (
          <button
            key={piece}
            type="button"
            aria-label={`Add ${piece}`}
            onClick={() => onChange({ hand: hand + typed(piece) })}
          >
            <PieceIcon piece={piece} />
            {piece}
          </button>
        ))}
      </div>
      <NumberForm onSubmit={(numberIn) => onDeal(numberIn("length"))}>
        <button type="button" onClick={() => onChange({ hand: hand.trimEnd().slice(0, -1) })}>
          Delete
        </button>
        <button type="button" onClick={onClear}>
          Clear
        </button>
        <NumberField label="Length" name="length" start={30} most={100_000} />
        <button type="submit">Deal</button>
      </NumberForm>
      <Settings
        title="Pit and digits"
        changes={[setup.pit, setup.start, setup.pieces].filter(Boolean).length}
      >
        <PitField value={setup.pit} onChange={(pit) => onChange({ pit })} />
        <TextField
          label="Starting heights"
          value={setup.start}
          placeholder="0,0,0,0,0,0"
          onChange={(start) => onChange({ start })}
        />
        <PieceOrderField value={setup.pieces} onChange={(pieces) => onChange({ pieces })} />
      </Settings>
    </>
  );
}
