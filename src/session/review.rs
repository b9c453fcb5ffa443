//! Where a play went wrong, and by how much.

use super::{
    loss::Loss,
    puzzle::{Puzzle, Rated},
};

/// What a search found of one position: what the game can come to, and the moves that lead there.
pub(crate) struct Finding<P: Puzzle> {
    pub outcome: Rated<P::Outcome>,
    pub plan: Vec<P::Move>,
}

/// A play, with the best that could be had before each of its moves. Either game's solver makes one.
///
/// ```
/// use dropsolve::{
///     bubble::{game::{Game, Place, Rules}, solver::Solver},
///     session::{Loss, Rated},
/// };
///
/// let game = Game::new("RGR RGR".parse()?, Rules::of_game("breaker")?)?;
/// let hasty = game.clone().play(Place::new(1, 1))?;
/// let review = Solver::new()?.review(&game, &[hasty])?;
/// assert_eq!(review.shortfall(), Rated::Proven(Loss::Amount(8)));
/// assert_eq!(review.mistakes().next().unwrap().better.column, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review<P: Puzzle> {
    start: P,
    moves: Vec<P::Move>,
    /// Before each move, and after the last. None is better than an earlier one.
    bests: Vec<Rated<P::Outcome>>,
    /// For each move, one that does better, if any is known.
    betters: Vec<Option<P::Move>>,
    is_finished: bool,
}

/// A move that cost something.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mistake<P: Puzzle> {
    /// From 1.
    pub number: usize,
    /// The move.
    pub made: P::Move,
    /// The best result before it, less the best after it. If that is not proven, it is what a better play
    /// that was found gains.
    pub loss: Rated<Loss>,
    /// The move of that better play.
    pub better: P::Move,
}

impl<P: Puzzle> Review<P> {
    /// `findings` are for the position before each move, and `last` is for the `end` of the play.
    pub(crate) fn new(
        start: &P,
        moves: &[P::Move],
        findings: Vec<Option<Finding<P>>>,
        end: &P,
        last: Rated<P::Outcome>,
    ) -> Self {
        let mut bests = vec![last; moves.len() + 1];
        let mut betters = vec![None; moves.len()];
        // What can be had after a move could be had before it.
        for (made, finding) in findings.into_iter().enumerate().rev() {
            let later = bests[made + 1].value();
            bests[made] = Rated::BestFound(later);
            let Some(Finding { outcome, plan }) = finding else { continue };
            bests[made] = bests[made].max(outcome);
            // With no proofs, a search may find what those after it missed. The play went wrong only where
            // it left that plan.
            let kept =
                plan.iter().zip(&moves[made..]).take_while(|(one, other)| one == other).count();
            let parting = made + kept;
            if outcome.value() > later {
                bests[made..=parting].fill(outcome);
                betters[made..parting].fill(None);
                if let Some(better) = betters.get_mut(parting) {
                    *better = plan.get(kept).copied();
                }
            }
        }
        // A proof bounds every later position too.
        for made in 0..moves.len() {
            if bests[made].value() == bests[made + 1].value() {
                bests[made + 1] = bests[made + 1].max(bests[made]);
            }
        }
        let is_finished = end.outcome().is_some();
        Self { start: start.clone(), moves: moves.to_vec(), bests, betters, is_finished }
    }

    /// The game before the first move.
    pub fn start(&self) -> &P {
        &self.start
    }

    /// The best result from the start.
    pub fn best(&self) -> Rated<P::Outcome> {
        self.bests[0]
    }

    /// What the play comes to, or if it is not finished, the best that it still can.
    pub fn reached(&self) -> Rated<P::Outcome> {
        self.bests[self.moves.len()]
    }

    /// Whether no move is left at its end.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// How far that falls short of the best. The losses add up to it.
    pub fn shortfall(&self) -> Rated<Loss> {
        Loss::between::<P>(self.best(), self.reached())
    }

    /// For each move, the best result before it, less the best after it.
    pub fn losses(&self) -> impl Iterator<Item = Rated<Loss>> {
        self.bests.array_windows().map(|&[before, after]| Loss::between::<P>(before, after))
    }

    /// Whether the best result, and every loss, is proven.
    pub fn is_proven(&self) -> bool {
        self.bests.iter().all(|best| best.is_proven())
    }

    /// The moves that cost something, in order.
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake<P>> {
        let mistake = |(index, loss): (usize, Rated<Loss>)| {
            let better = self.betters[index]?;
            Some(Mistake { number: index + 1, made: self.moves[index], loss, better })
        };
        self.losses().enumerate().filter_map(mistake)
    }
}
