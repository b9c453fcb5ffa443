export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${Math.abs(amount) === 1 ? "" : "s"}`;
}

/** The library's messages start in lower case, as they do in a terminal. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
