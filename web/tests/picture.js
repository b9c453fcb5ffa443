// Takes the README's picture of the page.

import { inRepository, launch, open, press, sees, visit } from "./browser.js";

const browser = await launch();
const shoot = async (page) => {
  await open(page, inRepository("samples/screenshot.png"));
  await press(page, "Swell Foop");
  await sees(page, "Proven best");
  await page.getByText("The picture", { exact: true }).click();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: inRepository("docs/pictures/page.png"), animations: "disabled" });
};
await visit(browser, "", shoot, { viewport: { width: 1000, height: 800 } });
await browser.close();
