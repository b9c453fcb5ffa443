import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fieldsOf, fileOf, launch, open, PHONE, press, saved, sees, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("a hand is tapped in, played with hints, saved and opened", () =>
  visit(
    browser,
    "#hand",
    async (page) => {
      await press(page, "Clear");
      await press(page, "Add O");
      await press(page, "Add I");
      await sees(page, "Wins, 1 line");
      const record = await saved(page, "Save the play");
      await page.getByRole("button", { name: "Drop O in columns 2-3 (−1)" }).tap();
      await sees(page, "That move cost 1 line.");
      await page.waitForURL(() => fieldsOf(page).moves === "0.2");
      await page.reload();
      await sees(page, "Wins, 0 lines");
      await open(page, fileOf("hand.jsonl", record));
      await sees(page, "The record's play wins with 1 line removed");
      await press(page, "Restart");
      await press(page, "Next move");
      await press(page, "Next move");
      await sees(page, "Won: every piece is placed");
    },
    PHONE,
  ));

test("a hand may be lost, mistyped, dealt, or played without hints", () =>
  visit(browser, "#hand?hand=OS", async (page) => {
    await sees(page, "Proven: 1 of 2 pieces at best");
    const hand = page.getByLabel("Rtetris pieces");
    await hand.fill("IO<b>");
    await sees(page, "Piece 3: expected one of the letters");
    assert.equal(await hand.inputValue(), "IO<b>");
    await press(page, "Deal");
    await sees(page, "Piece 1 of 30");
    await sees(page, "Wins, ");
    await page.getByLabel("Hints").uncheck();
    await sees(page, "Choose a move below");
    assert.equal(await page.locator(".thumbnails b, .ghost").count(), 0);
  }));

test("the table gives each move, each refusal and what leads in, and a move leads on", () =>
  visit(browser, "#table?heights=0,0,0,0,0,0&piece=O", async (page) => {
    await sees(page, "Legal moves (5)");
    await page.getByRole("link", { name: "to 2,2,0,0,0,0" }).click();
    await sees(page, "1 move from the empty pit");
    await sees(page, "leaves an empty cell under a filled one in column 3");
    await sees(page, "from 0,0,0,0,0,0");
    await page.goBack();
    await sees(page, "The empty pit");

    await page.getByRole("slider", { name: "column 6" }).press("ArrowUp");
    await sees(page, "No play reaches this");
    await page.getByLabel("Heights").fill("1,1,1,1,1,1");
    await page.keyboard.press("Enter");
    await sees(page, "The bottom row is full");
  }));

test("no page is wider than a phone, and each keeps its work", () =>
  visit(
    browser,
    `#board?rows=${"01".repeat(16)}`,
    async (page) => {
      for (const [tab, words] of [
        ["Hand", "Proven"],
        ["Table", "Legal moves"],
        ["Contest file", "No file yet"],
        ["Board", "Game over"],
      ]) {
        await page.getByRole("link", { name: tab, exact: true }).tap();
        await sees(page, words);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
      }
    },
    PHONE,
  ));
