// The solver in WebAssembly, on the cases that the command is held to.

import assert from "node:assert/strict";
import { readFile, stat } from "node:fs/promises";
import { after, test } from "node:test";
import { fileOf, inRepository, launch, open, PAGE, press, saved, sees, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const CASES = [
  ["", "rtetris/hostile"],
  ["", "rtetris/long-runs"],
  ["", "bubble/small"],
  ["", "bubble/bench"],
  ["former", "games/former"],
];

for (const [game, name] of CASES) {
  test(`${name} gets its known answers`, () =>
    visit(browser, `#contest?game=${game}`, async (page) => {
      await open(page, inRepository(`tests/cases/${name}.in`));
      await sees(page, "All proven");
      const expected = await readFile(inRepository(`tests/cases/${name}.out`), "utf8");
      assert.equal(await saved(page, "Save output"), expected);
    }));
}

test("the answers before bad input, or before a stop, are kept", () =>
  visit(browser, "#contest", async (page) => {
    await open(page, fileOf("bad.in", "2 6 7\n1 4\n2 6 7\n1 9\n"));
    await sees(page, "Line 4, column 3, case 2");
    assert.equal(await saved(page, "Save output"), "Game can be won with 1 lines removed\n");

    const endless = await readFile(inRepository("tests/cases/bubble/explosive.in"), "utf8");
    await open(page, fileOf("slow.in", `1 2\n0 0\n${endless}`));
    await sees(page, /^[1-3] answers?$/);
    await press(page, "Stop");
    await sees(page, "Stopped before the end");
    assert.match(await saved(page, "Save output"), /^Case 1: 2\n/);
  }));

test("an answer that is not proven says so", () =>
  visit(browser, "#contest?seconds=0.05", async (page) => {
    await open(page, inRepository("tests/cases/bubble/explosive.in"));
    await sees(page, /not proven, in/);
    assert.match(await saved(page, "Save output"), /\(best found, not proven\)/);
  }));

test("the output is that of the options shown, also after Back", () =>
  visit(browser, "#contest", async (page) => {
    await open(page, fileOf("hand.in", "2 6 7\n1 4\n"));
    await sees(page, "All proven");
    const usual = await saved(page, "Save output");
    await page.goto(`${PAGE}#contest?pieces=SJLOITZ`);
    await page.getByText("Options (1 changed)").waitFor();
    await sees(page, "All proven");
    assert.notEqual(await saved(page, "Save output"), usual);
    await page.goBack();
    await page.getByText("Options", { exact: true }).waitFor();
    await sees(page, "All proven");
    assert.equal(await saved(page, "Save output"), usual);
  }));

test("a file of hands is one, whatever its pit or its slips", () =>
  visit(browser, "#contest", async (page) => {
    await open(page, fileOf("pit.in", "2 4 4\n1 4\n"));
    await sees(page, "set the pit to 4x4");
    await open(page, fileOf("slip.in", "2 6 7\n1 9\n"));
    await sees(page, "slip.in, as Rtetris");
  }));

test("the page is one file of at most 3 MB, with the notices of what it bundles", async () => {
  assert.match(await readFile(PAGE, "utf8"), /zune-jpeg \d.*preact \d.*Jason Miller/s);
  assert.ok((await stat(PAGE)).size <= 3_000_000);
});
