// Times the page beside one native thread, and how soon it stops. Run it after `web/build` and a release build:
//
//     node web/tests/bench.js

import { execFileSync } from "node:child_process";
import { inRepository, launch, open, press, sees, visit } from "./browser.js";

const RUNS = 5;
const FILES = [
  ["contest", "bubble/bench.in"],
  ["former", "games/former.in"],
];

const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1] ?? 0;

function nativeSeconds(game, file) {
  const started = performance.now();
  execFileSync(inRepository("target/release/dropsolve"), [
    "bubble",
    file,
    "--game",
    game,
    "--threads",
    "1",
  ]);
  return (performance.now() - started) / 1000;
}

const browser = await launch();
for (const [game, name] of FILES) {
  const file = inRepository(`tests/cases/${name}`);
  const native = [];
  const cold = [];
  const warm = [];
  for (let run = 0; run < RUNS; run++) {
    native.push(nativeSeconds(game, file));
    await visit(browser, `#contest?game=${game}`, async (page) => {
      await page.waitForTimeout(500);
      for (const times of [cold, warm]) {
        await open(page, file);
        await page.waitForTimeout(1500);
        await sees(page, "All proven");
        times.push(Number((await page.locator(".caption").innerText()).match(/[\d.]+/)?.[0]));
      }
    });
  }
  console.log(name, { native: median(native), cold: median(cold), warm: median(warm) });
}

await visit(browser, "", async (page) => {
  await press(page, "New");
  await page.getByLabel("Rows", { exact: true }).fill("15");
  await page.getByLabel("Columns", { exact: true }).fill("20");
  await press(page, "Deal");
  await sees(page, "Best found");
  const measured = await page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    let longestFrame = 0;
    for (const end = performance.now() + 5000; performance.now() < end; ) {
      const before = performance.now();
      await frame();
      longestFrame = Math.max(longestFrame, performance.now() - before);
    }
    const button = document.querySelector(".result button");
    const pressed = performance.now();
    button.click();
    while (button.textContent === "Stop") {
      await frame();
    }
    return { longestFrame, stop: performance.now() - pressed };
  });
  console.log("milliseconds", measured);
});
await browser.close();
