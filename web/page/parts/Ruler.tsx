import type { JSX } from "preact";

/** The numbers of the rows or the columns, from 1. */
export function Ruler({ way, length }: { way: string; length: number }): JSX.Element {
  const numbers = Array.from({ length }, (_, index) => index + 1);
  return (
    <div class={`ruler ${way}`} aria-hidden="true">
      {numbers.map((number) => (
        <span key={number}>{number}</span>
      ))}
    </div>
  );
}
