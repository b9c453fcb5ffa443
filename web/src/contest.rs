//! A whole file of either game's cases, answered as the judge expects.

use std::{
    fmt::Write,
    io::{self, Read},
    sync::Arc,
    time::Duration,
};

use dropsolve::{
    bubble::{
        formats::{self, Format, Layout},
        game::Variant,
        solver::{Solver, TimeLimit},
    },
    content::{Cases, Content, HEAD_BYTES, has_hand_header},
    rtetris::{self, Pit},
    text::Notice,
};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    board::search::MEMORY,
    hand::setup::PIECE_ORDER,
    problem::{Problem, given, optional},
    table,
};

const RTETRIS: &str = "rtetris";
/// How often a running search is looked at.
const GLANCE: Duration = Duration::from_millis(50);
const PIECES_IN_BATCH: usize = 50_000;

/// A blank field has the contest's value. A blank game is the contest's whose file this is.
#[derive(Deserialize, Tsify)]
pub struct ContestOptions {
    game: String,
    pieces: String,
    pit: String,
    seconds: String,
}

#[wasm_bindgen(typescript_custom_section)]
const DESK: &str = "export interface ContestDesk {
    read(length: number): Uint8Array;
    began(game: string): void;
    answered(lines: string, count: number, unproven: number): void;
    noted(note: string): void;
    stillBusy(): void;
}";

#[wasm_bindgen]
extern "C" {
    /// Where the file comes from, and where its answers go.
    #[wasm_bindgen(typescript_type = "ContestDesk")]
    pub type ContestDesk;

    #[wasm_bindgen(method)]
    fn read(this: &ContestDesk, length: usize) -> Vec<u8>;

    #[wasm_bindgen(method)]
    fn began(this: &ContestDesk, game: &str);

    #[wasm_bindgen(method)]
    fn answered(this: &ContestDesk, lines: &str, count: usize, unproven: usize);

    #[wasm_bindgen(method)]
    fn noted(this: &ContestDesk, note: &str);

    #[wasm_bindgen(method, js_name = stillBusy)]
    fn still_busy(this: &ContestDesk);
}

struct File<'a>(&'a ContestDesk);

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer.len()).as_slice().read(buffer)
    }
}

/// The cases before any bad input are still answered.
#[wasm_bindgen(js_name = solveFile)]
pub fn solve_file(options: Ts<ContestOptions>, desk: ContestDesk) -> Result<(), Problem> {
    let options = given(options)?;
    let desk = Arc::new(desk);
    let mut head = Vec::new();
    File(&desk).take(HEAD_BYTES as u64).read_to_end(&mut head).map_err(Problem::new)?;
    if Content::of(&head) == Content::Picture {
        return Err(
            Problem::new("expected text, found a picture").help("open a screenshot under Board")
        );
    }
    let pit = optional("pit", &options.pit)?.unwrap_or(Pit::CONTEST);
    let game = match &options.game[..] {
        "" if has_hand_header(&head) => RTETRIS,
        "" if Cases::of(&head, pit) == Some(Cases::Hands) => RTETRIS,
        "" => "contest",
        chosen => chosen,
    };
    desk.began(game);
    let file = head.chain(File(&desk));
    if game == RTETRIS {
        let order = optional(PIECE_ORDER, &options.pieces)?.unwrap_or_default();
        solve_hands(rtetris::Reader::new(file).with_pit(pit).with_order(order), pit, &desk)
    } else {
        let variant = Variant { game: optional("game", &options.game)?, ..Variant::default() };
        let reader = formats::Reader::new(file, &Format::new(variant, Layout::Headers));
        solve_boards(
            reader,
            time_limit(&options.seconds)?.map_or(TimeLimit::Usual, TimeLimit::Each),
            &desk,
        )
    }
}

fn time_limit(seconds: &str) -> Result<Option<Duration>, Problem> {
    let refusal = || Problem::new("seconds: expected a number such as 2 or 0.5");
    let number = optional("seconds", seconds).map_err(|_| refusal())?;
    number.map(Duration::try_from_secs_f64).transpose().map_err(|_| refusal())
}

fn solve_hands(
    mut reader: rtetris::Reader<impl Read>,
    pit: Pit,
    desk: &ContestDesk,
) -> Result<(), Problem> {
    let table = table::for_pit(pit)?;
    let mut solver = rtetris::Solver::new(&table);
    loop {
        let mut hands = Vec::new();
        let mut pieces = 0;
        let mut read = Ok(());
        while pieces < PIECES_IN_BATCH
            && let Some(next) = reader.next()
        {
            read = next.map(|hand| {
                pieces += hand.pieces().len();
                hands.push(hand);
            });
        }
        let mut lines = String::new();
        for outcome in solver.outcomes(&hands).map_err(Problem::new)? {
            writeln!(lines, "{outcome}").map_err(Problem::new)?;
        }
        desk.answered(&lines, hands.len(), 0);
        read?;
        if pieces < PIECES_IN_BATCH {
            reader.check_rest()?;
            tell(reader.take_notices(), desk);
            return Ok(());
        }
    }
}

fn solve_boards(
    mut reader: formats::Reader<impl Read>,
    limit: TimeLimit,
    desk: &Arc<ContestDesk>,
) -> Result<(), Problem> {
    let mut solver = Solver::with_memory(MEMORY).map_err(Problem::new)?.with_time_limit(limit);
    let watched = Arc::clone(desk);
    solver.monitor().watch(GLANCE, move |_| watched.still_busy());
    for (game, case) in reader.by_ref().zip(1..) {
        let outcome = solver.solve(&game?).outcome;
        desk.answered(&format!("Case {case}: {outcome}\n"), 1, usize::from(!outcome.is_proven()));
    }
    reader.check_rest()?;
    tell(reader.take_notices(), desk);
    Ok(())
}

fn tell(notices: Vec<Notice>, desk: &ContestDesk) {
    notices.iter().for_each(|notice| desk.noted(&notice.to_string()));
}
