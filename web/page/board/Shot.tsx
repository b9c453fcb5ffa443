import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

interface Props {
  file: File;
  /** Left, top, width and height, in the picture's pixels. */
  area: [number, number, number, number] | null;
}

/** A screenshot, with a frame round the board that was read from it. */
export function Shot({ file, area }: Props): JSX.Element {
  const [link, setLink] = useState<string>();
  const [size, setSize] = useState<[number, number]>();
  useEffect(() => {
    const own = URL.createObjectURL(file);
    setLink(own);
    setSize(undefined);
    return () => URL.revokeObjectURL(own);
  }, [file]);

  return (
    <figure class="shot" hidden={!size}>
      <div>
        <img
          src={link}
          alt="Your screenshot"
          onLoad={({ currentTarget }) =>
            setSize([currentTarget.naturalWidth, currentTarget.naturalHeight])
          }
        />
        {size && area && (
          <svg viewBox={`0 0 ${size[0]} ${size[1]}`} aria-hidden="true">
            <rect x={area[0]} y={area[1]} width={area[2]} height={area[3]} />
          </svg>
        )}
      </div>
      <figcaption class="hint">{size?.join(" by ")} pixels</figcaption>
    </figure>
  );
}
