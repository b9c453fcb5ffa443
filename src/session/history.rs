//! The moves made so far, and the best that is known of each move at each turn.

use std::cmp::Reverse;

use super::puzzle::{Hint, Puzzle, Rated};

/// Tells apart the positions of a session, so that hints that come late find their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn(u64);

/// A legal move, with the best plan known for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice<P: Puzzle> {
    /// The move.
    pub first: P::Move,
    /// There is none until one is learned.
    pub hint: Option<Hint<P>>,
}

/// A move that is not one of a session's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that move is not legal now")]
#[non_exhaustive]
pub struct NotLegal;

/// A game being played. A move's plan is only ever replaced by a better one, and following the best
/// never does worse than was promised.
#[derive(Clone, Debug)]
pub struct Session<P: Puzzle> {
    /// From the start. Those after the current one can be redone.
    positions: Vec<Position<P>>,
    /// The move from each position to the next.
    moves: Vec<P::Move>,
    current: usize,
    latest_turn: Turn,
}

#[derive(Clone, Debug)]
struct Position<P: Puzzle> {
    turn: Turn,
    game: P,
    /// The best first.
    choices: Vec<Choice<P>>,
    /// What the best play from here is proven to come to.
    optimum: Option<P::Outcome>,
}

impl<P: Puzzle> Session<P> {
    /// A session that starts from `game`.
    pub fn new(game: P) -> Self {
        let positions = vec![Position::new(Turn(0), game)];
        Self { positions, moves: Vec::new(), current: 0, latest_turn: Turn(0) }
    }

    /// The game as it was at the start.
    pub fn start(&self) -> &P {
        &self.positions[0].game
    }

    /// The game as it stands.
    pub fn game(&self) -> &P {
        &self.position().game
    }

    /// The moves from the start to here.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves[..self.current]
    }

    /// What to [learn](Session::learn) the hints for [`Session::game`] under.
    pub fn turn(&self) -> Turn {
        self.position().turn
    }

    /// Each legal move, the best known first.
    pub fn choices(&self) -> &[Choice<P>] {
        &self.position().choices
    }

    /// The best plan known from here.
    pub fn best(&self) -> Option<&Hint<P>> {
        self.choices().first()?.hint.as_ref()
    }

    /// What that plan comes to. It is proven if no play from here does better, whatever its first move.
    pub fn outlook(&self) -> Option<Rated<P::Outcome>> {
        let best = self.best()?.outcome.value();
        // No play from here beats the best from any earlier position, or the best with the move made there.
        let bounds = self.positions.iter().zip(self.moves()).flat_map(|(position, &made)| {
            let of_move =
                position.hint_for(made).map(|hint| hint.outcome).filter(|it| it.is_proven());
            [position.optimum, of_move.map(Rated::value)]
        });
        let is_bounded = bounds.chain([self.position().optimum]).any(|bound| bound == Some(best));
        Some(Rated::new(best, is_bounded || self.is_all_proven()))
    }

    /// Whether a move that was taken back can be made again.
    pub fn can_redo(&self) -> bool {
        self.current < self.moves.len()
    }

    /// Whether every move's plan is proven, so that no search can add anything.
    pub fn is_all_proven(&self) -> bool {
        let is_proven = |choice: &Choice<P>| choice.outcome().is_some_and(Rated::is_proven);
        self.choices().iter().all(is_proven)
    }

    /// Keeps those of `hints` that are better than what is known of their moves at `turn`, if the
    /// session still has that.
    pub fn learn(&mut self, turn: Turn, hints: impl IntoIterator<Item = Hint<P>>) {
        if let Some(position) = self.position_at(turn) {
            position.learn(hints);
        }
    }

    /// As [`Session::learn`], for a solution of the whole game at `turn`: if `best` is proven, no other
    /// move does better.
    pub fn learn_best(&mut self, turn: Turn, best: Hint<P>) {
        if let Some(position) = self.position_at(turn) {
            position.optimum =
                position.optimum.or(best.outcome.is_proven().then_some(best.outcome.value()));
            position.learn([best]);
        }
    }

    /// Makes one of the [choices](Session::choices). What was undone can then no longer be redone.
    pub fn play(&mut self, chosen: P::Move) -> Result<(), NotLegal> {
        let plan = self.plan_after(chosen);
        let game = self.game().after(chosen).ok_or(NotLegal)?;
        self.latest_turn.0 += 1;
        let mut next = Position::new(self.latest_turn, game);
        next.learn(plan);
        self.moves.truncate(self.current);
        self.moves.push(chosen);
        self.current += 1;
        self.positions.truncate(self.current);
        self.positions.push(next);
        Ok(())
    }

    /// Takes back the latest move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(&first) = self.moves().last() else { return false };
        // What was found since is as good a plan for the move before.
        let plan = self.best().map(Hint::plan);
        let found = self.outlook().zip(plan).map(|(outcome, rest)| Hint { first, outcome, rest });
        self.current -= 1;
        self.positions[self.current].learn(found);
        true
    }

    /// Makes the move that was taken back last, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(&again) = self.moves.get(self.current) else { return false };
        let plan = self.plan_after(again);
        self.current += 1;
        self.positions[self.current].learn(plan);
        true
    }

    /// How the plan for `chosen` goes on.
    fn plan_after(&self, chosen: P::Move) -> Option<Hint<P>> {
        let hint = self.position().hint_for(chosen)?;
        Hint::of_plan(&hint.rest, hint.outcome)
    }

    fn position(&self) -> &Position<P> {
        &self.positions[self.current]
    }

    fn position_at(&mut self, turn: Turn) -> Option<&mut Position<P>> {
        self.positions.iter_mut().rfind(|it| it.turn == turn)
    }
}

impl<P: Puzzle> Choice<P> {
    /// What its best plan comes to.
    pub fn outcome(&self) -> Option<Rated<P::Outcome>> {
        self.hint.as_ref().map(|hint| hint.outcome)
    }
}

impl<P: Puzzle> Position<P> {
    fn new(turn: Turn, game: P) -> Self {
        let choices = game.legal_moves().into_iter().map(|first| Choice { first, hint: None });
        Self { turn, choices: choices.collect(), game, optimum: None }
    }

    fn hint_for(&self, first: P::Move) -> Option<&Hint<P>> {
        self.choices.iter().find(|choice| choice.first == first)?.hint.as_ref()
    }

    fn learn(&mut self, hints: impl IntoIterator<Item = Hint<P>>) {
        for hint in hints {
            if let Some(choice) = self.choices.iter_mut().find(|it| it.first == hint.first)
                && Some(hint.outcome) > choice.outcome()
            {
                choice.hint = Some(hint);
            }
        }
        self.choices.sort_by_key(|choice| Reverse(choice.outcome()));
    }
}
