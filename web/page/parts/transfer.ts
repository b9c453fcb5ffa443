// Files and text on their way into the page, and out of it.

import { useEffect, useRef } from "preact/hooks";
import { isInField } from "./input";

/** Just past the most that the library takes as one picture or one case, so that it refuses more. */
const MOST_BYTES = 129 << 20;

/** It is read here, as WebKit lets no worker of a local page read a file. */
export async function bytesOf(file: Blob, most = MOST_BYTES): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, most).arrayBuffer());
}

export function save(name: string, parts: BlobPart[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface Receiver {
  file: (file: File) => void;
  text: (text: string) => void;
}

/** While a page `isShown`, it gets whatever is dropped or pasted, unless that is text for one of its fields. */
export function useIncoming(isShown: boolean, receiver: Receiver): void {
  const latest = useRef(receiver);
  latest.current = receiver;
  useEffect(() => {
    if (!isShown) {
      return;
    }
    const take = (event: Event, data: DataTransfer | null): void => {
      const file = data?.files[0];
      const text = data?.getData("text/plain");
      // A spreadsheet copies its cells both as text and as a picture.
      const isText = text && (!file || text.trim().includes("\n"));
      if (isText && !isInField(event)) {
        event.preventDefault();
        latest.current.text(text);
      } else if (file && !isText) {
        event.preventDefault();
        latest.current.file(file);
      }
    };
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener("paste", (event) => take(event, event.clipboardData), options);
    addEventListener("drop", (event) => take(event, event.dataTransfer), options);
    addEventListener("dragover", (event) => event.preventDefault(), options);
    return () => listening.abort();
  }, [isShown]);
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
