//! What the page draws of a board that is being played.

use dropsolve::{
    bubble::game::{Board, Game, Goal, Move, Outcome, Place, Rules, Scoring},
    session::{Choice, Hint, Rated, Session},
};
use serde::Serialize;
use tsify::Tsify;

use super::setup::{Cell, cell_of, cells_of};
use crate::rating::Rating;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    /// Every bubble of the starting board, always in the same order.
    bubbles: Vec<Bubble>,
    /// The legal moves, the best known first.
    groups: Vec<Group>,
    made: Vec<Cell>,
    /// The plan that is being followed from here. It is empty until one is held.
    plan: Vec<Cell>,
    /// The best play known from the start, unless that is the moves made and the plan.
    best: Vec<Cell>,
    /// What the plan comes to, or else the best play so far, or the game itself.
    ending: Option<Ending>,
    /// What a better plan comes to.
    offer: Option<Ending>,
    latest_cost: Option<Rating>,
    can_redo: bool,
    /// Whether the best play from here is proven.
    is_solved: bool,
    are_all_proven: bool,
    aim: BoardAim,
    points: i32,
    /// The board as it stands, as it can be typed.
    text: String,
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Ending {
    result: Rating,
    /// How many bubbles it leaves.
    left: usize,
}

/// What a player of the game cares about.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum BoardAim {
    Points,
    Moves,
    Clearing,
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
    pub fn of(session: &Session<Game>, note: Option<String>) -> Self {
        let game = session.game();
        let outlook = session.prospect();
        let ending = |plan: &[Move], outcome: Rated<Outcome>| {
            let broken: usize = plan.iter().map(|next| usize::from(next.size)).sum();
            Ending { result: Rating::of::<Game>(outcome), left: game.board().bubbles() - broken }
        };
        // A hint's own proof is only of its first move, so the proof here is the outlook's.
        let ending_of = |hint: &Hint<Game>| {
            let own = hint.outcome.value();
            let outcome = outlook.filter(|best| best.value() == own);
            ending(&hint.plan(), outcome.unwrap_or(Rated::BestFound(own)))
        };
        let plan = session.held().map_or(Vec::new(), Hint::plan);
        let followed = [session.moves(), &plan].concat();
        let shown = session.held().or(session.best()).map(ending_of);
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
            plan: cells_of(&plan),
            best: cells_of(
                &session.best_play().filter(|best| *best != followed).unwrap_or_default(),
            ),
            ending: shown.or(outlook.map(|outcome| ending(&[], outcome))),
            offer: session.offer().map(ending_of),
            latest_cost: session.latest_loss().map(Rating::of_loss),
            can_redo: session.can_redo(),
            is_solved: outlook.is_some_and(Rated::is_proven),
            are_all_proven: session.is_all_proven(),
            aim: match game.rules() {
                Rules { goal: Goal::FewestMoves, .. } => BoardAim::Moves,
                Rules { scoring: Scoring::CLEAR, .. } => BoardAim::Clearing,
                _ => BoardAim::Points,
            },
            points: game.points(),
            text: text_of(game.board()),
            notes: Vec::from_iter(note),
        }
    }
}

fn text_of(board: &Board) -> String {
    let Some(labels) = board.labels() else { return board.to_string() };
    let row = |row: usize| {
        let cells = (1..=board.columns()).map(|column| board.get(Place::new(row, column)));
        let symbols = cells.map(|cell| cell.map_or(".", |colour| labels.symbol(colour)));
        symbols.collect::<Vec<_>>().join(" ") + "\n"
    };
    (1..=board.rows()).map(row).collect()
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
