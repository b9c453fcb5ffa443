//! The best play so far, which all the threads that work on one board share.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicI32, Ordering::Relaxed},
};

use super::request::Request;
use crate::{
    bubble::game::{Game, Move},
    sync::lock,
};

/// A finished game, as one method names its moves.
#[derive(Clone)]
pub struct Play<C> {
    /// The higher is the better, whatever the goal.
    pub score: i32,
    pub choices: Vec<C>,
}

impl<C> Play<C> {
    /// Stands in until a game has been finished. Every real one is better.
    pub const NONE: Self = Self { score: i32::MIN / 2, choices: Vec::new() };
}

impl<C> Default for Play<C> {
    fn default() -> Self {
        Self::NONE
    }
}

pub struct Incumbent<C> {
    play: Arc<Mutex<Play<C>>>,
    /// A copy of the play's score, for reading without the lock. It only rises, so any value that it
    /// has had is safe to prune by, and it needs no ordering.
    score: AtomicI32,
}

impl<C: Clone + Send + 'static> Incumbent<C> {
    pub fn new() -> Self {
        Self { play: Arc::default(), score: Play::<C>::NONE.score.into() }
    }

    #[inline(always)]
    pub fn score(&self) -> i32 {
        self.score.load(Relaxed)
    }

    pub fn has_play(&self) -> bool {
        self.score() > Play::<C>::NONE.score
    }

    pub fn play(&self) -> Play<C> {
        lock(&self.play).clone()
    }

    /// Keeps `play` if it is the best yet. The score rises in no other way.
    #[cold]
    pub fn offer(&self, play: Play<C>) {
        let mut best = lock(&self.play);
        if play.score > best.score {
            self.score.store(play.score, Relaxed);
            *best = play;
        }
    }

    /// Has the monitor show the best play from now on, if `request` is to be shown. Choices are spelt
    /// out as moves only when someone asks.
    pub fn show(
        &self,
        request: &Request<'_>,
        spell_out: impl Fn(&Game, &[C]) -> Vec<Move> + Send + Sync + 'static,
    ) {
        if !request.is_shown || !request.space.helpers.are_all() {
            return;
        }
        let best = Arc::clone(&self.play);
        let speller = move |game: &Game| {
            let play = lock(&best).clone();
            (play.score > Play::<C>::NONE.score).then(|| spell_out(game, &play.choices))
        };
        request.stop.monitor().show(request.game, Arc::new(speller));
    }
}
