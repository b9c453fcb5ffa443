//! Follows a play after another first move. Most moves commute, so many first moves cost nothing,
//! though no search in a share of the time would find that out.

use crate::bubble::{
    game::{Game, Move, Place},
    solver::stop::Stop,
};

/// A bubble, known by the cell where it started.
type Bubble = usize;

/// A play as the bubbles that each move breaks, wherever they have got to.
pub struct Transposer {
    start: TrackedGame,
    groups: Vec<Vec<Bubble>>,
}

impl Transposer {
    pub fn new(game: &Game, moves: &[Move]) -> Self {
        let start = TrackedGame::new(game.clone());
        let mut tracked = start.clone();
        let groups = moves.iter().flat_map(|played| tracked.play(played.place())).collect();
        Self { start, groups }
    }

    /// Moves that start with `first` and keep to the plan, as far as that is legal and there is time.
    pub fn after(&self, first: Move, stop: Stop<'_>) -> Vec<Move> {
        let mut tracked = self.start.clone();
        tracked.play(first.place());
        for group in self.groups.iter().take_while(|_| !stop.is_due()) {
            group.iter().find_map(|&bubble| tracked.play(tracked.places[bubble]?));
        }
        tracked.moves
    }
}

#[derive(Clone)]
struct TrackedGame {
    game: Game,
    /// The bubble at each cell, in reading order. That of an empty cell means nothing.
    bubbles: Vec<Bubble>,
    /// Where each bubble is, until it breaks.
    places: Vec<Option<Place>>,
    moves: Vec<Move>,
}

impl TrackedGame {
    fn new(game: Game) -> Self {
        let places: Vec<_> = game.board().places().map(Some).collect();
        Self { game, bubbles: (0..places.len()).collect(), places, moves: Vec::new() }
    }

    /// The bubbles that a move at `place` breaks, if it is legal.
    fn play(&mut self, place: Place) -> Option<Vec<Bubble>> {
        let motion = self.game.motion(place).ok()?;
        self.moves.push(self.game.play(place).ok()?);
        let board = self.game.board();
        let bubble_at = |place| self.bubbles[board.index_of(place)];
        let broken: Vec<Bubble> = motion.broken.places().map(bubble_at).collect();
        let moved: Vec<_> = motion.moved.iter().map(|&(from, to)| (bubble_at(from), to)).collect();
        for &bubble in &broken {
            self.places[bubble] = None;
        }
        for (bubble, place) in moved {
            self.places[bubble] = Some(place);
            self.bubbles[board.index_of(place)] = bubble;
        }
        Some(broken)
    }
}
