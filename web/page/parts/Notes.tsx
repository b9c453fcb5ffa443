import type { JSX } from "preact";
import type { Problem } from "../bindings/dropsolve";
import { sentence } from "./words";

/** The library's message about some input, to go beside that input. */
export function ProblemNote({ problem }: { problem: Problem | undefined }): JSX.Element | null {
  if (!problem) {
    return null;
  }
  const { message, excerpt, help } = problem;
  return (
    <div class="problem" role="alert">
      <p>{sentence(message)}</p>
      {excerpt && (
        <pre>
          {excerpt[0]}
          <mark>{excerpt[1] || " "}</mark>
          {excerpt[2]}
        </pre>
      )}
      {help && <p class="help">{sentence(help)}</p>}
    </div>
  );
}

export function Notes({ notes }: { notes: string[] }): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <p class="hint" key={note}>
          {sentence(note)}
        </p>
      ))}
    </>
  );
}
