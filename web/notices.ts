// Gathers the licence notices of all that the page bundles, from the packages themselves.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const NOTICE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;

interface Package {
  name: string;
  licence: string;
  folder: string;
}

interface Crate {
  name: string;
  version: string;
  license: string;
  manifest_path: string;
  source: string | null;
}

function cargo(words: string): string {
  return execFileSync("cargo", words.split(" "), { encoding: "utf8", maxBuffer: 1 << 26 });
}

function crates(): Package[] {
  const target = "wasm32-unknown-unknown";
  const linked = cargo(
    `tree --locked --edges normal,no-proc-macro --prefix none --target ${target}`,
  );
  const all: Crate[] = JSON.parse(
    cargo(`metadata --locked --format-version 1 --filter-platform ${target}`),
  ).packages;
  const isLinked = ({ name, version }: Crate): boolean => linked.includes(`\n${name} v${version}`);
  return all.filter(isLinked).map((crate) => ({
    name: `${crate.name} ${crate.version}`,
    licence: crate.license,
    folder: dirname(crate.manifest_path),
  }));
}

function npmPackages(): Package[] {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  return Object.keys(dependencies).map((name) => {
    const folder = join("node_modules", name);
    const { version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return { name: `${name} ${version}`, licence: license, folder };
  });
}

/** Each text once, under the packages that ship it. One that ships none is listed with its licence's name. */
export function notices(): string {
  const holders = new Map([["", ["The Rust standard library (MIT OR Apache-2.0)"]]]);
  for (const { name, licence, folder } of [...crates(), ...npmPackages()]) {
    const entries = readdirSync(folder, { withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name));
    const texts = files.map((file) => readFileSync(join(folder, file.name), "utf8").trim());
    for (const text of texts.length > 0 ? texts : [""]) {
      holders.set(text, [...(holders.get(text) ?? []), `${name} (${licence})`]);
    }
  }
  const sections = Array.from(holders, ([text, names]) => `${names.join("\n")}\n\n${text}`);
  return sections.join(`\n\n${"=".repeat(30)}\n\n`);
}
