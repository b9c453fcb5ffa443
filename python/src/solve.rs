//! The functions that search boards.

use std::ops::ControlFlow;

use dropsolve::{
    bubble::{
        game::{self, Move, Outcome},
        solver::Solver,
    },
    session::Rated,
};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    errors::each_in,
    game::Game,
    options::Options,
    solution::{Solution, move_count_of},
    source::{self, Case},
    values::{self, Value},
    workers::Limits,
};

/// A game to solve, and legal moves to start from.
struct Problem {
    game: Game,
    known: Vec<Move>,
}

impl Problem {
    fn read(board: &Value<'_>, options: &Options) -> PyResult<Self> {
        if let Ok(game) = board.cast::<Game>() {
            return Ok(Self { game: game.try_borrow()?.under(options)?, known: Vec::new() });
        }
        if let Ok(solution) = board.cast::<Solution>() {
            let Solution { game, found } = solution.get();
            return Ok(Self { game: game.under(options)?, known: found.moves.clone() });
        }
        Case::read(board, options).map(Self::of_case)
    }

    fn read_all(boards: &Value<'_>, options: &Options) -> PyResult<Vec<Self>> {
        if let Some(file) = source::bytes_of(boards)? {
            return Ok(Case::read_all(boards.py(), file, options)?
                .into_iter()
                .map(Self::of_case)
                .collect());
        }
        each_in("boards", boards, |board| Self::read(board, options))
    }

    fn of_case(Case { game, name, moves }: Case) -> Self {
        Self { game: Game::unplayed(game, name), known: moves }
    }

    /// Tells `solver` what is known, and gives the game for it.
    fn brief(&self, solver: &mut Solver) -> &game::Game {
        if !self.known.is_empty() {
            solver.add_known_play(&self.game.now, &self.known).expect("they have been played");
        }
        &self.game.now
    }
}

/// Finds the best play of a board.
///
/// `board` is a list of rows or an array, with -1 or None for an empty cell; text, as the command
/// reads it; or the bytes or `pathlib.Path` of a screenshot or a text file. `game` is one of `GAMES`,
/// and is required for those. A `Game` has its own rules, and is solved from where it stands. So have
/// a `Solution` and a record, whose play is improved on.
///
/// `time_limit` is in seconds, or `math.inf`. The default is 10 in free order, and otherwise none.
/// `threads` is every core, and `memory` is 512 MiB, in bytes.
///
/// The options are the command's: order, smallest_group, slide, scoring, points, bonus, penalty,
/// must_clear and fewest_moves for the rules; colours and empty for the cells; size and crop for a
/// screenshot.
#[pyfunction]
#[pyo3(signature = (board, *, game=None, time_limit=None, threads=None, memory=None, **options))]
pub fn solve(
    board: &Value<'_>,
    game: Option<&str>,
    time_limit: Option<f64>,
    threads: Option<i64>,
    memory: Option<i64>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Solution> {
    let problem = Problem::read(board, &Options::new(game, options)?)?;
    Limits { time_limit, threads, memory }.search(board.py(), move |solver| {
        let game = problem.brief(solver);
        Solution { found: solver.solve(game), game: problem.game }
    })
}

/// As `solve` for each of `boards`, side by side on every core. The time limit is for each.
///
/// `boards` may also be one text or file that holds them all. All are read before any is solved.
#[pyfunction]
#[pyo3(signature = (boards, *, game=None, time_limit=None, threads=None, memory=None, **options))]
pub fn solve_many(
    boards: &Value<'_>,
    game: Option<&str>,
    time_limit: Option<f64>,
    threads: Option<i64>,
    memory: Option<i64>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Solution>> {
    let problems = Problem::read_all(boards, &Options::new(game, options)?)?;
    Limits { time_limit, threads, memory }.search(boards.py(), move |solver| {
        let games: Vec<_> = problems.iter().map(|problem| problem.brief(solver).clone()).collect();
        let mut solutions = Vec::with_capacity(games.len());
        let mut problems = problems.into_iter();
        let monitor = solver.monitor();
        solver.solve_all(&games, |found| {
            let game = problems.next().expect("each board has one solution").game;
            solutions.push(Solution { game, found });
            if monitor.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        solutions
    })
}

/// Ranks every legal move of a board, best first. The arguments are as for `solve`.
///
/// The time limit is for them all. A move that it leaves no time for comes last, with no result.
#[pyfunction]
#[pyo3(signature = (board, *, game=None, time_limit=None, threads=None, memory=None, **options))]
pub fn hints<'py>(
    board: &Value<'py>,
    game: Option<&str>,
    time_limit: Option<f64>,
    threads: Option<i64>,
    memory: Option<i64>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Value<'py>>> {
    let py = board.py();
    let problem = Problem::read(board, &Options::new(game, options)?)?;
    let game = problem.game.now.clone();
    let hints = Limits { time_limit, threads, memory }.search(py, move |solver| {
        let game = problem.brief(solver);
        solver.solve_with_hints(game).1
    })?;
    let value = |(first, outcome): (Move, Rated<Outcome>)| {
        let first = values::of_move(py, &game, &first)?;
        let result = outcome.value();
        values::make(
            py,
            "Hint",
            (first, result.points(), move_count_of(result), outcome.is_proven()),
        )
    };
    let rated = hints.iter().map(|hint| (hint.first, hint.outcome));
    let with_no_result = |first| (first, Rated::BestFound(Outcome::Uncleared));
    rated.chain(game.unrated_moves(&hints).into_iter().map(with_no_result)).map(value).collect()
}
