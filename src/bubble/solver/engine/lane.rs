//! A lane solves one board at a time, with its own part of the memory, by the methods that take it.

use std::{borrow::Cow, collections::HashMap, sync::Arc, time::Duration};

use web_time::Instant;

use super::must_clear;
use crate::{
    bubble::{
        game::{Game, Move, Rules},
        solver::{
            elimination, general,
            helpers::Helpers,
            monitor::Monitor,
            request::{Request, Workspace},
            solution::{Method, Solution, Stats},
            stop::{Stop, TimeLimit},
            tuned::{self, Runners, Scorer},
            work::Work,
        },
    },
    session::Rated,
};

/// How long any board may stay in a lane beside others.
const LANE_TIME: Duration = Duration::from_millis(100);
/// One that would lose its work by leaving may stay for one of this many parts of its time limit.
const LANE_PARTS: u32 = 10;

/// What the caller asks of every board.
#[derive(Clone, Debug)]
pub struct Settings {
    pub method: Method,
    pub time_limit: TimeLimit,
    pub monitor: Monitor,
    /// Legal moves that the caller has for some games.
    pub known_plays: HashMap<Game, Vec<Vec<Move>>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            time_limit: TimeLimit::None,
            monitor: Monitor::new(),
            known_plays: HashMap::new(),
        }
    }
}

/// Some rules, in the forms that the methods want.
pub struct Prepared {
    pub rules: Rules,
    /// There is none if the tuned methods can't take these rules as they are.
    tuned: Option<Arc<Scorer>>,
}

impl Prepared {
    pub fn new(rules: Rules) -> Self {
        Self { rules, tuned: Scorer::of(&rules).map(Arc::new) }
    }
}

/// What is known of a board that is not solved yet.
#[derive(Default)]
pub struct HeadStart {
    /// Legal moves, which need not finish the game.
    pub moves: Vec<Move>,
    /// Work and time that count towards the board's.
    pub stats: Stats,
}

impl HeadStart {
    pub fn after(solution: &Solution) -> Self {
        Self { moves: solution.moves.clone(), stats: solution.stats }
    }
}

pub struct Attempt<T> {
    pub answer: T,
    /// There is one if the board needs more than a lane beside others can give it.
    pub head_start: Option<HeadStart>,
}

/// The methods that take a game.
enum Family<'a> {
    Elimination,
    Tuned(Cow<'a, Arc<Scorer>>),
    General,
}

/// Every game that it is given must have the rules that were prepared.
pub struct Lane<'a> {
    pub(super) prepared: &'a Prepared,
    pub(super) settings: &'a Settings,
    pub(super) space: Workspace<'a>,
    pub(super) runners: &'a Runners,
}

impl<'a> Lane<'a> {
    /// The stop for a board that starts now, and has had `spent` of its time already.
    pub fn stop(&self, spent: Duration) -> Stop<'a> {
        let limit = self.settings.time_limit.under(&self.prepared.rules);
        let time_left = limit.map(|limit| limit.saturating_sub(spent));
        Stop::when_cancelled(&self.settings.monitor).within(time_left)
    }

    /// Solves one of the caller's games.
    pub fn solve(&self, game: &Game, stop: Stop<'_>, head_start: &HeadStart) -> Attempt<Solution> {
        let work = Work::new(&self.settings.monitor);
        let request = Request { is_shown: true, ..self.request(game, stop, &work, head_start) };
        let attempt = self.run(request, head_start.stats);
        if self.space.helpers.are_all() {
            self.settings.monitor.show_nothing();
        }
        attempt
    }

    /// Solves a later position of one of the caller's games, which the monitor does not show.
    pub fn solve_later_game(
        &self,
        game: &Game,
        stop: Stop<'_>,
        head_start: &HeadStart,
    ) -> Attempt<Solution> {
        let work = Work::new(&self.settings.monitor);
        self.run(self.request(game, stop, &work, head_start), head_start.stats)
    }

    pub fn helpers(&self) -> &Helpers {
        self.space.helpers
    }

    pub fn has_known_play(&self, game: &Game) -> bool {
        self.settings.known_plays.contains_key(game)
    }

    fn request<'r>(
        &'r self,
        game: &'r Game,
        stop: Stop<'r>,
        work: &'r Work<'r>,
        head_start: &'r HeadStart,
    ) -> Request<'r> {
        debug_assert_eq!(*game.rules(), self.prepared.rules);
        Request {
            game,
            method: self.settings.method,
            stop,
            space: self.space,
            work,
            head_start: &head_start.moves,
            known_plays: self.settings.known_plays.get(game).map_or(&[], Vec::as_slice),
            is_shown: false,
        }
    }

    /// `earlier` is the work that the board has had already.
    fn run(&self, mut request: Request<'_>, earlier: Stats) -> Attempt<Solution> {
        let started = Instant::now();
        let Request { game, stop, .. } = request;
        let family = self.family_for(&request);
        if self.space.can_grow
            && let Some(time) = time_in_lane(&family, &request)
        {
            request.stop = stop.preempted_after(time);
        }
        let found = match &family {
            Family::Elimination => elimination::solve(request),
            Family::Tuned(scorer) => self.runners.run(scorer, request),
            Family::General => general::solve(request),
        };
        let mut stats = Stats {
            time: earlier.time + started.elapsed(),
            method: found.method,
            instruction_set: self.runners.instruction_set_for(game.board()),
            ..request.work.stats()
        };
        stats.absorb(earlier);
        let outcome = Rated::new(game.outcome_after(&found.moves), found.is_proven);
        let answer = Solution { outcome, moves: found.moves, stats };
        let needs_more = self.space.can_grow && !found.is_proven && !stop.is_due();
        Attempt { head_start: needs_more.then(|| HeadStart::after(&answer)), answer }
    }

    fn family_for(&self, request: &Request<'_>) -> Family<'a> {
        if elimination::takes(request) {
            return Family::Elimination;
        }
        if !Runners::can_hold(request.game.board()) {
            return Family::General;
        }
        let for_clearing = || must_clear::scorer(request.game).map(Arc::new).map(Cow::Owned);
        let scorer = self.prepared.tuned.as_ref().map(Cow::Borrowed).or_else(for_clearing);
        scorer.map_or(Family::General, Family::Tuned)
    }
}

/// How long a board may keep its lane, unless that is until it outgrows the memory.
fn time_in_lane(family: &Family<'_>, request: &Request<'_>) -> Option<Duration> {
    let would_lose_work = match family {
        Family::Elimination => true,
        Family::Tuned(scorer) => tuned::saturates(scorer, request),
        Family::General => false,
    };
    if !would_lose_work {
        return Some(LANE_TIME);
    }
    request.stop.time_left().map(|limit| LANE_TIME.max(limit / LANE_PARTS))
}
