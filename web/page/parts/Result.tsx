import type { ComponentChildren, JSX } from "preact";

export interface Verdict {
  headline: string;
  caption: string;
  standing: "proven" | "unproven" | "plain";
}

interface Props extends Verdict {
  isBusy?: boolean;
  /** A button to go beside it. */
  children?: ComponentChildren;
}

/** What a play comes to, and how sure that is. */
export function Result({ headline, caption, standing, isBusy, children }: Props): JSX.Element {
  return (
    <div class="result">
      <div role="status" aria-busy={isBusy}>
        <p class="headline">{headline}</p>
        <p class={`caption ${standing}`}>
          {isBusy && <span class="spinner" aria-hidden="true" />}
          {caption}
        </p>
      </div>
      {children}
    </div>
  );
}
