// A plan never changes unseen, and is never lost.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { dealLarge, field, positionOf, promised, SMALL, until } from "./board.js";
import { fieldsOf, fileOf, launch, open, PHONE, press, saved, sees, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("a plan is held while a better one is offered", () =>
  visit(browser, `${SMALL}&plan=2.1-2.2-2.3`, async (page) => {
    await sees(page, "A better plan scores 14 points");
    const held = ["6 points", "Move 1 of 3. Break 2 red at row 2, column 1: 2 points"];
    assert.deepEqual(await promised(page), held);
    assert.equal(await page.getByText("Proven best").count(), 0);
    await press(page, "Use it");
    await sees(page, "Proven best");
    await sees(page, "Move 1 of 2");
  }));

test("a plan outlasts the search, a reload, Back, and being saved", () =>
  visit(browser, "", async (page) => {
    await page.getByRole("combobox", { name: "Game" }).selectOption("swell-foop");
    await dealLarge(page);
    const first = await promised(page);
    await page.waitForTimeout(3000);
    assert.deepEqual(await promised(page), first);
    await press(page, "Next move");
    await sees(page, "Move 2 of");
    const second = await promised(page);
    const isKept = async (wanted) => {
      await sees(page, wanted[1]);
      assert.deepEqual(await promised(page), wanted);
    };
    await page.waitForURL(() => fieldsOf(page).moves !== undefined);
    await page.reload();
    await isKept(second);

    const record = await saved(page, "Save the play");
    await page.getByRole("combobox", { name: "Game" }).selectOption("breaker");
    await until(page, "game", "breaker");
    await page.goBack();
    await isKept(second);
    await page.getByRole("combobox", { name: "Game" }).selectOption("former");
    await open(page, fileOf("play.jsonl", record));
    await until(page, "game", "swell-foop");
    await isKept(second);
    await press(page, "Restart");
    await isKept(first);
  }));

test("a bad move is not recommended after a reload and Undo", () =>
  visit(browser, SMALL, async (page) => {
    await sees(page, "Proven best");
    await field(page).click(await positionOf(page, 1, 1));
    await until(page, "best", "2.2-2.3");
    await page.reload();
    await sees(page, "Move 2 of 3");
    await press(page, "Undo");
    await sees(page, "Move 1 of 2. Break 2 green");
    await sees(page, "Proven best");
  }));

test("the instruction names the plan's move, wherever the pointer is", () =>
  visit(browser, SMALL, async (page) => {
    await sees(page, "Proven best");
    const before = await promised(page);
    await field(page).hover(await positionOf(page, 1, 1));
    await sees(page, "Pointing at a group of 2");
    await field(page).press("ArrowRight");
    assert.deepEqual(await promised(page), before);
  }));

test("a double tap makes one move", () =>
  visit(
    browser,
    SMALL,
    async (page) => {
      await sees(page, "Proven best");
      await field(page).dblclick(await positionOf(page, 2, 3));
      await sees(page, "That move cost 8 points.");
      assert.equal(fieldsOf(page).moves, "2.3");
    },
    PHONE,
  ));

test("a new board can be taken back, with the moves that were made", () =>
  visit(browser, `${SMALL}&moves=2.2`, async (page) => {
    await dealLarge(page);
    await press(page, "Take back that change");
    await sees(page, "Move 2 of 2");
  }));

test("the last change reaches the address, though the browser refuses some", () =>
  visit(browser, SMALL, async (page) => {
    await sees(page, "Proven best");
    await page.evaluate(() => {
      history.replaceState = () => {
        throw new DOMException("too many", "SecurityError");
      };
    });
    await press(page, "Next move");
    await sees(page, "Move 2 of 2");
    await page.evaluate(() => delete history.replaceState);
    await until(page, "moves", "2.2");
  }));

for (const [address, summary, mistake, advice] of [
  [`${SMALL}&moves=2.1-2.2-2.3`, "8 points short", "Move 1 costs 8 points", "Move 1 of"],
  ["#hand?hand=OI&moves=0.2-1.1", "1 line short", "Move 1 costs 1 line", "Piece 1 of 2"],
]) {
  test(`a play that has ended is reviewed, and leads to its mistake: ${mistake}`, () =>
    visit(browser, address, async (page) => {
      await sees(page, summary);
      await page.getByRole("button", { name: mistake }).click();
      await sees(page, advice);
      await sees(page, summary);
      await press(page, "Next move");
      await page.getByText(summary).waitFor({ state: "detached" });
    }));
}
