// The address holds a page and its case after the `#`, which a browser never sends anywhere.

export const PAGES = ["board", "hand", "table", "contest"] as const;
export type PageName = (typeof PAGES)[number];
export type Fields = Record<string, string>;

/** What each page is given. */
export interface PageProps {
  /** The fields of the address. It is a new object whenever the person goes to another. */
  arrival: Fields;
  isShown: boolean;
  /** Puts the page's case in the address. Back leads from a new case to the one before. */
  remember: (fields: Fields, isNew?: boolean) => void;
}

export function parseAddress(hash: string): { page: PageName; fields: Fields } {
  const [name, ...query] = hash.replace(/^#/, "").split("?");
  const page = PAGES.find((page) => page === name) ?? "board";
  return { page, fields: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

export function addressOf(page: PageName, fields: Fields): string {
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  // Commas are safe here, and easier to read.
  const query = new URLSearchParams(given).toString().replaceAll("%2C", ",");
  return query ? `#${page}?${query}` : `#${page}`;
}

const RETRY_MS = 500;
/** An address that the browser has not taken yet. */
let waiting: { link: string; isNew: boolean; over: string } | undefined;

/** Browsers take only so many changes in a few seconds, so the latest is tried until it holds. */
export function setAddress(link: string, isNew: boolean): void {
  const isRetrying = waiting !== undefined;
  waiting = { link, isNew: isNew || (waiting?.isNew ?? false), over: location.hash };
  if (!isRetrying) {
    writeAddress();
  }
}

function writeAddress(): void {
  // If the person has gone elsewhere meanwhile, that stands.
  if (waiting?.over !== location.hash || waiting.link === location.hash) {
    waiting = undefined;
    return;
  }
  try {
    history[waiting.isNew ? "pushState" : "replaceState"](null, "", waiting.link);
  } catch {
    // WebKit and Firefox throw, where Chromium only ignores it.
  }
  if (waiting.over === location.hash) {
    setTimeout(writeAddress, RETRY_MS);
  } else {
    waiting = undefined;
  }
}

/** Moves are pairs of numbers, written as in `3.1-2.4`. */
export function movesText(moves: [number, number][]): string {
  return moves.map((move) => move.join(".")).join("-");
}

/** The moves of `text`, as far as they are well formed. */
export function parseMoves(text = ""): [number, number][] {
  const pairs = text.matchAll(/(\d{1,2})\.(\d{1,2})(?:-|$)/gy);
  return Array.from(pairs, (pair) => [Number(pair[1]), Number(pair[2])]);
}
