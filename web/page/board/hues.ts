import type { ColourName } from "../bindings/dropsolve";

/** The names that the styles have a hue for. The first ten are those of the digits. */
const HUES =
  "red green blue yellow purple cyan indigo lime salmon orange magenta pink brown teal lavender white silver grey slate black".split(
    " ",
  );

/** The class of a colour: that of its name, or for a label such as "A", that of its digit. */
export function hueClass(colours: ColourName[], digit: number): string {
  const name = colours[digit]?.name;
  return `hue-${HUES.find((hue) => hue === name) ?? HUES[digit]}`;
}

/** What is written on a bubble, so that no one has to tell colours apart. */
export function symbolOf(colours: ColourName[], digit: number): string {
  const colour = colours[digit];
  if (!colour) {
    return String(digit);
  }
  return colour.symbol === colour.name ? colour.symbol : colour.symbol.toUpperCase();
}
