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
      assert.match(record, /"won":true,"lines":1/);
      await press(page, "Next move");
      await press(page, "Next move");
      await sees(page, "Won: every piece is placed");
    },
    PHONE,
  ));

test("a hand may be lost, mistyped, dealt, or played without hints", () =>
  visit(browser, "#hand?hand=OS", async (page) => {
    await sees(page, "lost at piece 2 (S)");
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
    await press(page, "Clear");
    await page.reload();
    await press(page, "Add I");
    await sees(page, "Choose a move below");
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

test("a hand keeps its moves as it grows, reads a header, and shows every setting in force", () =>
  visit(browser, "#hand?hand=IO&moves=0.1", async (page) => {
    await press(page, "Add T");
    await sees(page, "Piece 2 of 3");
    await press(page, "Clear");
    await press(page, "Take back that change");
    await sees(page, "Piece 2 of 3");
    await press(page, "Restart");
    await sees(page, "Piece 1 of 3");
    await page.getByLabel("Rtetris pieces").fill("2 6 7\n1 4");
    await sees(page, "Piece 1 of 2");

    await page.getByRole("link", { name: "Table" }).click();
    await page.getByRole("link", { name: "Play a hand from here" }).click();
    await sees(page, "from 0,0,1,1,2,2");
    await page.getByLabel("Starting heights").fill("");
    await page.getByLabel("Pit", { exact: true }).fill("5x8");
    assert.equal(await page.getByText("in a 6x7 pit").count(), 0);
    await sees(page, "in a 5x8 pit");
  }));

test("Next move stays under the finger", () =>
  visit(
    browser,
    "#hand",
    async (page) => {
      const next = page.getByRole("button", { name: "Next move" });
      await sees(page, "Proven");
      await page.evaluate(() => scrollTo(0, 9999));
      await next.scrollIntoViewIfNeeded();
      const first = await next.boundingBox();
      for (let piece = 2; piece <= 12; piece++) {
        await page.touchscreen.tap(first.x + 20, first.y + 20);
        await sees(page, `Piece ${piece} of 12`);
        assert.ok(Math.abs((await next.boundingBox()).y - first.y) < 1, `at piece ${piece}`);
      }
    },
    PHONE,
  ));
