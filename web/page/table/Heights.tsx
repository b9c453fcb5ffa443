import type { JSX } from "preact";

export const PIT_WIDTH = 6;
export const PIT_HEIGHT = 7;

const STEPS: Record<string, number> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  Home: -PIT_HEIGHT,
  End: PIT_HEIGHT,
};

interface Props {
  heights: number[];
  onChange: (heights: number[]) => void;
}

/** A pit whose columns are sliders. Pressing a column's top block takes it away. */
export function Heights({ heights, onChange }: Props): JSX.Element {
  const set = (x: number, height: number): void =>
    onChange(heights.with(x, Math.max(0, Math.min(height, PIT_HEIGHT))));

  const press = (event: MouseEvent, x: number): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const pressed = Math.ceil(((box.bottom - event.clientY) / box.height) * PIT_HEIGHT);
    set(x, pressed === heights[x] ? pressed - 1 : pressed);
  };
  const onKeyDown = (event: KeyboardEvent, x: number, height: number): void => {
    const step = /^\d$/.test(event.key) ? Number(event.key) - height : STEPS[event.key];
    if (step !== undefined) {
      event.preventDefault();
      set(x, height + step);
    }
  };

  return (
    <div class="pit-frame" style={{ "--rows": PIT_HEIGHT, "--columns": PIT_WIDTH }}>
      <div class="pit sliders">
        {heights.map((height, x) => (
          <div
            key={x}
            role="slider"
            tabIndex={0}
            aria-label={`Height of column ${x + 1}`}
            aria-orientation="vertical"
            aria-valuemin={0}
            aria-valuemax={PIT_HEIGHT}
            aria-valuenow={height}
            style={{ "--height": height }}
            onClick={(event) => press(event, x)}
            onKeyDown={(event) => onKeyDown(event, x, height)}
          />
        ))}
      </div>
    </div>
  );
}
