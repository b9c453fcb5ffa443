//! Runs the `console` examples in the README and the docs, and compares what they print.

use std::{env, fs, os::unix::fs::symlink, path::Path};

use crate::sandbox::{BINARY, Sandbox, run_command};

/// Returns how many commands the page has.
fn check(page: &Path) -> usize {
    let sandbox = Sandbox::new();
    let text = fs::read_to_string(page).unwrap();
    symlink(fs::canonicalize("samples").unwrap(), sandbox.path("samples")).unwrap();
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (script, expected) = example.split_once('\n').unwrap_or((example, ""));
        let script = script.replace("cargo run -q --release --", "dropsolve");
        let mut command = sandbox.program("sh");
        command
            .args(["-c", &format!("exec 2>&1; {script}")])
            .env("PATH", &path)
            .current_dir(sandbox.path(""));
        assert_eq!(run_command(command, "").out.trim_end(), expected.trim_end(), "{script}");
    }
    examples.len()
}

#[test]
fn the_examples_print_what_they_show() {
    assert!(check(Path::new("README.md")) > 0);
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    assert!(pages.filter(|page| page.is_file()).map(|page| check(&page)).sum::<usize>() > 0);
}

/// Only a change with an upgrade step in CHANGELOG.md may change the transcript.
#[test]
fn released_command_lines_print_what_they_printed() {
    assert!(check(Path::new("tests/cases/stored/commands.md")) > 20);
}
