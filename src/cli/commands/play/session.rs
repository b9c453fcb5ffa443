//! The moves made so far, and the best that is known of each move at each turn.

use std::cmp::Reverse;

use dropsolve::record::Record;

use super::puzzle::{Place, Puzzle, Rating};

/// Tells apart the turns of a session, so that a late rating finds its own.
pub type TurnId = u64;

pub struct Turn<P: Puzzle> {
    pub id: TurnId,
    pub game: P,
    /// Each legal move, the best first.
    pub choices: Vec<Choice<P::Move>>,
    /// The move that is pointed at.
    pub chosen: Option<P::Move>,
    /// The move that led to the next turn.
    made: Option<P::Move>,
    /// Until the user points at a move, the best one is chosen.
    follows_best: bool,
}

pub struct Choice<M> {
    pub first: M,
    pub rating: Option<Rating<M>>,
}

impl<P: Puzzle> Turn<P> {
    fn new(id: TurnId, game: P) -> Self {
        let choices: Vec<_> =
            game.moves().into_iter().map(|first| Choice { first, rating: None }).collect();
        Self {
            id,
            game,
            chosen: choices.first().map(|choice| choice.first),
            choices,
            made: None,
            follows_best: true,
        }
    }

    pub fn best(&self) -> Option<&Rating<P::Move>> {
        self.choices.first()?.rating.as_ref()
    }

    pub fn chosen_index(&self) -> Option<usize> {
        self.choices.iter().position(|choice| Some(choice.first) == self.chosen)
    }

    pub fn is_all_proven(&self) -> bool {
        self.choices
            .iter()
            .all(|choice| choice.rating.as_ref().is_some_and(|rating| rating.is_proven))
    }

    /// Keeps `rating` only if it is better than the one that its move has.
    fn learn(&mut self, rating: Rating<P::Move>) {
        // A search may name a group by any of its cells.
        let (places, worth) = (self.game.places(rating.first), |rating: &Rating<P::Move>| {
            (rating.total, rating.is_proven)
        });
        let is_its_move = |choice: &&mut Choice<P::Move>| {
            choice.first == rating.first
                || self.game.places(choice.first).iter().all(|place| places.contains(place))
        };
        if let Some(choice) = self.choices.iter_mut().find(is_its_move)
            && choice.rating.as_ref().is_none_or(|known| worth(&rating) > worth(known))
        {
            choice.rating = Some(Rating { first: choice.first, ..rating });
        }
        self.choices.sort_by_key(|choice| Reverse(choice.rating.as_ref().map(worth)));
        if self.follows_best {
            self.chosen = self.choices.first().map(|choice| choice.first);
        }
    }
}

pub struct Session<P: Puzzle> {
    /// Those after the current one can be redone.
    turns: Vec<Turn<P>>,
    current: usize,
    last_id: TurnId,
}

impl<P: Puzzle> Session<P> {
    pub fn new(game: P) -> Self {
        Self { turns: vec![Turn::new(0, game)], current: 0, last_id: 0 }
    }

    pub fn turn(&self) -> &Turn<P> {
        &self.turns[self.current]
    }

    pub fn moves_made(&self) -> usize {
        self.current
    }

    pub fn record(&self, case: u64) -> Record {
        let moves: Vec<_> = self.turns[..self.current].iter().flat_map(|turn| turn.made).collect();
        self.turns[0].game.record(case, &moves)
    }

    pub fn learn(&mut self, id: TurnId, ratings: Vec<Rating<P::Move>>) {
        if let Some(turn) = self.turns.iter_mut().rfind(|turn| turn.id == id) {
            ratings.into_iter().for_each(|rating| turn.learn(rating));
        }
    }

    pub fn choose(&mut self, index: usize) {
        let turn = &mut self.turns[self.current];
        if let Some(choice) = turn.choices.get(index) {
            (turn.chosen, turn.follows_best) = (Some(choice.first), false);
        }
    }

    /// Chooses the move that is `steps` further down the ranking.
    pub fn choose_by_rank(&mut self, steps: isize) {
        if let Some(index) = self.turn().chosen_index() {
            self.choose(
                (index as isize + steps).rem_euclid(self.turn().choices.len() as isize) as usize
            );
        }
    }

    /// Chooses the nearest move in a direction, which is one row or one column.
    pub fn choose_towards(&mut self, (down, right): (isize, isize)) {
        let Some((row, column)) = self.turn().chosen.map(P::anchor) else { return };
        let distance = |choice: &Choice<P::Move>| {
            let (other_row, other_column) = P::anchor(choice.first);
            let (rows, columns) =
                (other_row as isize - row as isize, other_column as isize - column as isize);
            let (along, across) =
                (rows * down + columns * right, (rows * right + columns * down).abs());
            (along > 0).then_some((along + 2 * across, other_row, other_column))
        };
        if let Some((_, index)) = self
            .turn()
            .choices
            .iter()
            .zip(0..)
            .filter_map(|(choice, index)| Some((distance(choice)?, index)))
            .min()
        {
            self.choose(index);
        }
    }

    /// Plays the chosen move if it covers `place`, or else chooses a move that is there.
    pub fn point_at(&mut self, place: Place) {
        let Turn { game, choices, chosen, .. } = self.turn();
        if chosen.is_some_and(|chosen| game.places(chosen).contains(&place)) {
            return self.play();
        }
        let covering = choices.iter().position(|choice| game.places(choice.first).contains(&place));
        if let Some(index) =
            covering.or_else(|| choices.iter().position(|choice| game.is_at(choice.first, place)))
        {
            self.choose(index);
        }
    }

    pub fn play(&mut self) {
        let Some(index) = self.turn().chosen_index() else { return };
        self.choose(index);
        let Choice { first, rating } = &self.turn().choices[index];
        let mut next = Turn::new(self.last_id + 1, self.turn().game.after(*first));
        // The plan goes on, so that following it never does worse than was promised.
        if let Some(rating) = rating
            && let Some((&first, rest)) = rating.rest.split_first()
        {
            next.learn(Rating { first, rest: rest.to_vec(), ..*rating });
        }
        self.turns.truncate(self.current + 1);
        self.turns.push(next);
        self.turns[self.current].made = self.turn().chosen;
        (self.current, self.last_id) = (self.current + 1, self.last_id + 1);
    }

    pub fn play_best(&mut self) {
        if self.turn().best().is_some() {
            self.choose(0);
            self.play();
        }
    }

    pub fn undo(&mut self) {
        let Some(earlier) = self.current.checked_sub(1) else { return };
        // What was found since is as good a plan for the move before.
        let found = self.turn().best().zip(self.turns[earlier].made).map(|(best, first)| Rating {
            first,
            total: best.total,
            is_proven: self.turn().is_all_proven(),
            rest: [&[best.first], &best.rest[..]].concat(),
        });
        self.current = earlier;
        found.into_iter().for_each(|rating| self.turns[earlier].learn(rating));
    }

    pub fn redo(&mut self) {
        self.current = (self.current + 1).min(self.turns.len() - 1);
    }
}
