// The main paths in WebKit and Firefox, which Playwright can drive only in builds of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { Builder, By, Key } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { Pointer } from "selenium-webdriver/lib/input.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { SCREENSHOT, SMALL } from "./board.js";
import { inRepository, PAGE } from "./browser.js";

const ENGINES = {
  WebKit: {
    program: "WebKitWebDriver",
    capabilities: { browserName: "MiniBrowser" },
    // Its driver has no touch.
    pointer: Pointer.Type.MOUSE,
  },
  Firefox: {
    program: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
    pointer: Pointer.Type.TOUCH,
  },
};

for (const [name, { program, capabilities, pointer }] of Object.entries(ENGINES)) {
  describe(name, () => {
    let server;
    let driver;
    before(async () => {
      const port = await findFreePort();
      const address = `http://127.0.0.1:${port}`;
      server = spawn(program, [`--port=${port}`], { stdio: "ignore" });
      await waitForServer(address, 30_000);
      driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
    });
    after(async () => {
      await driver?.quit();
      server?.kill();
    });

    const visit = async (address) => {
      await driver.get("about:blank");
      await driver.get(PAGE + address);
    };
    const text = () => driver.executeScript("return document.querySelector('main')?.innerText");
    // The limit only turns a hang into a failure.
    const sees = (words) => driver.wait(async () => (await text())?.includes(words), 60_000, words);
    const shown = (path) => driver.findElement(By.xpath(`//main/div[not(@hidden)]${path}`));
    const press = async (label) => {
      const origin = await shown(`//button[normalize-space()="${label}"]`);
      await driver.executeScript("arguments[0].scrollIntoView({ block: 'center' })", origin);
      const finger = new Pointer("finger", pointer);
      const tap = [finger.move({ origin }), finger.press(), finger.release()];
      await driver
        .actions({ async: true })
        .insert(finger, ...tap)
        .perform();
    };
    const open = (file) => shown('//input[@type="file"]').sendKeys(file);

    test("a plan is followed, and survives a reload", async () => {
      await visit(SMALL);
      await sees("Proven best");
      await press("Next move");
      await driver.wait(async () => (await driver.getCurrentUrl()).includes("moves=2.2"), 60_000);
      await driver.navigate().refresh();
      await sees("Move 2 of 2");
    });

    test("a screenshot and typed text are read", async () => {
      await visit(SMALL);
      await sees("Proven best");
      await open(SCREENSHOT);
      await sees("Which game is this?");
      await press("Swell Foop");
      await sees("1,160 points");
      await press("Text");
      await sees("Rows of letters");
      await shown("//textarea").sendKeys("RRG", Key.ENTER, "RGG");
      await press("Read the board");
      await sees("1,002 points");
    });

    test("a hand is solved, and so is a contest file", async () => {
      await visit("#hand?hand=IO");
      await sees("Wins, 1 line");
      await visit("#contest");
      await sees("No file yet");
      await open(inRepository("samples/bubble.in"));
      await sees("All proven");
      assert.equal(await shown("//textarea").getAttribute("value"), "Case 1: 10\nCase 2: 0");
    });
  });
}
