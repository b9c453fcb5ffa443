//! Polishing: the best of all plays that keep near to known ones.
//!
//! During a play each column of the starting board takes a handful of *forms*. Saturation is held to
//! those and a few more, which keeps its diagram small. `docs/polishing.md` has an example.

mod course;
#[cfg(test)]
mod tests;
mod walk;
mod window;

use std::sync::atomic::AtomicU64;

use self::course::Course;
pub use self::{walk::Walk, window::Windows};
use super::{
    kernel::Kernel,
    position::{Play, Position},
    saturation::{Bubbles, Heights, Leeway, Limit, Orientation, Saturation, columns_of},
    shared::Shared,
};
use crate::bubble::solver::{helpers::Helpers, stop::Stop};

/// Any column may take the few forms with no more bubbles than this, which frees the end of the game.
const FREE_HEIGHT: u32 = 2;

/// Some forms of one column, each as the bubbles that have gone, by the heights where they began.
type Forms = Vec<Heights>;

/// Searches one board on one thread.
pub struct Polisher<'a, K: Kernel> {
    shared: &'a Shared<'a>,
    root: Position<K>,
    columns: Vec<Bubbles>,
    words: &'a [AtomicU64],
}

impl<'a, K: Kernel> Polisher<'a, K> {
    pub fn new(shared: &'a Shared<'a>, root: Position<K>, words: &'a [AtomicU64]) -> Self {
        Self { shared, root, columns: columns_of(&root), words }
    }

    fn course_of(&self, play: Play) -> Course {
        Course::new(self.shared.scorer, self.root, play)
    }

    /// The best play in which each column takes only forms that it has in `one` or the `other`.
    fn merge(&self, one: &Course, other: &Course, stop: Stop<'_>) -> Option<Course> {
        let pairs = one.forms.iter().zip(&other.forms);
        let forms = pairs.map(|(one, other)| [&one[..], other].concat()).collect();
        let least = one.play.score.max(other.play.score);
        self.best_within(forms, Orientation::FromTheWall, least, stop)
    }

    /// The best play in which each column takes only its `forms`, if that scores at least `least`,
    /// and is found before the `stop` and within the memory.
    fn best_within(
        &self,
        forms: Vec<Forms>,
        orientation: Orientation,
        least: i32,
        stop: Stop<'_>,
    ) -> Option<Course> {
        let leeway = |(column, forms): (&Bubbles, Forms)| Leeway {
            free_height: FREE_HEIGHT,
            forms: forms.into_iter().map(|gone| column.without(gone)).collect(),
        };
        let leeways = self.columns.iter().zip(forms).map(leeway).collect();
        // The floor is `least`, and not the best score of all.
        let own = Shared::new(self.shared.scorer, stop, self.shared.work, i32::MAX);
        own.promise(least);
        let alone = Helpers::default();
        let mut saturation = Saturation::new(&self.root, orientation, &own, &alone, self.words);
        let result = saturation.hold_to(leeways).and_then(|()| saturate(&mut saturation, stop));
        self.shared.work.note_bytes(saturation.bytes_in_use());
        result.ok()?;
        let play = saturation.trace(self.root, stop)?;
        (play.score >= least).then(|| self.course_of(play))
    }
}

/// A diagram that would need a collection is too large to be worth its time.
fn saturate(saturation: &mut Saturation<'_>, stop: Stop<'_>) -> Result<(), Limit> {
    loop {
        match saturation.advance(stop) {
            Err(Limit::Nodes) if saturation.can_grow() => saturation.make_room(stop)?,
            result => return result,
        }
    }
}
