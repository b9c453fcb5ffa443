//! `--moves`, `--show` and `--svg`. One thread always finds the same play.

use std::fs;

use insta::assert_snapshot;

use crate::sandbox::{Sandbox, run, run_command};

#[test]
fn a_won_hand_is_listed_and_drawn() {
    assert_snapshot!(run("rtetris --hand JOSLIIL --moves --show --threads 1", "").clean());
}

#[test]
fn a_lost_hand_says_how_far_play_can_get() {
    assert_snapshot!(run("rtetris --hand OOS --moves --show --threads 1", "").clean());
}

#[test]
fn a_board_is_listed_and_drawn() {
    assert_snapshot!(run("bubble samples/bubble.in --moves --show --threads 1", "").clean());
}

#[test]
fn the_ending_of_a_samegame_is_accounted_for() {
    let arguments = "bubble --moves --order free --scoring samegame --slide left --threads 1";
    assert_snapshot!(run(arguments, "2 2 GR GR\n1 7 RGRGRBB").clean());
}

#[test]
fn frames_fill_the_width_and_no_more() {
    let sandbox = Sandbox::new();
    for width in [70, 140] {
        let mut command = sandbox.command("rtetris samples/rtetris.in --show");
        command.env("COLUMNS", width.to_string());
        let widest = run_command(command, "").clean().lines().map(str::len).max().unwrap();
        assert!((width - 17..=width).contains(&widest), "{widest} of {width}");
    }
}

#[test]
fn no_color_turns_colour_off() {
    let sandbox = Sandbox::new();
    let has_colour = |variables: &[&str]| {
        let mut command = sandbox.command("bubble samples/bubble.in --show");
        command.envs(variables.iter().map(|name| (name, "1")));
        run_command(command, "").clean().contains('\x1b')
    };
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]) && !has_colour(&[]));
}

/// The README's pictures are the snapshots.
#[test]
fn filmstrips_are_those_of_the_readme() {
    let sandbox = Sandbox::new();
    sandbox.run("rtetris samples/rtetris.in --threads 1 --svg @/new", "").clean();
    sandbox
        .run("bubble --game contest --grid samples/grid.txt -q --threads 1 --svg @/new", "")
        .clean();
    assert_eq!(sandbox.list("new"), ["bubble-1.svg", "rtetris-1.svg"]);
    for name in sandbox.list("new") {
        let drawn = fs::read(sandbox.path("new").join(&name)).unwrap();
        assert!(drawn == fs::read(format!("docs/pictures/{name}")).unwrap(), "{name}");
    }
}
