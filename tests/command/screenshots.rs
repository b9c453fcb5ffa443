//! Screenshots as the command's input.

use std::fs;

use crate::{
    drawn::Scene,
    sandbox::{Sandbox, run},
};

fn shot(rows: &str) -> Vec<u8> {
    Scene::of(rows).draw().png()
}

#[test]
fn a_picture_from_a_file_or_a_pipe_is_solved_as_its_text_is() {
    let sandbox = Sandbox::new();
    let picture = shot("5.... 52.22 25525 22552");
    sandbox.write("shot.png", &picture);
    let note = ["4 rows and 5 columns", "b blue, o orange\n  o . . . .\n  o b . b b\n"];
    let answer =
        sandbox.run("bubble @/shot.png --game samegame --moves --threads 1", "").tells(0, &note);
    assert!(answer.contains(" orange at row "), "{answer}");
    assert_eq!(
        sandbox.run("bubble --game samegame --moves --threads 1", &picture).tells(0, &note),
        answer
    );

    let text = sandbox.run("bubble @/shot.png --format input -q", "").clean();
    assert!(text.starts_with("# 2 blue, 3 orange\n4 5\n3 . . . .\n"), "{text}");
    let again = run("bubble --game samegame", text).clean();
    assert!(answer.starts_with(&again));

    let both = sandbox.run("bubble @/shot.png @/shot.png --game samegame -q --cases 2", "").clean();
    assert_eq!(both, again.replace("Case 1", "Case 2"));
    let record = sandbox.run("bubble @/shot.png --game samegame -q --format jsonl", "").clean();
    assert!(run("replay --moves", record).clean().contains(" orange at row "));
}

#[test]
fn each_move_says_where_to_tap_and_replay_checks_that() {
    let scene = Scene::of("5.... 52.22 25525 22552");
    let picture = scene.draw().png();
    let line = run("bubble --game samegame -q --format jsonl", &picture).clean();
    let mut record: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert!(record["area"]["left"].as_u64().unwrap().abs_diff(30) <= 2, "{record}");
    for next in record["moves"].as_array().unwrap() {
        let [row, column, x, y] =
            ["row", "column", "x", "y"].map(|key| next[key].as_f64().unwrap() as f32);
        let cell = scene.cell((row as usize - 1, column as usize - 1));
        assert!((cell.left + 12.0 - x).hypot(cell.top + 12.0 - y) < 3.0, "{next}");
    }
    let tap = format!("(tap {},{})", record["moves"][0]["x"], record["moves"][0]["y"]);
    assert!(run("bubble --game samegame -q --moves", &picture).clean().contains(&tap));
    assert!(run("replay --moves", &line).clean().contains(&tap));
    assert!(run("bubble --format jsonl", &line).clean().contains(r#""area":{"width":"#));
    record["moves"][0]["x"] = 999.into();
    run("replay", record.to_string()).tells(4, &["move 1", "`x` is", "says 999"]);
}

#[test]
fn drawings_look_like_the_picture() {
    let sandbox = Sandbox::new();
    let shown = sandbox
        .run("bubble --game clear --show --svg @ -q", shot("5.... 52.22 25525 22552"))
        .clean();
    assert!(shown.contains("1  | o"), "{shown}");
    let svg = fs::read_to_string(sandbox.path("bubble-1.svg")).unwrap();
    assert_eq!(svg.matches("data:image/png;base64,").count(), 4, "two colours, marked and not");
    assert!(svg.contains(r##"fill="#161422""##) && !svg.contains("<circle"));
}

#[test]
fn a_refusal_names_the_cell_and_the_options() {
    let falling = shot("01120 23001 11.32 30213");
    let words = ["<stdin>: row 3, column 3: the cell looks empty", "--grid", "g g ? y b"];
    run("bubble --game clear", &falling).tells(2, &words);
    run("bubble --game clear", &falling[..900]).tells(2, &["the PNG file is cut short or damaged"]);
    run("bubble --game clear", shot("... ...")).tells(2, &["found no board", "--crop"]);
    run("rtetris", &falling).tells(2, &["found a picture", "dropsolve bubble"]);
    run("bubble --strict", &falling).tells(2, &["found a picture"]);
    run("bubble --size 10", "").tells(2, &["such as 10x15"]);

    let apart = shot("01.20 20.01 11.32");
    run("bubble --game clear", &apart)
        .tells(2, &["column 3: the column looks empty", "--slide none"]);
    run("bubble --game former", &apart).tells(0, &["3 rows and 5 columns"]);
    run("bubble --game former --size 2x5", &apart)
        .tells(2, &["expected a board of 2x5", "found 3x5"]);
    run("bubble --size 1x2", "1 2 0 0").tells(0, &["is not a picture"]);
}
