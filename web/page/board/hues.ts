import type { ColourName, Grid } from "../bindings/dropsolve";

/** The names that the styles have a hue for. The first ten are those of the digits. */
const HUES =
  "red green blue yellow purple cyan indigo lime salmon orange magenta pink brown teal lavender white silver grey slate black".split(
    " ",
  );

/** The colours that the editor offers, each with those that it could be taken for. */
const OFFERED = [
  "red",
  "green",
  "blue",
  "yellow",
  "purple indigo",
  "grey silver slate",
  "orange",
  "cyan",
  "pink salmon",
  "brown",
  "white",
  "black slate",
  "teal",
  "lime",
  "magenta",
  "lavender",
].map((names) => names.split(" "));
const DIGITS = HUES.slice(0, 10);

/** A label for every digit: the board's own colours, and then others that look different. */
export function paletteOf({ rows, labels }: Grid): string[] {
  const own = DIGITS.map((name, digit) => (isUsed(rows, digit) ? labels[digit] || name : ""));
  const shown = own.map((name, digit) => name && hueOf(name, digit));
  const free = OFFERED.filter((alike) => !alike.some((name) => shown.includes(name)));
  const names = free.map(([name]) => name);
  // A digit keeps its own name if it can, as a fixed order goes by the digits.
  const kept = own.map((name, digit) => name || names.find((it) => it === DIGITS[digit]) || "");
  const spare = names.filter((name) => name && !kept.includes(name));
  return kept.map((name) => name || spare.shift() || "");
}

/** The labels of a palette that the rows need. There are none if each digit has its own name. */
export function labelsInUse(rows: string[], palette: string[]): string[] {
  const labels = palette.map((name, digit) => (isUsed(rows, digit) ? name : ""));
  return labels.every((name, digit) => name === "" || name === DIGITS[digit]) ? [] : labels;
}

function isUsed(rows: string[], digit: number): boolean {
  return rows.some((row) => row.includes(String(digit)));
}

function hueOf(name: string | undefined, digit: number): string | undefined {
  return HUES.find((hue) => hue === name) ?? HUES[digit];
}

/** The class of a colour: that of its name, or for a label such as "A", that of its digit. */
export function hueClass(colours: ColourName[], digit: number): string {
  return `hue-${hueOf(colours[digit]?.name, digit)}`;
}

/** What is written on a bubble, so that no one has to tell colours apart. */
export function symbolOf(colours: ColourName[], digit: number): string {
  const colour = colours[digit];
  if (!colour) {
    return String(digit);
  }
  return colour.symbol === colour.name ? colour.symbol : colour.symbol.toUpperCase();
}
