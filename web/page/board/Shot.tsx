import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

type Point = [number, number];
/** Left, top, width and height, in the picture's pixels. */
type Box = [number, number, number, number];

/** A shorter drag is a slip of the finger. */
const LEAST_CROP = 16;

interface Props {
  file: File;
  area: Box | null;
  /** It is given the crop as the library reads one. */
  onCrop: (crop: string) => void;
}

/** A screenshot, with a frame round the board that was read from it. Dragging on it crops it. */
export function Shot({ file, area, onCrop }: Props): JSX.Element {
  const [link, setLink] = useState<string>();
  const [size, setSize] = useState<Point>();
  const [drag, setDrag] = useState<[Point, Point]>();
  useEffect(() => {
    const own = URL.createObjectURL(file);
    setLink(own);
    setSize(undefined);
    return () => URL.revokeObjectURL(own);
  }, [file]);

  const start = (event: PointerEvent): void => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setDrag([pixelAt(event), pixelAt(event)]);
  };
  const finish = (event: PointerEvent): void => {
    const [left, top, width, height] = boxOf(drag?.[0] ?? pixelAt(event), pixelAt(event));
    setDrag(undefined);
    if (Math.min(width, height) >= LEAST_CROP) {
      onCrop(`${width}x${height}+${left}+${top}`);
    }
  };
  const frame = drag ? boxOf(...drag) : area;

  return (
    <figure class="shot" hidden={!size}>
      <div>
        <img
          src={link}
          alt="Your screenshot"
          draggable={false}
          onLoad={({ currentTarget }) =>
            setSize([currentTarget.naturalWidth, currentTarget.naturalHeight])
          }
          onPointerDown={start}
          onPointerMove={(event) => drag && setDrag([drag[0], pixelAt(event)])}
          onPointerUp={finish}
          onPointerCancel={() => setDrag(undefined)}
        />
        {size && frame && (
          <svg viewBox={`0 0 ${size[0]} ${size[1]}`} aria-hidden="true">
            <rect x={frame[0]} y={frame[1]} width={frame[2]} height={frame[3]} />
          </svg>
        )}
      </div>
      <figcaption class="hint">{size?.join(" by ")} pixels. Drag across it to crop it.</figcaption>
    </figure>
  );
}

function pixelAt(event: PointerEvent): Point {
  const image = event.currentTarget as HTMLImageElement;
  const box = image.getBoundingClientRect();
  const along = (share: number, pixels: number): number =>
    Math.round(Math.max(0, Math.min(share, 1)) * pixels);
  return [
    along((event.clientX - box.left) / box.width, image.naturalWidth),
    along((event.clientY - box.top) / box.height, image.naturalHeight),
  ];
}

function boxOf([x, y]: Point, [otherX, otherY]: Point): Box {
  return [Math.min(x, otherX), Math.min(y, otherY), Math.abs(x - otherX), Math.abs(y - otherY)];
}
