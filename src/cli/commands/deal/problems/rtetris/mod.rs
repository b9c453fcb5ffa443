//! Rtetris as a package.

use dropsolve::rtetris::{Hand, Outcome, Piece, PieceOrder, Solver};

use super::{
    problem::Problem,
    sources::{Mistake, Sources, replace_once},
};
use crate::cli::contest::{Dealt, Rtetris, traps};

const SAMPLE_DIGITS: &str = "24531135257266";
const SAMPLE_ANSWER: Outcome = Outcome::Won { lines: 9 };

const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "solves_only_the_start",
        diff: include_str!("mistakes/solves_only_the_start.diff"),
    },
    Mistake { name: "assumes_every_line", diff: include_str!("mistakes/assumes_every_line.diff") },
    Mistake { name: "refuses_overhangs", diff: include_str!("mistakes/refuses_overhangs.diff") },
    Mistake { name: "tests_height_late", diff: include_str!("mistakes/tests_height_late.diff") },
    Mistake {
        name: "keeps_lowest_profiles",
        diff: include_str!("mistakes/keeps_lowest_profiles.diff"),
    },
    Mistake { name: "keeps_the_pit", diff: include_str!("mistakes/keeps_the_pit.diff") },
];

impl Problem for Rtetris<'_> {
    fn sources(&self) -> Sources {
        let statement = include_str!("problem.tex");
        let solution = include_str!("solution.cpp");
        Sources {
            name: "Rtetris",
            origin: "Adapted from the New Zealand Programming Contest 2016",
            statement: replace_once(
                statement,
                "% The pieces are drawn here.",
                &drawing(self.order),
            ),
            validator: include_str!("validate.cpp"),
            solution: replace_once(solution, "IJLOSTZ", &self.order.to_string()),
            mistakes: MISTAKES,
        }
    }

    /// The published digits, if they have the published answer in this order of pieces. Otherwise
    /// the pieces that they are in the default order.
    fn sample(&self) -> Vec<Dealt<Hand>> {
        let readings = [self.order, PieceOrder::default()].into_iter();
        let mut hands = readings.flat_map(|order| Hand::parse_with(SAMPLE_DIGITS, order));
        let mut solver = Solver::new(self.table);
        let sample = hands.find(|hand| solver.outcome(hand).is_ok_and(|it| it == SAMPLE_ANSWER));
        sample.into_iter().map(Dealt::of_kind("sample")).collect()
    }

    fn traps() -> Vec<Dealt<Hand>> {
        traps::hands()
    }
}

/// The pieces side by side under their digits, in LaTeX that both PDF and HTML show alike.
fn drawing(order: PieceOrder) -> String {
    let line = |part: &dyn Fn(Piece) -> String| {
        let parts = order.pieces().map(|piece| format!("{:11}", part(piece)));
        parts.concat().trim_end().to_owned()
    };
    let row = |piece: Piece, y: u8| {
        (0..4).map(|x| if piece.cells(0).contains(&(x, y)) { "[]" } else { "  " }).collect()
    };
    let digits = line(&|piece| format!("{} ({piece})", order.digit(piece)));
    let upper = line(&|piece| row(piece, 1));
    let lower = line(&|piece| row(piece, 0));
    format!("\\begin{{verbatim}}\n{digits}\n\n{upper}\n{lower}\n\\end{{verbatim}}")
}
