import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface FieldProps {
  label: string;
  value: string;
  placeholder?: string;
  onChange: (value: string) => void;
}

/** It reports each key, as a touch screen never says when the person has finished. */
export function TextField({ label, value, placeholder, onChange }: FieldProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        value={value}
        placeholder={placeholder}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onInput={(event) => onChange(event.currentTarget.value)}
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

interface SettingsProps {
  title: string;
  /** How many of them are not as usual. */
  changes: number;
  children: ComponentChildren;
}

/** Fields that are folded away, unless one is in force. */
export function Settings({ title, changes, children }: SettingsProps): JSX.Element {
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (details.current && changes > 0) {
      details.current.open = true;
    }
  }, [changes]);
  return (
    <details ref={details}>
      <summary>{changes > 0 ? `${title} (${changes} changed)` : title}</summary>
      <div class="pairs">{children}</div>
    </details>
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
  /** `button` is the name of the one that was pressed. */
  onSubmit: (numberIn: (name: string) => number, button: string) => void;
  children: ComponentChildren;
}

export function NumberForm({ onSubmit, children }: FormProps): JSX.Element {
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => Number(data.get(name)), event.submitter?.getAttribute("name") ?? "");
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
