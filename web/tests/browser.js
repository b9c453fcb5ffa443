// Opens the built page from its file, offline, in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = new URL("../dist/dropsolve.html", import.meta.url);
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** A path in the repository. */
export function inRepository(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** Runs `use` on the page at `address`. It is a failure if the page logs an error or asks for anything. */
export async function visit(browser, address, use, options = {}) {
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  // The limit only turns a hang into a failure.
  page.setDefaultTimeout(30_000);
  try {
    await page.goto(PAGE + address);
    await use(page);
    assert.deepEqual(faults, []);
  } catch (error) {
    console.error(faults, await page.locator("main").innerText());
    throw error;
  } finally {
    await context.close();
  }
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Waits until the page shows `text`. */
export function sees(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

export function open(page, file) {
  return page.locator("main > :not([hidden]) input[type=file]").setInputFiles(file);
}

export function fileOf(name, content, mimeType = "text/plain") {
  return { name, mimeType, buffer: Buffer.from(content) };
}

/** The text of the file that a button saves. */
export async function saved(page, button) {
  const download = page.waitForEvent("download");
  await press(page, button);
  return readFile(await (await download).path(), "utf8");
}

export function fieldsOf(page) {
  return Object.fromEntries(new URLSearchParams(page.url().split("?")[1]));
}
