//! The solver as callers see it.

use std::{collections::VecDeque, fmt, io, iter, ops::ControlFlow, time::Duration};

use web_time::Instant;

use super::{
    engine::{BestPlay, Engine, HeadStart, Queue, Receiver, Settings, Task},
    hints::RankFirstMoves,
    monitor::Monitor,
    review::{Play, ReviewPlay},
    solution::{Method, Solution},
    stop::TimeLimit,
    tuned::kernel::{InstructionSet, UnavailableKernel},
};
use crate::{
    bubble::game::{Game, IllegalMove, Move},
    session::{Hint, Review},
};

/// [`Solver::solve_each`] starts boards for this long before it gives their solutions.
const LOOK_AHEAD: Duration = Duration::from_millis(100);

/// Solves games on rayon's threads, each under its own rules and from where it stands. Keep it for
/// many: it reuses its memory.
///
/// ```
/// use std::time::Duration;
/// use dropsolve::{bubble::{game::{Game, Outcome, Rules}, solver::Solver}, session::Rated};
///
/// let game = Game::new("RGG RGR".parse()?, Rules::of_game("samegame")?)?;
/// let mut solver = Solver::with_memory(16 << 20)?.with_time_limit(Duration::from_secs(10));
/// assert_eq!(solver.solve(&game).outcome, Rated::Proven(Outcome::Points(1002)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    engine: Engine,
    settings: Settings,
}

impl Solver {
    /// The bytes that [`Solver::new`] allows: 512 MiB.
    pub const DEFAULT_MEMORY: usize = 512 << 20;

    /// A solver with the default memory and no time limit.
    pub fn new() -> io::Result<Self> {
        Self::with_memory(Self::DEFAULT_MEMORY)
    }

    /// A solver whose tables, diagram and beam stay within `bytes`. Memory is taken only as a search
    /// grows, and less of it never changes a proven score. This fails if the system refuses the
    /// address space.
    pub fn with_memory(bytes: usize) -> io::Result<Self> {
        Ok(Self { engine: Engine::new(bytes)?, settings: Settings::default() })
    }

    /// Gives each board this long. Without a limit, a search goes on improving its play until it has
    /// a proof, which a large board in free play will never have, or is [cancelled](Monitor::cancel).
    #[must_use]
    pub fn with_time_limit(mut self, limit: impl Into<TimeLimit>) -> Self {
        self.set_time_limit(limit);
        self
    }

    /// As [`Solver::with_time_limit`], for a solver that is in use.
    pub fn set_time_limit(&mut self, limit: impl Into<TimeLimit>) {
        self.settings.time_limit = limit.into();
    }

    /// Makes every solution of `game` start from these moves, and so be no worse. They need not
    /// finish it.
    pub fn add_known_play(&mut self, game: &Game, moves: &[Move]) -> Result<(), IllegalMove> {
        let mut played = game.clone();
        let moves = moves.iter().map(|next| played.play(next.place())).collect::<Result<_, _>>()?;
        self.settings.known_plays.entry(game.clone()).or_default().push(moves);
        Ok(())
    }

    /// Forgets all [known plays](Solver::add_known_play).
    pub fn forget_known_plays(&mut self) {
        self.settings.known_plays.clear();
    }

    /// Proves scores by this method, instead of [`Method::Auto`].
    #[must_use]
    pub fn with_method(mut self, method: Method) -> Self {
        self.settings.method = method;
        self
    }

    /// Runs on this instruction set, instead of the fastest that the processor has.
    pub fn with_instruction_set(mut self, set: InstructionSet) -> Result<Self, UnavailableKernel> {
        self.engine.set_instruction_set(set).map(|()| self)
    }

    /// A handle to watch or cancel this solver from another thread.
    pub fn monitor(&self) -> Monitor {
        self.settings.monitor.clone()
    }

    /// Gives the solver a new monitor, and returns it. Earlier ones no longer reach the solver, so
    /// a monitor taken just before a search can cancel that search alone.
    pub fn renew_monitor(&mut self) -> Monitor {
        self.settings.monitor = Monitor::new();
        self.monitor()
    }

    /// Solves one board with all threads.
    pub fn solve(&mut self, game: &Game) -> Solution {
        self.engine.solve(&BestPlay, game, &self.settings, HeadStart::default())
    }

    /// Solves one board, and ranks each of its legal first moves, best first, all within the time limit.
    /// If a limit is too short to play out hundreds of moves, some get no hint.
    pub fn solve_with_hints(&mut self, game: &Game) -> (Solution, Vec<Hint<Game>>) {
        self.engine.solve(&RankFirstMoves, game, &self.settings, HeadStart::default())
    }

    /// The solutions of `games`, in order, worked out as they are asked for.
    ///
    /// Easy boards are solved side by side, and each of the others then gets all threads.
    pub fn solve_each(&mut self, games: impl AsRef<[Game]>) -> impl Iterator<Item = Solution> {
        let mut queue = Queue::new(&BestPlay);
        let mut ready = VecDeque::new();
        iter::from_fn(move || {
            if ready.is_empty() {
                let started = Instant::now();
                let _ = queue.advance(
                    games.as_ref(),
                    &mut self.engine,
                    &self.settings,
                    &mut |solution| {
                        ready.push_back(solution);
                        let has_time = started.elapsed() < LOOK_AHEAD;
                        if has_time { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                    },
                );
            }
            ready.pop_front()
        })
    }

    /// Gives the solutions of `games` to `receive`, in order, until it breaks. It is called on any
    /// of rayon's threads, as soon as each is known, while the others go on with later boards. So this
    /// keeps them busier than [`Solver::solve_each`] can.
    pub fn solve_all(
        &mut self,
        games: &[Game],
        mut receive: impl FnMut(Solution) -> ControlFlow<()> + Send,
    ) {
        self.run_all(&BestPlay, games, &mut receive);
    }

    /// As [`Solver::solve_all`], with what [`Solver::solve_with_hints`] gives for each board.
    pub fn solve_all_with_hints(
        &mut self,
        games: &[Game],
        mut receive: impl FnMut(Solution, Vec<Hint<Game>>) -> ControlFlow<()> + Send,
    ) {
        self.run_all(&RankFirstMoves, games, &mut |(solution, hints)| receive(solution, hints));
    }

    /// Finds what each of `moves` cost. The time limit is for them all.
    pub fn review(&mut self, game: &Game, moves: &[Move]) -> Result<Review<Game>, IllegalMove> {
        let play = Play::new(game, moves)?;
        let review = self.engine.solve(&ReviewPlay, &play, &self.settings, HeadStart::default());
        Ok(review.expect("it had all the memory"))
    }

    /// As [`Solver::solve_all`], with what [`Solver::review`] gives for each play.
    pub fn review_all(
        &mut self,
        plays: &[Play],
        mut receive: impl FnMut(Review<Game>) -> ControlFlow<()> + Send,
    ) {
        let mut receive =
            |review: Option<_>| receive(review.expect("only whole answers are given"));
        self.run_all(&ReviewPlay, plays, &mut receive);
    }

    fn run_all<T: Task>(
        &mut self,
        task: &T,
        games: &[T::Case],
        receive: &mut Receiver<'_, T::Answer>,
    ) {
        let mut queue = Queue::new(task);
        while queue.advance(games, &mut self.engine, &self.settings, receive).is_continue() {}
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
