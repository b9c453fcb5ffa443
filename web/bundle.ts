// Puts the script, its worker, the styles and the WebAssembly in one HTML file.

import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { notices } from "./notices";

const PAGE = "dist/dropsolve.html";

async function bundled(entry: string, constants: Record<string, string> = {}): Promise<string> {
  const define = Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]);
  const { outputFiles } = await build({
    entryPoints: [entry],
    define: Object.fromEntries(define),
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox121", "safari17.2"],
  });
  return outputFiles.map((file) => file.text).join("");
}

function hash(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const wasm = await readFile("page/bindings/dropsolve_bg.wasm");
const style = await bundled("page/style/index.css");
const script = await bundled("page/main.tsx", {
  WORKER_SOURCE: await bundled("page/worker/main.ts"),
  ZIPPED_WASM: gzipSync(wasm, { level: 9 }).toString("base64"),
});
// The browser itself then sees to it that nothing leaves the device, and that no other script runs.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "img-src blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
const parts: Record<string, string> = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  style: `<style>${style}</style>`,
  notices: notices().replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  script: `<script>${script}</script>`,
};
const template = await readFile("page/index.html", "utf8");
const page = template.replace(/<!-- (\w+) -->/g, (comment, name) => parts[name] ?? comment);
await mkdir("dist", { recursive: true });
await writeFile(PAGE, page);
console.log(`wrote web/${PAGE}, ${Buffer.byteLength(page).toLocaleString("en")} bytes`);
