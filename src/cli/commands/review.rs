//! `dropsolve review`

use std::ops::ControlFlow;

use dropsolve::{
    bubble::{
        game::{Game, Move},
        solver::{Play, Solver, TimeLimit},
    },
    draw::Filmstrip,
    record::{Checked, Played, Record},
    rtetris::{OwnedSolver, Pit, Round},
    session::{Review, Wording},
};

use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
    input::Records,
    interrupt, limits,
    options::{Threads, parse_memory, parse_time_limit},
    painter::Painter,
    progress,
    record_options::{RecordFormat, RecordOptions, line_of},
    tables, unanswered,
};

/// Records are read this many at a time, so that easy boards can be reviewed side by side.
const BATCH: usize = 256;

const AFTER_HELP: &str = "\
A move's loss is the best result before it, less the best after it. Where that is
not proven, it is what a better play that was found gains, and the exit status is 3.

Examples:
  dropsolve review plays.jsonl
  dropsolve review plays.jsonl --time-limit 1min --format jsonl
  dropsolve review plays.jsonl --svg mistakes";

/// Say where each recorded play went wrong, and what would have been better
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    records: RecordOptions,

    /// The time for all the moves of one board, such as 2s, 500ms or `none`
    /// [default: none, or 10s in free order]
    #[arg(long, value_name = "TIME", value_parser = parse_time_limit)]
    time_limit: Option<TimeLimit>,

    /// The most memory that the search may use in all, such as 48M or 2G [default: 512M]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,

    #[command(flatten)]
    threads: Threads,
}

struct Case {
    number: u64,
    checked: Checked,
    /// The record as it was written.
    line: Vec<u8>,
}

struct Reviewer<'a> {
    printer: Printer<'a>,
    boards: Solver,
    /// For the pit of the latest hand.
    hands: Option<OwnedSolver>,
}

struct Printer<'a> {
    args: &'a Args,
    painter: Painter,
    exit: Exit,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (mut records, may_block) = self.records.open()?;
        self.threads.start()?;
        let (solver, _) = limits::start_solver(self.memory.unwrap_or(Solver::DEFAULT_MEMORY))?;
        let boards = solver.with_time_limit(self.time_limit.unwrap_or(TimeLimit::Usual));
        interrupt::cancels(boards.monitor());
        let painter = Painter::new(&self.records.pictures)?;
        let printer = Printer { args: &self, painter, exit: Exit::Success };
        let mut reviewer = Reviewer { printer, boards, hands: None };
        let review_all = || {
            loop {
                let mut batch = Vec::new();
                let reading = fill(&mut batch, if may_block { 1 } else { BATCH }, &mut records);
                reviewer.review(&batch, may_block)?;
                if reading?.is_break() {
                    return Result::Ok(());
                }
            }
        };
        progress::watch(|| "reviewing".to_owned(), review_all)?;
        Ok(reviewer.printer.exit)
    }
}

/// This breaks when the records end. Those before a bad one stay in the `batch`.
fn fill(batch: &mut Vec<Case>, most: usize, records: &mut Records) -> Result<ControlFlow<()>> {
    while batch.len() < most {
        let Some((case, checked)) = records.next_replay()? else {
            return Ok(ControlFlow::Break(()));
        };
        batch.push(Case { number: case.unwrap_or(records.count), checked, line: records.line() });
    }
    Ok(ControlFlow::Continue(()))
}

/// The play of a board whose record is right.
fn board_in(Case { checked, .. }: &Case) -> Option<(&Game, &[Move])> {
    match (&checked.played, &checked.verdict) {
        (Played::Bubble { game, moves }, Ok(_)) => Some((game, moves)),
        _ => None,
    }
}

impl Reviewer<'_> {
    fn review(&mut self, batch: &[Case], may_block: bool) -> Result {
        let format = self.printer.args.records.format;
        for cases in batch.chunk_by(|one, next| board_in(one).and(board_in(next)).is_some()) {
            let lines: Vec<_> = cases.iter().map(|case| &case.line[..]).collect();
            let answer = || match cases {
                [case] if board_in(case).is_none() => self.review_other(case).map(|()| 1),
                _ => self.review_boards(cases),
            };
            match format {
                RecordFormat::Jsonl => unanswered::answer_or_pass_on(&lines, may_block, answer)?,
                RecordFormat::Text => interrupt::uninterrupted(answer).map(drop)?,
            }
        }
        console::flush()
    }

    /// Reviews a hand, or says what is wrong with a record.
    fn review_other(&mut self, Case { number, checked, .. }: &Case) -> Result {
        if let Err(fault) = &checked.verdict {
            let failure = Failure::new(Exit::FoundWrong, format_args!("case {number}: {fault}"));
            self.printer.exit = console::report(&failure);
        } else if let Played::Rtetris { start, hand, moves } = &checked.played {
            let round = Round::new(hand.clone(), *start);
            let review = self.hands_in(start.pit())?.with(|it| it.review(&round, moves));
            let review = review.map_err(|error| Failure::caused_by(Exit::File, error))?;
            let record = || Record::of_checked(*number, checked).with_hand_review(&review);
            let strip = || Filmstrip::of_hand(*start, hand, moves);
            self.printer.print("rtetris", *number, &review, record, strip)?;
        }
        Ok(())
    }

    /// Returns how many it has reviewed, which a cancel makes fewer than all.
    fn review_boards(&mut self, all: &[Case]) -> Result<usize> {
        let play = |(game, moves)| Play::new(game, moves).expect("a replay has only legal moves");
        let plays: Vec<_> = all.iter().flat_map(board_in).map(play).collect();
        let mut cases = all.iter();
        let monitor = self.boards.monitor();
        let mut printed = Ok(());
        self.boards.review_all(&plays, |review| {
            let case = cases.next().expect("each play has one review");
            let (game, moves) = board_in(case).expect("they are all of boards");
            let record =
                || Record::of_checked(case.number, &case.checked).with_game_review(&review);
            let strip = || Filmstrip::of_game(game, moves, review.summary());
            printed = self.printer.print("bubble", case.number, &review, record, strip);
            let is_last = printed.is_err() || monitor.is_cancelled();
            if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        printed.map(|()| all.len() - cases.len())
    }

    fn hands_in(&mut self, pit: Pit) -> Result<&mut OwnedSolver> {
        let solver = match self.hands.take().filter(|solver| solver.table().pit() == pit) {
            Some(solver) => solver,
            None => OwnedSolver::new(tables::from_folder(pit)?),
        };
        Ok(self.hands.insert(solver))
    }
}

impl Printer<'_> {
    fn print<'s, P: Wording>(
        &mut self,
        game: &str,
        case: u64,
        review: &Review<P>,
        record: impl FnOnce() -> Record,
        strip: impl Fn() -> Filmstrip<'s>,
    ) -> Result {
        if !review.is_proven() && self.exit == Exit::Success {
            self.exit = Exit::Unproven;
        }
        let mut text = match self.args.records.format {
            RecordFormat::Jsonl => line_of(&record())?,
            RecordFormat::Text => {
                let mut text = format!("Case {case}: {}\n", review.summary()).into_bytes();
                console::indent(review.mistakes().map(|it| review.describe(&it)), &mut text);
                text
            }
        };
        let painted = self.painter.paint(game, case, || strip().with_review(review), &mut text);
        painted.and(console::print(text))
    }
}
