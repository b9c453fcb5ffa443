//! Follows a play after another first move. Most moves commute, so many first moves cost nothing,
//! though no search in a share of the time would find that out.

use crate::bubble::{Game, Move, stop::Stop};

/// A bubble, known by where it started.
type Bubble = (usize, usize);

/// A play as the bubbles that each move breaks, wherever they have got to.
pub struct Plan {
    start: TrackedGame,
    groups: Vec<Vec<Bubble>>,
}

impl Plan {
    pub fn new(game: &Game, moves: &[Move]) -> Self {
        let start = TrackedGame::new(game.clone());
        let mut tracked = start.clone();
        let groups = moves
            .iter()
            .flat_map(|played| tracked.play((played.row.into(), played.column.into())))
            .collect();
        Self { start, groups }
    }

    /// The game that starts with `first` and keeps to the plan, as far as that is legal and there is
    /// time, with its moves after the first.
    pub fn after(&self, first: Move, stop: Stop<'_>) -> (Game, Vec<Move>) {
        let mut tracked = self.start.clone();
        tracked.play((first.row.into(), first.column.into()));
        for group in self.groups.iter().take_while(|_| !stop.is_due()) {
            group.iter().find_map(|&bubble| tracked.play(tracked.place_of(bubble)?));
        }
        (tracked.game, tracked.moves.split_off(1))
    }
}

#[derive(Clone)]
struct TrackedGame {
    game: Game,
    /// From the wall outwards, each from the floor up.
    stacks: Vec<Vec<Bubble>>,
    moves: Vec<Move>,
}

impl TrackedGame {
    fn new(game: Game) -> Self {
        let board = game.board();
        let stack = |x| {
            (1..=board.rows())
                .rev()
                .map(|row| (row, board.column_at(x)))
                .filter(|&(row, column)| board.get(row, column).is_some())
                .collect()
        };
        Self { stacks: (0..board.columns()).map(stack).collect(), game, moves: Vec::new() }
    }

    fn place_of(&self, bubble: Bubble) -> Option<(usize, usize)> {
        let board = self.game.board();
        let place_in = |(x, stack): (usize, &Vec<Bubble>)| {
            Some((
                board.rows() - stack.iter().position(|&other| other == bubble)?,
                board.column_at(x),
            ))
        };
        self.stacks.iter().enumerate().find_map(place_in)
    }

    /// The bubbles that a move at this bubble breaks, if it is legal.
    fn play(&mut self, (row, column): (usize, usize)) -> Option<Vec<Bubble>> {
        let cells = self.game.group(row, column);
        let (row, column) = self.game.name_of(&cells);
        self.moves.push(self.game.play(row, column).ok()?);
        let mut broken = Vec::new();
        let board = self.game.board();
        for (x, stack) in self.stacks.iter_mut().enumerate() {
            let mut rows = (1..=board.rows()).rev();
            broken.extend(stack.extract_if(.., |_| {
                rows.next().is_some_and(|row| cells.contains(&(row, board.column_at(x))))
            }));
        }
        self.stacks.retain(|stack| !stack.is_empty());
        Some(broken)
    }
}
