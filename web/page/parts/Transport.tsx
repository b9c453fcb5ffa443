import type { ComponentChildren, JSX } from "preact";
import type { Step } from "../worker/calls";

interface ButtonProps {
  isOff: boolean;
  isMain?: boolean;
  onPress: () => void;
  children: ComponentChildren;
}

/** A button that keeps the keyboard's focus when it goes off, as a disabled one would not. */
export function SoftButton({ isOff, isMain, onPress, children }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={isMain ? "main" : ""}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onPress}
    >
      {children}
    </button>
  );
}

interface Props {
  canUndo: boolean;
  canRedo: boolean;
  hasBest: boolean;
  onStep: (step: Step<never>) => void;
}

/** The buttons that go through a play. */
export function Transport({ canUndo, canRedo, hasBest, onStep }: Props): JSX.Element {
  return (
    <div class="transport">
      <SoftButton isOff={!canUndo} onPress={() => onStep("restart")}>
        Restart
      </SoftButton>
      <SoftButton isOff={!canUndo} onPress={() => onStep("undo")}>
        Undo
      </SoftButton>
      <SoftButton isOff={!canRedo} onPress={() => onStep("redo")}>
        Redo
      </SoftButton>
      <SoftButton isMain isOff={!hasBest} onPress={() => onStep("best")}>
        Next move
      </SoftButton>
    </div>
  );
}
