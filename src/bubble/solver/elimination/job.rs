//! One board being solved: shares the time out between the proof and ways to a good play.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use web_time::Instant;

use super::{
    automaton::Cost,
    budget::{Limit, Meter},
    column::MOST_HEIGHT,
    proof::Proof,
    strip::Strip,
    subsets::MOST_SLACK,
    trace::Press,
};
use crate::{
    bubble::{
        game::{Game, Goal, Move, Order, Place, Slide},
        solver::{
            general,
            request::{HeadStart, Request},
            solution::{Method, Solution},
            stop::Stop,
        },
    },
    session::Rated,
    sync::lock,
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
    let rules = request.game.rules();
    let board = request.game.board();
    let is_low =
        |place: Place| board.rows() - place.row < MOST_HEIGHT || board.get(place).is_none();
    rules.goal == Goal::FewestMoves
        && rules.order == Order::FREE
        && rules.smallest_group.get() == 1
        && rules.slide == Slide::None
        && request.method.is_some_and(|method| method != Method::Search)
        && board.places().all(is_low)
}

pub fn solve(request: Request<'_>) -> Solution {
    let started = Instant::now();
    let best = general::solve(Request { method: None, ..request });
    let mut job = Job {
        request,
        shown: Arc::new(Mutex::new(best.moves.clone())),
        best,
        meter: Meter::new(request.stop, request.space.heap_bytes),
        next_slack: Some(0),
        is_beam_ahead: false,
    };
    let limit = job.work().err();
    let Job { mut best, meter, .. } = job;
    best.stats.positions += meter.steps;
    best.stats.nodes += meter.nodes;
    best.stats.memory = best.stats.memory.max(meter.peak_bytes);
    best.stats.time = request.head_start.stats.time + started.elapsed();
    best.stats.method = Method::Eliminate;
    // A board in a lane is tried again, with all the memory.
    if limit == Some(Limit::Memory) && !request.space.is_shared {
        let monitor = request.stop.monitor();
        monitor.note_lack_of_memory();
        monitor.show_nothing();
        return general::solve(Request { head_start: &HeadStart::after(&best), ..request });
    }
    best
}

struct Job<'a> {
    request: Request<'a>,
    best: Solution,
    /// Its moves, for the monitor.
    shown: Arc<Mutex<Vec<Move>>>,
    meter: Meter<'a>,
    /// That of the next dive, while one may fit.
    next_slack: Option<Cost>,
    /// Whether the latest dives were still too narrow to do better than the beam.
    is_beam_ahead: bool,
}

impl<'a> Job<'a> {
    /// Works until there is a proof or a limit.
    fn work(&mut self) -> Result<(), Limit> {
        if self.best.outcome.is_proven() {
            return Ok(());
        }
        self.request.show(|| {
            let shown = Arc::clone(&self.shown);
            Arc::new(move || Some(lock(&shown).clone()))
        });
        let stop = self.request.stop;
        let strip = Strip::new(self.request.game.board(), &mut self.meter)?;
        let mut proof = Proof::new(&strip);
        let mut turn = FIRST_TURN;
        while !self.best.outcome.is_proven() {
            stop.check().map_err(|_| Limit::Time)?;
            // A proof that is cut short has no play, so it never gets the last of the time.
            turn = stop.time_left().map_or(turn, |left| turn.min(left / 3 * 2));
            self.meter.run_until(stop.within(turn));
            match proof.finish(self.best.moves.len(), &mut self.meter) {
                Ok(play) => {
                    self.offer(play);
                    self.best.outcome = Rated::Proven(self.best.outcome.value());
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
        let by_beam = self.best.moves.len();
        self.dive(proof, stop.within(turn / DIVE_PARTS));
        self.is_beam_ahead =
            self.best.moves.len() == by_beam && self.next_slack < Some(TELLING_SLACK);
    }

    /// Makes ever wider passes over the whole board, until `stop`.
    fn dive(&mut self, proof: &Proof<'_>, stop: Stop<'a>) {
        self.meter.run_until(stop);
        while let Some(slack) = self.next_slack {
            match proof.dive(slack, self.best.moves.len(), &mut self.meter) {
                Ok(play) => {
                    self.offer(play);
                    self.next_slack = (slack < MOST_SLACK).then_some(slack + 1);
                }
                Err(Limit::Memory) => self.next_slack = None,
                Err(Limit::Time) => break,
            }
        }
    }

    /// On a tall board of many colours, even a narrow pass can be too slow.
    fn run_beam(&mut self, stop: Stop<'_>, held_bytes: usize) {
        let head_start = &HeadStart::after(&self.best);
        let mut request = Request { stop, head_start, shown_as: None, ..self.request };
        request.space.heap_bytes -= held_bytes;
        self.best = general::solve(request);
        lock(&self.shown).clone_from(&self.best.moves);
    }

    /// Takes `play`, which is shorter than the best, once it has cleared the plain game.
    fn offer(&mut self, play: Option<Vec<Press>>) {
        let Some(play) = play else { return };
        let mut game = self.request.game.clone();
        self.best.moves = play.into_iter().map(|press| make(press, &mut game)).collect();
        self.best.outcome =
            Rated::BestFound(game.outcome().expect("a traced play clears the board"));
        lock(&self.shown).clone_from(&self.best.moves);
    }
}

fn make(press: Press, game: &mut Game) -> Move {
    let place = Place { row: game.board().rows() - press.height, column: press.column + 1 };
    game.play(place).expect("a traced move is legal")
}
