//! The best play of a board. `docs/bubble-solver.md` has the method.

use std::{fmt, io, iter, time::Duration};

use super::{
    Board, Hint, InstructionSet, Method, Monitor, Rules, Solution, UnavailableKernel,
    engine::{Engine, HeadStart, Settings},
    hints,
};

/// Solves boards on rayon's threads. Keep it for many boards: it reuses its memory.
///
/// ```
/// use std::time::Duration;
/// use dropsolve::bubble::{Order, Rules, Score, Scoring, Solver};
///
/// let rules = Rules::new(Order::FREE, Scoring::SameGame);
/// let mut solver = Solver::with_memory(rules, 16 << 20)?.with_time_limit(Duration::from_secs(10));
/// let solution = solver.solve(&"RGG RGR".parse()?);
/// assert_eq!(solution.score, Score::Proven(1002));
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
    pub fn new(rules: Rules) -> io::Result<Self> {
        Self::with_memory(rules, Self::DEFAULT_MEMORY)
    }

    /// A solver whose tables, diagram and beam stay within `bytes`, or within what the system will
    /// grant if that is less. Memory is taken only as a search grows, and less of it never changes
    /// a proven score. This fails only if not even a few kilobytes are to be had.
    pub fn with_memory(rules: Rules, bytes: usize) -> io::Result<Self> {
        Ok(Self { engine: Engine::new(rules, bytes)?, settings: Settings::default() })
    }

    /// Gives each board this long. Without a limit, a search goes on until it has a proof, which
    /// a large board in free play will never have.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.set_time_limit(limit);
        self
    }

    /// As [`Solver::with_time_limit`], for a solver that is in use.
    pub fn set_time_limit(&mut self, limit: Duration) {
        self.settings.time_limit = Some(limit);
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
    ///
    /// ```
    /// use dropsolve::bubble::{Rules, Score, Solver};
    ///
    /// let mut solver = Solver::new(Rules::default())?;
    /// solver.monitor().cancel();
    /// assert!(!solver.renew_monitor().is_cancelled());
    /// assert_eq!(solver.solve(&"GRG GRG".parse()?).score, Score::Proven(14));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn renew_monitor(&mut self) -> Monitor {
        self.settings.monitor = Monitor::new();
        self.monitor()
    }

    /// Solves one board with all threads.
    pub fn solve(&mut self, board: &Board) -> Solution {
        self.engine.solve(board, &self.settings, HeadStart::default())
    }

    /// Solves one board, and ranks each of its legal first moves, best first, all within the time limit.
    ///
    /// ```
    /// use dropsolve::bubble::{Order, Rules, Score, Scoring, Solver};
    ///
    /// let mut solver = Solver::new(Rules::new(Order::FREE, Scoring::Breaker))?;
    /// let (_, hints) = solver.solve_with_hints(&"RGR RGR".parse()?);
    /// assert_eq!(hints.iter().map(|hint| hint.score).collect::<Vec<_>>(), [14, 6, 6].map(Score::Proven));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with_hints(&mut self, board: &Board) -> (Solution, Vec<Hint>) {
        hints::solve(&mut self.engine, board, &self.settings)
    }

    /// The solutions of `boards`, in order, worked out as they are asked for.
    ///
    /// Easy boards are solved side by side, and each of the others then gets all threads.
    pub fn solve_each(&mut self, boards: &[Board]) -> impl Iterator<Item = Solution> {
        let has_threads = rayon::current_num_threads() > 1;
        let (mut boards, mut tries) = (boards.iter(), Vec::new().into_iter());
        iter::from_fn(move || {
            if has_threads && tries.len() == 0 && boards.len() > 1 {
                tries = self.engine.try_side_by_side(boards.as_slice(), &self.settings).into_iter();
            }
            let board = boards.next()?;
            let tried = tries.next().unwrap_or_else(|| Err(HeadStart::default()));
            Some(tried.unwrap_or_else(|start| self.engine.solve(board, &self.settings, start)))
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
