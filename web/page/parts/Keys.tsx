import type { JSX } from "preact";

const STEPS = { N: "Next move", U: "Undo", R: "Redo" };

/** What each key does. `more` has those of one game. */
export function Keys({ more }: { more?: Record<string, string> }): JSX.Element {
  return (
    <details class="card">
      <summary>Keys</summary>
      <dl class="key-list">
        {Object.entries({ ...STEPS, ...more }).map(([key, use]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>{use}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
