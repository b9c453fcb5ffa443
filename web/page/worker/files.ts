// Reading a file in a worker, where it is fine to wait.

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Just past the most that the library takes as one picture or one case, so that it refuses more. */
const MOST_BYTES = 129 << 20;

export function bytesOf(file: Blob): Uint8Array {
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(0, MOST_BYTES)));
}
