import type { ComponentChildren, JSX } from "preact";

export interface Verdict {
  headline: string;
  caption: string;
  standing: "proven" | "unproven" | "plain";
}

interface Props extends Verdict {
  /** The game and the settings that it is for. */
  subject?: string;
  isBusy?: boolean;
  /** A button to go beside it. */
  children?: ComponentChildren;
}

/** What a play comes to, and how sure that is. */
export function Result(props: Props): JSX.Element {
  const { subject, headline, caption, standing, isBusy, children } = props;
  return (
    <div class="result">
      <div role="status" aria-busy={isBusy}>
        {subject && <p class="hint subject">{subject}</p>}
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
