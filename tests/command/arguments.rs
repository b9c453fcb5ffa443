//! Bad arguments, help and manuals.

use crate::sandbox::{Sandbox, run};

#[test]
fn bad_arguments_are_named_and_give_exit_2() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("rtetris --hand IO samples/rtetris.in", "cannot be used with"),
        ("rtetris --hand IO --format jsonl --show", "--show cannot be used"),
        ("rtetris --hand IO --format input --method sweep", "--method cannot be used"),
        ("rtetris --hand I0", "piece 2"),
        ("rtetris --hand I --pieces IJLOSTT", "each of the letters"),
        ("rtetris --hand I --start 0,0,1", "expected 6 column heights"),
        ("rtetris --hand I --start 0,0,0,0,0,8", "0 to 7"),
        ("rtetris --hand I --start 1,1,1,2,2,2", "--start 0,0,0,1,1,1"),
        ("rtetris --hand I --pit 10x5", "the limit is"),
        ("rtetris --hand I --threads 0", "--threads"),
        ("rtetris --strict --pit 6x8", "--strict cannot be used"),
        ("bubble --cases 5-3", "rising ranges"),
        ("bubble --cases 0", "from 1"),
        ("bubble --grid --strict", "cannot be used with"),
        ("bubble --format input --time-limit 1s", "--time-limit cannot be used"),
        ("bubble --order rgb", "each of the letters"),
        ("bubble --time-limit soon", "such as 2s"),
        ("bubble --memory 48", "at least 1M"),
        ("bubble --time-limit 1M", "ambiguous"),
        ("dump --all --piece T", "cannot be used with"),
        ("dump --pit 6x7 --table t.bin", "cannot be used with"),
        ("deal rtetris --length 100001", "from 1 to 100000"),
        ("dump --format dot", "needs a --profile"),
        ("dump --incoming", "--profile"),
        ("dump --profile 0,0,0,0,0,0 --depth 2", "needs --format dot"),
        ("rtetris --hand I --layers --moves", "cannot be used with"),
        ("deal rtetris --kind nasty", "late-loss"),
        ("deal rtetris --kind overhang --length 1", "found no `overhang` hand"),
        ("deal bubble --rows 5-3", "--rows"),
        ("play bubble", "needs a terminal"),
        ("play bubble --columns 33", "1 to 32 columns"),
        ("play rtetris samples/rtetris.in --case 2", "no case 2"),
        ("bubble --format input --hints", "--hints cannot be used"),
        ("check rtetris", "COMMAND"),
        ("deal bubble --colours 11", "--colours"),
    ] {
        assert_eq!(sandbox.run(arguments, "").tells(2, &[words]), "", "{arguments}");
    }
}

#[test]
fn help_has_examples_and_draws_the_pieces() {
    for command in [
        "", "rtetris", "bubble", "replay", "generate", "dump", "verify", "deal", "check", "pieces",
        "play", "man",
    ] {
        assert!(run(&format!("{command} --help"), "").clean().contains("\nExample"), "{command}");
    }
    let help = run("rtetris --help", "").clean();
    assert!(help.contains("1 I ####   2 J #..") && help.contains("assumption"));
}

#[test]
fn completions_and_the_manual_cover_the_subcommands() {
    assert!(run("completions bash", "").clean().contains("--time-limit"));
    let page = run("man", "").clean();
    assert!(page.contains(".TH dropsolve 1") && page.contains(r"\-\-time\-limit"));
}
