//! The moves made so far, and the best that is known of each move at each turn.

use super::{
    loss::Loss,
    position::{Choice, Position, Turn},
    puzzle::{Hint, Puzzle, Rated},
    review::{Finding, Review},
};

/// A move that is not one of a session's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that move is not legal now")]
#[non_exhaustive]
pub struct NotLegal;

/// A game being played. A move's plan is only ever replaced by a better one, and following the best
/// never does worse than was promised.
///
/// Someone who copies moves into a real game needs a plan that stays as it is while the search goes on.
/// That is the [held](Session::hold_best) one.
#[derive(Clone, Debug)]
pub struct Session<P: Puzzle> {
    /// From the start. Those after the current one can be redone.
    positions: Vec<Position<P>>,
    /// The move from each position to the next.
    moves: Vec<P::Move>,
    current: usize,
    latest_turn: Turn,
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
        self.position().best()
    }

    /// What that plan comes to. It is proven if no play from here does better, whatever its first move.
    pub fn outlook(&self) -> Option<Rated<P::Outcome>> {
        self.outlook_after(self.current)
    }

    fn outlook_after(&self, made: usize) -> Option<Rated<P::Outcome>> {
        let here = &self.positions[made];
        let best = here.best()?.outcome.value();
        // No play from here beats the best from any earlier position, or the best with the move made there.
        let bounds =
            self.positions.iter().zip(&self.moves[..made]).flat_map(|(position, &made)| {
                let of_move =
                    position.hint_for(made).map(|hint| hint.outcome).filter(|it| it.is_proven());
                [position.optimum, of_move.map(Rated::value)]
            });
        let is_bounded = bounds.chain([here.optimum]).any(|bound| bound == Some(best));
        Some(Rated::new(best, is_bounded || here.is_all_proven()))
    }

    /// What the game came to if it is over, or else the [outlook](Session::outlook).
    pub fn prospect(&self) -> Option<Rated<P::Outcome>> {
        self.game().outcome().map(Rated::Proven).or_else(|| self.outlook())
    }

    /// What the latest move gave up, if plans are known from before it and from after.
    pub fn latest_loss(&self) -> Option<Rated<Loss>> {
        let before = self.outlook_after(self.current.checked_sub(1)?)?;
        Some(Loss::between::<P>(before, self.prospect()?))
    }

    /// The best whole play that is known, from the start. It may part from the moves that were made.
    pub fn best_play(&self) -> Option<Vec<P::Move>> {
        let from = |made: usize| {
            let position = &self.positions[made];
            let best = position.best();
            let outcome = position.game.outcome().or(best.map(|best| best.outcome.value()))?;
            Some((outcome, made, best))
        };
        let plays = (0..=self.current).filter_map(from);
        let (_, made, best) = plays.max_by_key(|&(outcome, made, _)| (outcome, made))?;
        Some([&self.moves[..made], &best.map_or(Vec::new(), Hint::plan)].concat())
    }

    /// What each move so far cost, by the plans that have been learned. There is none until the game is
    /// over, or has a plan.
    pub fn review(&self) -> Option<Review<P>> {
        let finding = |made: usize| {
            let plan = self.positions[made].best()?.plan();
            Some(Finding { outcome: self.outlook_after(made)?, plan })
        };
        let findings = (0..self.current).map(finding).collect();
        Some(Review::new(self.start(), self.moves(), findings, self.game(), self.prospect()?))
    }

    /// The plan that is being followed from here. Each move along it, and back, keeps it.
    pub fn held(&self) -> Option<&Hint<P>> {
        self.position().held.as_ref()
    }

    /// Holds the best plan known, in place of any other. Nothing that is learned later changes it.
    pub fn hold_best(&mut self) {
        self.positions[self.current].held = self.best().cloned();
    }

    /// Learns a `plan` from here to the end of the game, and holds it.
    pub fn hold(&mut self, plan: &[P::Move]) -> Result<(), NotLegal> {
        let end = plan.iter().try_fold(self.game().clone(), |game, &next| game.after(next));
        let outcome = end.and_then(|end| end.outcome()).ok_or(NotLegal)?;
        let held = Hint::of_plan(plan, Rated::BestFound(outcome));
        self.positions[self.current].learn(held.clone());
        self.positions[self.current].held = held;
        Ok(())
    }

    /// The best plan known, if it is better than the held one.
    pub fn offer(&self) -> Option<&Hint<P>> {
        let held = self.held()?.outcome.value();
        self.best().filter(|best| best.outcome.value() > held)
    }

    /// Whether a move that was taken back can be made again.
    pub fn can_redo(&self) -> bool {
        self.current < self.moves.len()
    }

    /// Whether every move's plan is proven, so that no search can add anything.
    pub fn is_all_proven(&self) -> bool {
        self.position().is_all_proven()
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
        next.held = self.held_after(chosen);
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
        let held = self.held().map(|held| Hint { first, outcome: held.outcome, rest: held.plan() });
        self.current -= 1;
        let position = &mut self.positions[self.current];
        position.learn(found);
        // A better plan that was taken up since is kept, but not one that only follows a mistake.
        let promised = position.held.as_ref().map(|own| own.outcome.value());
        if let Some(held) = held.filter(|held| promised.is_some_and(|it| held.outcome.value() > it))
        {
            position.held = Some(held);
        }
        true
    }

    /// Makes the move that was taken back last, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(&again) = self.moves.get(self.current) else { return false };
        let plan = self.plan_after(again);
        let held = self.held_after(again);
        self.current += 1;
        let position = &mut self.positions[self.current];
        position.learn(plan);
        position.held = held.or(position.held.take());
        true
    }

    /// Undoes or redoes until this many moves are `made`, or it can go no further.
    pub fn go_to(&mut self, made: usize) {
        while self.current > made && self.undo() {}
        while self.current < made && self.redo() {}
    }

    /// How the held plan goes on, if `chosen` keeps to it.
    fn held_after(&self, chosen: P::Move) -> Option<Hint<P>> {
        let held = self.held().filter(|held| held.first == chosen)?;
        Hint::of_plan(&held.rest, held.outcome)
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
