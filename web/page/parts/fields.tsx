import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface FieldProps {
  label: string;
  value: string;
  placeholder?: string;
  onChange: (value: string) => void;
}

/** It reports its text when the person leaves it or presses Enter, and keeps it whatever is drawn meanwhile. */
export function TextField({ label, value, placeholder, onChange }: FieldProps): JSX.Element {
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        value={draft}
        placeholder={placeholder}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

type ValueProps = Pick<FieldProps, "value" | "onChange">;

export function PitField(props: ValueProps): JSX.Element {
  return <TextField label="Pit" placeholder="6x7" {...props} />;
}

export function PieceOrderField(props: ValueProps): JSX.Element {
  return <TextField label="Digits 1 to 7 are" placeholder="IJLOSTZ" {...props} />;
}

/** The label of each option, by its value. */
export type Options = Record<string, string>;

export function SelectField({
  label,
  value,
  options,
  onChange,
}: FieldProps & { options: Options }): JSX.Element {
  const all = Object.hasOwn(options, value) ? options : { ...options, [value]: value };
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {Object.entries(all).map(([own, text]) => (
          <option key={own} value={own}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface NumberProps {
  label: string;
  name: string;
  start: number;
  most: number;
}

/** A whole number from 1, for a form to read by its `name`. */
export function NumberField({ label, name, start, most }: NumberProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="number" name={name} defaultValue={String(start)} min={1} max={most} required />
    </label>
  );
}

interface FormProps {
  onSubmit: (numberIn: (name: string) => number) => void;
  children: ComponentChildren;
}

export function NumberForm({ onSubmit, children }: FormProps): JSX.Element {
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => Number(data.get(name)));
      }}
    >
      {children}
    </form>
  );
}

interface FileProps {
  label: string;
  isMain?: boolean;
  onFile: (file: File) => void;
}

export function FileButton({ label, isMain, onFile }: FileProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = (chooser: HTMLInputElement): void => {
    const file = chooser.files?.[0];
    // So that the same file can be chosen again.
    chooser.value = "";
    if (file) {
      onFile(file);
    }
  };
  return (
    <>
      <button type="button" class={isMain ? "main" : ""} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" hidden onChange={(event) => take(event.currentTarget)} />
    </>
  );
}
