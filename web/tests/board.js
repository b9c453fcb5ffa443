// What the tests of the Board tab share.

import { fieldsOf, inRepository, press, sees } from "./browser.js";

/** The middle column first scores 14, and either side 6. */
export const SMALL = "#board?game=breaker&rows=010-010";
export const SCREENSHOT = inRepository("samples/screenshot.png");
export const SCREENSHOT_ROWS = "20332023-23301120-01123320-01020033-32211013-32003112";

export function field(page) {
  return page.getByRole("application");
}

/** Where a cell of the 2 by 3 board is. */
export async function positionOf(page, row, column) {
  const box = await field(page).boundingBox();
  return { position: { x: ((column - 0.5) * box.width) / 3, y: ((row - 0.5) * box.height) / 2 } };
}

export async function typeBoard(page, text) {
  await page.getByLabel("Rows of letters").fill(text);
  await press(page, "Read the board");
}

export function until(page, name, value) {
  return page.waitForURL(() => fieldsOf(page)[name] === value);
}

/** Deals a board that is far too large to prove, and waits for its plan. */
export async function dealLarge(page) {
  await press(page, "New");
  await page.getByLabel("Rows", { exact: true }).fill("15");
  await page.getByLabel("Columns", { exact: true }).fill("24");
  await press(page, "Deal");
  await sees(page, "Best found, not proven");
  await sees(page, "Move 1 of");
}

/** The result and the instruction. */
export async function promised(page) {
  return [await page.locator(".headline").innerText(), await page.locator(".advice").innerText()];
}

export function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
}
