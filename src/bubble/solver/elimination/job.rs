//! One board being solved: shares the time out between the proof and ways to a good play.

use std::time::Duration;

use super::{
    automaton::Cost,
    budget::{Limit, Meter},
    column::MOST_HEIGHT,
    proof::Proof,
    strip::Strip,
    subsets::MOST_SLACK,
    trace::Press,
};
use crate::bubble::{
    game::{Game, Goal, Move, Order, Place, Rules, Slide},
    solver::{
        general,
        incumbent::{Incumbent, Play},
        request::{Found, Request},
        solution::Method,
        stop::Stop,
    },
};

/// The proof's first turn, which most boards of Former's size need no more than.
const FIRST_TURN: Duration = Duration::from_millis(120);
/// A turn that ends loses the work on its last automata, so each is much longer than the one before.
const TURN_GROWTH: u32 = 4;
/// After each, the dives and the beam get one of this many parts of its time.
const DIVE_PARTS: u32 = 3;
const BEAM_PARTS: u32 = 8;
/// Until the dives get to this slack, the beam may be the better way to a play.
const TELLING_SLACK: Cost = 2;

/// Whether this method is the one for `request`.
pub fn takes(request: &Request<'_>) -> bool {
    // With no `..`, a new rule can't be overlooked. Where moves are counted, a scoring is idle.
    let Rules { order, smallest_group, slide, scoring: _, goal } = *request.game.rules();
    let board = request.game.board();
    let is_low =
        |place: Place| board.rows() - place.row < MOST_HEIGHT || board.get(place).is_none();
    goal == Goal::FewestMoves
        && order == Order::FREE
        && smallest_group.get() == 1
        && slide == Slide::None
        && request.method != Method::Search
        && board.places().all(is_low)
}

pub fn solve(request: Request<'_>) -> Found {
    let mut job = Job {
        request,
        best: Incumbent::new(),
        is_proven: false,
        meter: Meter::new(request.stop, request.work, request.space.heap_bytes),
        next_slack: Some(0),
        is_beam_ahead: false,
    };
    for opening in request.openings().chain([&[][..]]) {
        job.offer(general::play_anyhow(request.game, opening));
    }
    let limit = job.work().err();
    job.meter.report();
    let moves = job.best.play().choices;
    if limit == Some(Limit::Memory) && !request.space.can_grow {
        request.note_lack_of_memory();
        request.stop.monitor().show_nothing();
        return general::solve(Request { head_start: &moves, ..request });
    }
    Found { moves, is_proven: job.is_proven, method: Method::Eliminate }
}

struct Job<'a> {
    request: Request<'a>,
    /// Every play clears the board, and scores minus its length.
    best: Incumbent<Move>,
    is_proven: bool,
    meter: Meter<'a>,
    /// That of the next dive, while one may fit.
    next_slack: Option<Cost>,
    /// Whether the latest dives were still too narrow to do better than the beam.
    is_beam_ahead: bool,
}

impl<'a> Job<'a> {
    /// Works until there is a proof or a limit.
    fn work(&mut self) -> Result<(), Limit> {
        // Each colour takes a move.
        let colours = self.request.game.board().census().into_iter().filter(|&count| count > 0);
        self.is_proven = self.fewest_moves() == colours.count();
        if self.is_proven {
            return Ok(());
        }
        self.best.show(&self.request, |_, moves| moves.to_vec());
        let stop = self.request.stop;
        let strip = Strip::new(self.request.game.board(), &mut self.meter)?;
        let mut proof = Proof::new(&strip);
        let mut turn = FIRST_TURN;
        while !self.is_proven {
            stop.check().map_err(|_| Limit::Time)?;
            // A proof that is cut short has no play, so it never gets the last of the time.
            turn = stop.time_left().map_or(turn, |left| turn.min(left / 3 * 2));
            self.meter.run_until(stop.within(turn));
            match proof.finish(self.fewest_moves(), &mut self.meter) {
                Ok(play) => {
                    self.offer_presses(play);
                    self.is_proven = true;
                }
                Err(Limit::Time) => {
                    self.improve(&proof, strip.bytes, turn);
                }
                Err(Limit::Memory) => {
                    self.dive(&proof, stop.share(2).within(turn));
                    return Err(Limit::Memory);
                }
            }
            turn = turn.saturating_mul(TURN_GROWTH);
        }
        Ok(())
    }

    /// Looks for a shorter play, after a `turn` of the proof that was not enough.
    fn improve(&mut self, proof: &Proof<'_>, held_bytes: usize, turn: Duration) {
        let stop = self.request.stop;
        let beam_turn = if self.is_beam_ahead { turn } else { turn / BEAM_PARTS };
        self.run_beam(stop.within(beam_turn), held_bytes);
        let by_beam = self.fewest_moves();
        self.dive(proof, stop.within(turn / DIVE_PARTS));
        self.is_beam_ahead =
            self.fewest_moves() == by_beam && self.next_slack < Some(TELLING_SLACK);
    }

    /// Makes ever wider passes over the whole board, until `stop`.
    fn dive(&mut self, proof: &Proof<'_>, stop: Stop<'a>) {
        self.meter.run_until(stop);
        while let Some(slack) = self.next_slack {
            match proof.dive(slack, self.fewest_moves(), &mut self.meter) {
                Ok(play) => {
                    self.offer_presses(play);
                    self.next_slack = (slack < MOST_SLACK).then_some(slack + 1);
                }
                Err(Limit::Memory) => self.next_slack = None,
                Err(Limit::Time) => break,
            }
        }
    }

    /// On a tall board of many colours, even a narrow pass can be too slow.
    fn run_beam(&mut self, stop: Stop<'_>, held_bytes: usize) {
        let head_start = &self.best.play().choices;
        let mut request = Request { stop, head_start, is_shown: false, ..self.request };
        request.space.heap_bytes -= held_bytes;
        let found = general::solve(request);
        self.is_proven = found.is_proven;
        self.offer(found.moves);
    }

    /// Takes `play`, if there is one, once it has cleared the plain game.
    fn offer_presses(&self, play: Option<Vec<Press>>) {
        let Some(play) = play else { return };
        let mut game = self.request.game.clone();
        let moves = play.into_iter().map(|press| make(press, &mut game)).collect();
        assert_eq!(game.board().bubbles(), 0, "a traced play clears the board");
        self.offer(moves);
    }

    fn offer(&self, moves: Vec<Move>) {
        self.best.offer(Play { score: -(moves.len() as i32), choices: moves });
    }

    fn fewest_moves(&self) -> usize {
        self.best.score().unsigned_abs() as usize
    }
}

fn make(press: Press, game: &mut Game) -> Move {
    let place = Place { row: game.board().rows() - press.height, column: press.column + 1 };
    game.play(place).expect("a traced move is legal")
}
