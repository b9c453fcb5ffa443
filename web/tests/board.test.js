import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import {
  fieldsOf,
  fileOf,
  inRepository,
  launch,
  open,
  PHONE,
  press,
  saved,
  sees,
  visit,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** The middle column first scores 14, and either side 6. */
const SMALL = "#board?game=breaker&rows=010-010";
const SCREENSHOT = inRepository("samples/screenshot.png");
const SCREENSHOT_ROWS = "20332023-23301120-01123320-01020033-32211013-32003112";

function field(page) {
  return page.getByRole("application");
}

/** Where a cell of the 2 by 3 board is. */
async function positionOf(page, row, column) {
  const box = await field(page).boundingBox();
  return { position: { x: ((column - 0.5) * box.width) / 3, y: ((row - 0.5) * box.height) / 2 } };
}

async function typeBoard(page, text) {
  await page.getByLabel("Rows of letters").fill(text);
  await press(page, "Read the board");
}

function until(page, name, value) {
  return page.waitForURL(() => fieldsOf(page)[name] === value);
}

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

    await page.getByRole("button", { name: "Correct cells" }).press("Enter");
    await page.keyboard.press("Delete");
    await sees(page, "floats over an empty cell");
    await page.keyboard.press("g");
    await until(page, "rows", "010-110");
    await page.getByRole("button", { name: "Solve" }).press("Enter");
    await sees(page, "12 points");
  }));

test("a search improves until it is stopped, and keeps its best play", () =>
  visit(browser, "", async (page) => {
    await press(page, "Deal");
    await page.getByLabel("Rows", { exact: true }).fill("16");
    await page.getByLabel("Columns", { exact: true }).fill("30");
    await press(page, "New board");
    await sees(page, "Best found, not proven");
    const first = await page.locator(".headline").innerText();
    await page.locator(".headline", { hasNotText: first }).waitFor();
    await press(page, "Stop");
    await sees(page, "Search on");

    const record = await saved(page, "Save the play");
    const score = (await page.locator(".headline").innerText()).replace(/,| points/g, "");
    await open(page, fileOf("play.jsonl", record));
    await sees(page, `The record's play scores ${score}`);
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
    await page.keyboard.press("Enter");
    await sees(page, "Points: expected");
    await sees(page, "14 points");
    await page.getByLabel("Points for n").fill("n^3");
    await page.keyboard.press("Enter");
    await sees(page, "72 points");
  }));

test("text from the address stays text, and a bad address is explained", async () => {
  const markup = encodeURIComponent("<img/src=x/onerror=alert(1)>");
  for (const [address, words] of [
    [`${SMALL}&colours=a+${markup}`, "<img/src=x/onerror=alert(1)> at row"],
    [`#board?game=${markup}`, "Game: expected"],
    [`#board?rows=${markup}`, "Row 1, column 1: expected"],
    [`${SMALL}&moves=9.9`, "Move 1: there is no bubble there"],
  ]) {
    await visit(browser, address, async (page) => {
      await sees(page, words);
      assert.equal(await page.locator("img").count(), 0);
    });
  }
});

test("a plan that is being followed survives a reload, and Back brings the board before", () =>
  visit(browser, SMALL, async (page) => {
    await sees(page, "Proven best");
    await press(page, "Deal");
    await page.getByLabel("Columns", { exact: true }).fill("30");
    await press(page, "New board");
    await sees(page, "Best found, not proven");
    await press(page, "Next move");
    await sees(page, "Move 2 of");
    await page.waitForURL(
      () => fieldsOf(page).moves !== undefined && fieldsOf(page).plan !== undefined,
    );
    const advice = await page.locator(".advice").innerText();
    await page.reload();
    await sees(page, advice);
    await sees(page, "Search on");
    await page.goBack();
    await sees(page, "14 points");
  }));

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
    await sees(page, "Move 1 of");
    assert.equal(fieldsOf(page).moves, undefined);
  }));
