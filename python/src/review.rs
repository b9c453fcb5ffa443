//! `dropsolve.review`

use std::iter;

use dropsolve::{
    record::{Checked, Played, Record},
    rtetris::{self, Round},
    session::{Loss, Mistake, Rated, Review, Wording},
};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};

use crate::{
    errors::bad_value,
    game::Game,
    hand::HandSolution,
    options::Options,
    record,
    solution::Solution,
    table::Table,
    values::{self, Value},
    workers::{self, Limits},
};

/// Says where a play of either game went wrong.
///
/// `play` is a `Game`, with the moves that have been made in it, a solution or a record. The time
/// limit is for all its moves. `table` is for a hand in another pit than 6x7, and the other arguments
/// are as for `solve`.
#[pyfunction]
#[pyo3(signature = (play, *, game=None, time_limit=None, threads=None, memory=None, table=None, **options))]
pub fn review<'py>(
    play: &Value<'py>,
    game: Option<&str>,
    time_limit: Option<f64>,
    threads: Option<i64>,
    memory: Option<i64>,
    table: Option<&Table>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Value<'py>> {
    let py = play.py();
    let checked = replay(play, &Options::new(game, options)?)?;
    let record = Record::of_checked(1, &checked);
    match checked.played {
        Played::Bubble { game, moves } => {
            let limits = Limits { time_limit, threads, memory };
            let played = moves.clone();
            let review = limits.search(py, move |solver| solver.review(&game, &played))?;
            let review = review.map_err(bad_value)?;
            let record = record.with_game_review(&review);
            value_of(py, &review, &moves, &record, |game, next| values::of_move(py, game, next))
        }
        Played::Rtetris { start, hand, moves } => {
            let table = table.cloned().unwrap_or_default();
            let played = moves.clone();
            let work =
                move || rtetris::Solver::new(&table).review(&Round::new(hand, start), &played);
            let review = workers::run(py, Some(1), work)?.map_err(bad_value)?;
            let record = record.with_hand_review(&review);
            value_of(py, &review, &moves, &record, |_, drop| values::of_drop(py, drop))
        }
    }
}

fn replay(play: &Value<'_>, options: &Options) -> PyResult<Checked> {
    let record = if let Ok(game) = play.cast::<Game>() {
        game.try_borrow()?.record()
    } else if let Ok(solution) = play.cast::<Solution>() {
        solution.get().record()
    } else if let Ok(solution) = play.cast::<HandSolution>() {
        solution.get().record()
    } else {
        return record::read(play, &options.asked());
    };
    record.check_with(&options.asked()).map_err(bad_value)
}

fn value_of<'py, P: Wording>(
    py: Python<'py>,
    review: &Review<P>,
    moves: &[P::Move],
    record: &Record,
    of_move: impl Fn(&P, &P::Move) -> PyResult<Value<'py>>,
) -> PyResult<Value<'py>> {
    let mut later = moves.iter();
    let positions: Vec<P> =
        iter::successors(Some(review.start().clone()), |game| game.after(*later.next()?)).collect();
    let of_loss = |loss: Rated<Loss>| match loss.value() {
        Loss::Amount(amount) => amount.into_bound_py_any(py),
        Loss::Win => "win".into_bound_py_any(py),
    };
    let of_mistake = |Mistake { number, made, loss, better, .. }| {
        let before = &positions[number - 1];
        let made = of_move(before, &made)?;
        let better = of_move(before, &better)?;
        values::make(py, "Mistake", (number, made, of_loss(loss)?, loss.is_proven(), better))
    };
    let remarks = review.mistakes().map(|mistake| format!("\n  {}", review.describe(&mistake)));
    let fields = (
        P::number(review.best().value()),
        P::number(review.reached().value()),
        of_loss(review.shortfall())?,
        review.is_proven(),
        review.losses().map(of_loss).collect::<PyResult<Vec<_>>>()?,
        review.mistakes().map(of_mistake).collect::<PyResult<Vec<_>>>()?,
        review.summary() + &String::from_iter(remarks),
        record::json_of(record)?,
    );
    values::make(py, "Review", fields)
}
