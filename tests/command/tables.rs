//! The life cycle of table files.

use std::{fs, process::Stdio};

use crate::{
    sandbox::{RTETRIS_ANSWER, Run, Sandbox, run, run_command},
    seeded::reseal,
};

const SOLVE: &str = "rtetris samples/rtetris.in";
const NAME: &str = "rtetris-6x7-v2.bin";

fn sound_table() -> Vec<u8> {
    dropsolve::rtetris::Table::contest().as_bytes().to_vec()
}

/// Tables that fail on opening, each with words from its message.
fn damaged_tables() -> [(Vec<u8>, &'static str); 6] {
    let edited = |place: usize| {
        let mut table = sound_table();
        table[place] += 1;
        table
    };
    [
        (Vec::new(), "ends after 0 bytes"),
        (sound_table()[..5000].to_vec(), "found 5000"),
        (edited(3_000_000), "checksum"),
        (edited(8), "version 2, found 3"),
        (reseal(edited(3_000_000)), "has been altered"),
        (b"not a table at all".to_vec(), "does not start as"),
    ]
}

#[test]
fn the_first_run_puts_the_table_in_place() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(SOLVE, "").clean(), RTETRIS_ANSWER);
    assert_eq!(sandbox.list("tables"), [NAME]);
    assert!(sandbox.run("verify", "").clean().contains("all 1,186,487 transitions"));
}

#[test]
fn generate_writes_the_same_table_anywhere() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --output @/named.bin --threads 3", "").clean();
    sandbox.run("generate", "").clean();
    for file in [sandbox.path("named.bin"), sandbox.path("tables").join(NAME)] {
        assert!(fs::read(file).unwrap() == sound_table());
    }
    sandbox.run("generate --output @/no-such-folder/t.bin", "").tells(1, &["cannot write"]);
}

#[test]
fn a_bad_table_in_the_folder_is_replaced_with_a_note() {
    let sandbox = Sandbox::new();
    let file = format!("tables/{NAME}");
    fs::create_dir(sandbox.path("tables")).unwrap();
    let other_pit = fs::read("tests/cases/stored/rtetris-4x4-v1.bin").unwrap();
    for (table, words) in damaged_tables().into_iter().chain([(other_pit, "is not the 6x7 table")])
    {
        sandbox.write(&file, table);
        sandbox.run("verify", "").tells(4, &[NAME]);
        assert_eq!(sandbox.run(SOLVE, "").tells(0, &[words, "replaced"]), RTETRIS_ANSWER);
        assert!(fs::read(sandbox.path(&file)).unwrap() == sound_table());
    }
}

#[test]
fn a_bad_named_table_is_an_error_and_stays_as_it_is() {
    let sandbox = Sandbox::new();
    for (table, words) in damaged_tables() {
        sandbox.write("mine.bin", &table);
        let failed = sandbox.run(&format!("{SOLVE} --table @/mine.bin"), "");
        assert_eq!(
            failed.tells(1, &["mine.bin", words, "dropsolve generate --pit 6x7 --output"]),
            ""
        );
        sandbox.run("dump --all --table @/mine.bin", "").tells(1, &[words]);
        sandbox.run("verify --table @/mine.bin", "").tells(4, &["mine.bin"]);
        assert!(fs::read(sandbox.path("mine.bin")).unwrap() == table);
    }
    sandbox.run(&format!("{SOLVE} --table @/missing.bin"), "").tells(1, &["cannot read"]);
}

#[test]
fn a_named_table_serves_only_its_own_pit() {
    let named = "rtetris --table tests/cases/stored/rtetris-4x4-v1.bin";
    assert_eq!(run(named, "1 4 4\n1\n").clean(), "Game can be won with 1 lines removed\n");
    run(&format!("{named} samples/rtetris.in"), "").tells(2, &["is for a 4x4 pit"]);
    run(&format!("{named} --pit 6x7 --hand I"), "").tells(1, &["is for a 4x4 pit, not 6x7"]);
}

#[test]
fn a_small_table_is_generated_once_and_a_large_one_only_on_request() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("rtetris --pit 5x4", "2 5 4\n2 3\n").tells(0, &["note: generating"]);
    assert_eq!(sandbox.run("rtetris --pit 5x4", "2 5 4\n2 3\n").clean(), first);
    sandbox.run("rtetris", "2 5 4\n2 3\n").tells(2, &["pass --pit 5x4"]);
    sandbox
        .run("rtetris --pit 6x15 --hand I", "")
        .tells(1, &["dropsolve generate --pit 6x15", "MiB"]);
}

#[test]
fn eight_first_runs_at_once_all_succeed() {
    let sandbox = Sandbox::new();
    let start =
        |_| sandbox.command(SOLVE).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    for child in [(); 8].map(start) {
        assert_eq!(Run::from(child.wait_with_output().unwrap()).clean(), RTETRIS_ANSWER);
    }
    assert_eq!(sandbox.list("tables"), [NAME]);
}

/// A file in the way stops even a user whom permissions don't.
#[test]
fn a_folder_that_cannot_be_written_is_done_without() {
    let sandbox = Sandbox::new();
    sandbox.write("tables", "in the way");
    assert_eq!(sandbox.run(SOLVE, "").tells(0, &["in memory"]), RTETRIS_ANSWER);
    sandbox.run("generate", "").tells(1, &["cannot make"]);
}

#[cfg(unix)]
#[test]
fn a_missing_or_unusable_home_works() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for (home, words) in [("missing", ""), ("file", "in memory")] {
        let mut command = sandbox.command(SOLVE);
        command
            .env_remove("DROPSOLVE_TABLES")
            .env_remove("XDG_CACHE_HOME")
            .env("HOME", sandbox.path(home));
        assert_eq!(run_command(command, "").tells(0, &[words]), RTETRIS_ANSWER);
    }
}

#[test]
fn a_large_table_that_an_earlier_release_made_is_made_again_unasked() {
    let sandbox = Sandbox::new();
    sandbox.run("rtetris --pit 9x4 --hand I", "").tells(1, &["dropsolve generate --pit 9x4"]);
    fs::create_dir(sandbox.path("tables")).unwrap();
    sandbox.write("tables/rtetris-9x4-v1.bin", "");
    sandbox.run("rtetris --pit 9x4 --hand I", "").tells(0, &["note: generating"]);
}

#[test]
fn dump_and_verify_take_a_file() {
    let file = "tests/cases/stored/rtetris-4x4-v2.bin";
    let sandbox = Sandbox::new();
    for command in ["dump", "verify"] {
        let plain = sandbox.run(&format!("{command} {file}"), "").clean();
        assert_eq!(plain, sandbox.run(&format!("{command} --table {file}"), "").clean());
        sandbox.run(&format!("{command} {file} --pit 6x7"), "").tells(2, &["cannot be used with"]);
    }
}
