//! A session, and the move that is pointed at.

use dropsolve::session::{Choice, Review, Session};

use super::view::{Spot, View};

pub struct Cursor<P: View> {
    pub session: Session<P>,
    /// Until the user points at a move, the best one is chosen.
    pointed_at: Option<P::Move>,
}

impl<P: View> Cursor<P> {
    pub fn new(game: P) -> Self {
        Self { session: Session::new(game), pointed_at: None }
    }

    /// There is none until the game is over.
    pub fn final_review(&self) -> Option<Review<P>> {
        self.session.game().outcome().and_then(|_| self.session.review())
    }

    /// The chosen move's place in the ranking. It means nothing once the game is over.
    pub fn index(&self) -> usize {
        self.choices().iter().position(|choice| Some(choice.first) == self.pointed_at).unwrap_or(0)
    }

    pub fn chosen(&self) -> Option<&Choice<P>> {
        self.choices().get(self.index())
    }

    pub fn choose(&mut self, index: usize) {
        if let Some(choice) = self.choices().get(index) {
            self.pointed_at = Some(choice.first);
        }
    }

    /// Chooses the move that is `steps` further down the ranking.
    pub fn choose_by_rank(&mut self, steps: isize) {
        let count = self.choices().len().max(1) as isize;
        self.choose((self.index() as isize + steps).rem_euclid(count) as usize);
    }

    /// Chooses the nearest move in a direction, which is one row or one column.
    pub fn choose_towards(&mut self, down: isize, right: isize) {
        let Some((row, column)) = self.chosen().map(|choice| P::anchor(choice.first)) else {
            return;
        };
        let distance = |choice: &Choice<P>| {
            let other = P::anchor(choice.first);
            let rows = other.0 as isize - row as isize;
            let columns = other.1 as isize - column as isize;
            let along = rows * down + columns * right;
            let across = (rows * right + columns * down).abs();
            (along > 0).then_some((along + 2 * across, other))
        };
        let ahead = self.choices().iter().zip(0..);
        let nearest = ahead.filter_map(|(choice, index)| Some((distance(choice)?, index))).min();
        if let Some((_, index)) = nearest {
            self.choose(index);
        }
    }

    /// Plays the chosen move if it covers `spot`, or else chooses a move that is there.
    pub fn point_at(&mut self, spot: Spot) {
        let game = self.session.game();
        let covers = |choice: &Choice<P>| game.spots(choice.first).contains(&spot);
        if self.chosen().is_some_and(covers) {
            return self.play();
        }
        let nearby = || self.choices().iter().position(|choice| game.is_at(choice.first, spot));
        if let Some(index) = self.choices().iter().position(covers).or_else(nearby) {
            self.choose(index);
        }
    }

    pub fn play(&mut self) {
        if let Some(&Choice { first, .. }) = self.chosen() {
            self.session.play(first).expect("the session offered it");
            self.pointed_at = None;
        }
    }

    pub fn play_best(&mut self) {
        if self.session.best().is_some() {
            self.choose(0);
            self.play();
        }
    }

    pub fn undo(&mut self) {
        let latest = self.session.moves().last().copied();
        if self.session.undo() {
            self.pointed_at = latest;
        }
    }

    pub fn redo(&mut self) {
        if self.session.redo() {
            self.pointed_at = None;
        }
    }

    fn choices(&self) -> &[Choice<P>] {
        self.session.choices()
    }
}
