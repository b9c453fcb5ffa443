//! What the page draws of a board that is being played.

use dropsolve::{
    bubble::game::{Game, Goal, Place},
    session::{Choice, Session},
};
use serde::Serialize;
use tsify::Tsify;

use super::setup::{Cell, cell_of, cells_of};
use crate::rating::{Rating, Sitting};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    /// Every bubble of the starting board, always in the same order.
    bubbles: Vec<Bubble>,
    /// The legal moves, the best known first.
    groups: Vec<Group>,
    made: Vec<Cell>,
    /// The best play known from here.
    plan: Vec<Cell>,
    /// What that comes to, or what the game came to.
    outlook: Option<Rating>,
    latest_cost: Option<Rating>,
    can_redo: bool,
    are_all_rated: bool,
    counts_moves: bool,
    points: i32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Bubble {
    /// Where it is, or where it broke.
    cell: Cell,
    colour: usize,
    is_broken: bool,
}

#[derive(Serialize, Tsify)]
pub struct Group {
    /// The cell that names it.
    cell: Cell,
    cells: Vec<Cell>,
    colour: usize,
    words: String,
    cost: Option<Rating>,
}

impl BoardView {
    pub fn of(sitting: &Sitting<Game>) -> Self {
        let session = &sitting.session;
        let game = session.game();
        let outlook = sitting.outlook();
        let group = |choice: &Choice<Game>| Group {
            cell: cell_of(choice.first.place()),
            cells: game.board().group(choice.first.place()).places().map(cell_of).collect(),
            colour: choice.first.colour as usize,
            words: choice.first.describe(game),
            cost: Rating::cost::<Game>(outlook, choice.outcome()),
        };
        Self {
            bubbles: bubbles(session),
            groups: session.choices().iter().map(group).collect(),
            made: cells_of(session.moves()),
            plan: session.best().map_or(Vec::new(), |best| cells_of(&best.plan())),
            outlook: outlook.map(Rating::of::<Game>),
            latest_cost: sitting.latest_cost(outlook),
            can_redo: session.can_redo(),
            are_all_rated: session.choices().iter().all(|choice| choice.hint.is_some()),
            counts_moves: game.rules().goal == Goal::FewestMoves,
            points: game.points(),
        }
    }
}

/// Follows each bubble through the moves that were made.
fn bubbles(session: &Session<Game>) -> Vec<Bubble> {
    let mut game = session.start().clone();
    let board = game.board();
    let cells =
        (1..=board.rows()).flat_map(|row| (1..=board.columns()).map(move |column| (row, column)));
    let bubble = |cell @ (row, column)| {
        Some(Bubble {
            cell,
            colour: board.get(Place::new(row, column))? as usize,
            is_broken: false,
        })
    };
    let mut bubbles: Vec<Bubble> = cells.filter_map(bubble).collect();
    for made in session.moves() {
        let mut motion = game.motion(made.place()).expect("a session has only legal moves");
        motion.moved.sort();
        for bubble in bubbles.iter_mut().filter(|bubble| !bubble.is_broken) {
            let place = Place::new(bubble.cell.0, bubble.cell.1);
            bubble.is_broken = motion.broken.contains(place);
            if let Ok(index) = motion.moved.binary_search_by_key(&place, |&(from, _)| from) {
                bubble.cell = cell_of(motion.moved[index].1);
            }
        }
        game.play(made.place()).expect("a session has only legal moves");
    }
    bubbles
}
