import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import {
  field,
  paste,
  positionOf,
  SCREENSHOT,
  SCREENSHOT_ROWS,
  SMALL,
  typeBoard,
  until,
} from "./board.js";
import { fieldsOf, fileOf, launch, open, PHONE, press, sees, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("the best play is followed to its end, and survives a reload", () =>
  visit(browser, SMALL, async (page) => {
    await sees(page, "Proven best");
    await sees(page, "14 points");
    assert.equal(await page.locator(".marked > .cell").count(), 2);
    await press(page, "Next move");
    await until(page, "moves", "2.2");
    await page.reload();
    await sees(page, "Move 2 of 2. Break 4 red");
    await press(page, "Next move");
    await sees(page, "The board is cleared");
    await press(page, "Undo");
    await sees(page, "Move 2 of 2");
    await press(page, "Redo");
    await sees(page, "Finished in 2 moves");
  }));

test("another move, made by touch, is given its cost", () =>
  visit(
    browser,
    SMALL,
    async (page) => {
      await sees(page, "Proven best");
      await field(page).tap(await positionOf(page, 1, 1));
      await sees(page, "That move cost 8 points.");
      await page.waitForTimeout(500);
      await field(page).tap(await positionOf(page, 1, 1));
      await sees(page, "There is no bubble there");
      await press(page, "Restart");
      await page.getByText("What each move costs").tap();
      await page.locator(".moves b", { hasText: "−8" }).nth(1).waitFor();
    },
    PHONE,
  ));

test("the keyboard alone plays and corrects a board", () =>
  visit(browser, SMALL, async (page) => {
    await sees(page, "Proven best");
    while (!(await field(page).evaluate((own) => own === document.activeElement))) {
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Enter");
    await sees(page, "That move cost 8 points.");
    await page.keyboard.press("u");
    await page.keyboard.press("n");
    await until(page, "moves", "2.2");

    await page.getByRole("button", { name: "Edit the board" }).press("Enter");
    await page.keyboard.press("Delete");
    await sees(page, "floats over an empty cell");
    await page.keyboard.press("g");
    await page.locator("button.main[aria-disabled=false]", { hasText: "Solve" }).press("Enter");
    await until(page, "rows", "010-110");
    await sees(page, "12 points");
  }));

test("a screenshot is read when it is chosen, pasted or dropped", async () => {
  const bytes = [...(await readFile(SCREENSHOT))];
  const send = (page, way) =>
    page.evaluate(
      ([bytes, way]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "shot.png", { type: "image/png" }));
        dispatchEvent(
          way === "paste"
            ? new ClipboardEvent(way, { clipboardData: data })
            : new DragEvent(way, { dataTransfer: data }),
        );
      },
      [bytes, way],
    );
  for (const way of ["choose", "paste", "drop"]) {
    await visit(browser, SMALL, async (page) => {
      await sees(page, "Proven best");
      await (way === "choose" ? open(page, SCREENSHOT) : send(page, way));
      await until(page, "rows", SCREENSHOT_ROWS);
      assert.equal(fieldsOf(page).colours, "red green blue orange");
    });
  }
});

test("text is read in any form, and a game ID brings its game", () =>
  visit(browser, "", async (page) => {
    await press(page, "Text");
    for (const [text, rows] of [
      ["RG\nRB", "01-02"],
      ["2 2\n0 1\n1 1\n", "01-11"],
      ["[[🟥,🟦],[🟦,🟦]]", "02-22"],
    ]) {
      await typeBoard(page, text);
      await until(page, "rows", rows);
    }
    await typeBoard(page, "3x2c3s2:3,3,1,1,2,2");
    await until(page, "game", "tatham");
  }));

test("an address of Tatham's game with no goal is played for the score, also after a reload", async () => {
  const address = "#board?game=tatham&rows=02010-11121-00101-12021-12020";
  for (const [goal, words] of [
    ["", "90 points"],
    ["&goal=must-clear", "89 points"],
  ]) {
    await visit(browser, address + goal, async (page) => {
      await sees(page, words);
      await page.reload();
      await sees(page, words);
    });
  }
});

test("bad input gets the library's message, and loses nothing", () =>
  visit(browser, SMALL, async (page) => {
    await press(page, "Text");
    await typeBoard(page, "RGB\nRG\nRGB");
    await sees(page, "expected 3 cells in row 2, found 2");
    assert.equal(await page.getByLabel("Rows of letters").inputValue(), "RGB\nRG\nRGB");
    await open(
      page,
      fileOf("cut.png", (await readFile(SCREENSHOT)).subarray(0, 3000), "image/png"),
    );
    await sees(page, "cut short or damaged");
    await page.getByText("Rules", { exact: true }).click();
    await page.getByLabel("Points for n").fill("n^");
    await sees(page, "Points: expected");
    assert.equal(await page.getByText("Proven best").count(), 0);
    await page.getByLabel("Points for n").fill("n^3");
    await sees(page, "72 points");
  }));

test("text from the address stays text, and a bad address is explained", async () => {
  const markup = encodeURIComponent("<img/src=x/onerror=alert(1)>");
  for (const [address, words] of [
    [`${SMALL}&colours=a+${markup}`, "<img/src=x/onerror=alert(1)> at row"],
    [`#board?game=${markup}`, "Game: expected"],
    [`#board?game=breaker&rows=${markup}`, "Row 1, column 1: expected"],
    [`${SMALL}&moves=9.9`, "Move 1: there is no bubble there"],
  ]) {
    await visit(browser, address, async (page) => {
      await sees(page, words);
      assert.equal(await page.locator("img").count(), 0);
    });
  }
});

test("a move that is made while a picture is being read stays with the old board", () =>
  visit(browser, SMALL, async (page) => {
    await sees(page, "Proven best");
    await page.evaluate(() => {
      const next = [...document.querySelectorAll("button")].find(
        (it) => it.textContent === "Next move",
      );
      addEventListener("change", () => next.click());
    });
    await open(page, SCREENSHOT);
    await until(page, "rows", SCREENSHOT_ROWS);
    await press(page, "Swell Foop");
    await sees(page, "Move 1 of");
    assert.equal(fieldsOf(page).moves, undefined);
  }));

test("the game of a screenshot is asked for once, and named in the result", () =>
  visit(browser, "", async (page) => {
    await sees(page, "An example of SameGame");
    await open(page, SCREENSHOT);
    await sees(page, "Which game is this?");
    assert.equal(await page.getByText("Proven best").count(), 0);
    await press(page, "Klickety");
    await sees(page, "Can be cleared");

    await paste(page, "3x2c3s1:3,3,1,1,2,2");
    await sees(page, "Same Game (Tatham), with 1 rule changed");
    await page.reload();
    await open(page, SCREENSHOT);
    await until(page, "game", "klickety");
    assert.equal(fieldsOf(page).points, undefined);
  }));

test("prose is refused, and the board is kept", () =>
  visit(browser, SMALL, async (page) => {
    await sees(page, "14 points");
    for (const text of ["hello world", "hello\nworld"]) {
      await paste(page, text);
      await page.getByRole("alert").waitFor();
      assert.equal(fieldsOf(page).rows, "010-010");
    }
  }));

test("a blank board is painted, grown, undone and cancelled, in colours that all differ", () =>
  visit(browser, `${SMALL}&colours=orange+grey`, async (page) => {
    await press(page, "Next move");
    await press(page, "Edit the board");
    await page.getByLabel("grey", { exact: true }).waitFor();
    const fills = await page
      .locator(".palette span")
      .evaluateAll((all) => all.map((own) => getComputedStyle(own).backgroundColor));
    assert.equal(new Set(fills).size, 11);
    await field(page).click(await positionOf(page, 1, 2));
    await press(page, "Cancel");
    await sees(page, "Move 2 of 2");

    await press(page, "New");
    await page.getByLabel("Rows", { exact: true }).fill("1");
    await page.getByLabel("Columns", { exact: true }).fill("2");
    await press(page, "Blank board");
    await press(page, "Add row");
    await press(page, "Add column");
    await page.getByLabel("grey", { exact: true }).check();
    for (const column of [1, 2, 3]) {
      await field(page).click(await positionOf(page, 2, column));
    }
    await press(page, "Undo");
    await page.locator("button.main[aria-disabled=false]", { hasText: "Solve" }).click();
    await press(page, "SameGame");
    await sees(page, "Break 2 grey");
    await press(page, "Copy as text");
    assert.equal(await page.locator("textarea[readonly]").inputValue(), ". . .\ng g .\n");
  }));

test("dragging across a picture crops it", () =>
  visit(browser, SMALL, async (page) => {
    await open(page, SCREENSHOT);
    await until(page, "rows", SCREENSHOT_ROWS);
    await page.getByText("The picture", { exact: true }).click();
    const { x, y, width, height } = await page.getByAltText("Your screenshot").boundingBox();
    await page.mouse.move(x + 1, y + 1);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + height - 1);
    await page.mouse.up();
    await page.waitForURL(() => fieldsOf(page).rows.indexOf("-") === 4);
  }));

test("costs improve until they are proven", () =>
  visit(browser, "", async (page) => {
    await page.getByText("What each move costs").click();
    await sees(page, "Every cost is proven.");
    assert.ok((await page.locator(".moves b").allInnerTexts()).includes("−42"));
  }));
