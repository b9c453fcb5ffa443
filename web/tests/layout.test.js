// The page on small screens, with large text, and under the keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, PHONE, press, sees, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const TABS = [
  ["Hand", "Proven"],
  ["Table", "Legal moves"],
  ["Contest file", "No file yet"],
  ["Board", "Game over"],
];

test("the first screen of a phone has the board and Next move", () =>
  visit(
    browser,
    "",
    async (page) => {
      await sees(page, "Proven best");
      const { y, height } = await page.getByRole("button", { name: "Next move" }).boundingBox();
      assert.ok(y + height <= PHONE.viewport.height, `it ends at ${y + height}`);
    },
    PHONE,
  ));

for (const textSize of ["100%", "200%"]) {
  test(`no tab is wider than 320 pixels with text at ${textSize}, and each keeps its work`, () =>
    visit(
      browser,
      `#board?game=samegame&rows=${"01".repeat(16)}`,
      async (page) => {
        await page.evaluate((size) => {
          document.documentElement.style.fontSize = size;
        }, textSize);
        await press(page, "New");
        for (const [tab, words] of TABS) {
          await page.getByRole("navigation").getByRole("link", { name: tab }).tap();
          await sees(page, words);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, tab);
        }
      },
      { ...PHONE, viewport: { width: 320, height: 640 } },
    ));
}

test("the keyboard is kept when the button that had it goes", () =>
  visit(browser, "#board?game=breaker&rows=010-010&plan=2.1-2.2-2.3", async (page) => {
    await page.getByRole("button", { name: "Use it" }).press("Enter");
    await sees(page, "Proven best");
    await page.locator(".field-of-play:focus").waitFor();
  }));
