//! Polishing: the best of all plays that keep to a known one, but for a window of columns.
//!
//! During a play each column of the starting board takes a handful of *forms*. Saturation holds the
//! columns outside the window to those, and lets the others take more. The known play is among the
//! plays that remain, so the result is never worse. `docs/polishing.md` has an example.

use std::{ops::Range, sync::atomic::AtomicU64};

use super::{
    kernel::{Bits, Kernel},
    position::{Play, Position, Scorer},
    saturation::{Bubbles, Heights, Leeway, Limit, Orientation, Saturation, columns_of},
    shared::Shared,
};
use crate::bubble::solver::{helpers::Helpers, stop::Stop};

/// Any column may take the few forms with no more bubbles than this, which frees the end of the game.
const FREE_HEIGHT: u32 = 2;

/// The columns that may leave a play, and how far.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// Of the starting board, from the wall.
    pub columns: Range<usize>,
    pub freedom: Freedom,
}

/// The forms that a column in a window may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    /// Those of the play, with up to this many bubbles gone that it kept, or kept that it broke.
    Within(u32),
    Any,
}

/// The best play that differs from `play` only as `window` allows, if that is found before the `stop`
/// and within `words`. It runs on this thread alone.
pub fn polish<K: Kernel>(
    shared: &Shared<'_>,
    root: Position<K>,
    play: &Play,
    window: &Window,
    words: &[AtomicU64],
    stop: Stop<'_>,
) -> Option<Play> {
    let leeway = |(x, (column, mut gone)): (usize, (Bubbles, Vec<Heights>))| {
        match window.columns.contains(&x).then_some(window.freedom) {
            Some(Freedom::Any) => return Leeway::ANY,
            Some(Freedom::Within(bubbles)) => {
                (0..bubbles).for_each(|_| add_near(&mut gone, column))
            }
            None => {}
        }
        let forms = gone.into_iter().map(|gone| column.without(gone)).collect();
        Leeway { free_height: FREE_HEIGHT, forms }
    };
    let stages = columns_of(&root).into_iter().zip(gone_in(play, root, shared.scorer));
    let leeways: Vec<_> = stages.enumerate().map(leeway).collect();
    // A diagram is smaller when the columns that take the most forms come first.
    let is_far = window.columns.start + window.columns.end > leeways.len();
    let orientation = if is_far { Orientation::Mirrored } else { Orientation::FromTheWall };
    // It is this play that is to be beaten, and not the best of all.
    let own = Shared::new(shared.scorer, stop, shared.work, i32::MAX);
    own.best.offer(play.clone());
    let alone = Helpers::default();
    let mut saturation = Saturation::new(&root, orientation, &own, &alone, words);
    let result = saturation.hold_to(leeways).and_then(|()| saturate(&mut saturation, stop));
    shared.work.note_bytes(saturation.bytes_in_use());
    // A tracing of the same score is often another play, which lets polishing cross a plateau.
    result.ok().and_then(|()| saturation.trace(root, stop))
}

/// A window that would need a collection is too large to be worth its time.
fn saturate(saturation: &mut Saturation<'_>, stop: Stop<'_>) -> Result<(), Limit> {
    loop {
        match saturation.advance(stop) {
            Err(Limit::Nodes) if saturation.can_grow() => saturation.make_room(stop)?,
            result => return result,
        }
    }
}

/// For each column of `position`, which of its bubbles have gone at each stage of `play`.
fn gone_in<K: Kernel>(
    play: &Play,
    mut position: Position<K>,
    scorer: &Scorer,
) -> Vec<Vec<Heights>> {
    let mut stages = vec![vec![0]; position.board.width()];
    let mut standing: Vec<usize> = (0..stages.len()).collect();
    for &choice in &play.choices {
        let group = position.group_at(choice).cells;
        for (&x, &broken) in standing.iter().zip(group.lanes()).filter(|&(_, &cells)| cells != 0) {
            let gone = stages[x][stages[x].len() - 1];
            stages[x].push(gone | where_they_began(broken, gone));
        }
        let occupied = position.board.occupied();
        let mut stays = group.lanes().iter().zip(occupied.lanes()).map(|(gone, all)| gone != all);
        standing.retain(|_| stays.next() == Some(true));
        position = position.after(scorer, &[choice]);
    }
    stages
}

/// The first heights of the bubbles that are at `heights`, now that others have `gone`.
fn where_they_began(heights: Heights, gone: Heights) -> Heights {
    let left = (0..Heights::BITS).filter(|began| gone >> began & 1 == 0);
    left.zip(0..).map(|(began, now)| (heights >> now & 1) << began).sum()
}

/// Adds each set of the bubbles of `column` that differs in one from a set of `gone`.
fn add_near(gone: &mut Vec<Heights>, column: Bubbles) {
    for index in 0..gone.len() {
        let known = gone[index];
        gone.extend((0..column.height()).map(|height| known ^ 1 << height));
    }
    gone.sort_unstable();
    gone.dedup();
}

#[cfg(test)]
mod tests {
    use std::{collections::HashMap, iter};

    use oorandom::Rand32;

    use super::*;
    use crate::bubble::{
        game::{Game, Order, Rules, Scoring},
        solver::{
            monitor::Monitor,
            tuned::{
                beam::train::deal,
                kernel::{Narrow, baseline},
            },
            work::Work,
        },
    };
    use crate::session::Puzzle;

    fn brute_force(game: &Game, known: &mut HashMap<Game, i32>) -> i32 {
        if let Some(score) = game.final_score().or(known.get(game).copied()) {
            return score;
        }
        let after = game.legal_moves().into_iter().flat_map(|next| game.after(next));
        let best = after.map(|after| brute_force(&after, known)).max().unwrap();
        known.insert(game.clone(), best);
        best
    }

    #[test]
    fn no_window_loses_points_or_leaves_the_rules_and_the_whole_board_gives_the_best() {
        let mut random = Rand32::new(1);
        let words: Vec<_> = iter::repeat_with(|| AtomicU64::new(!0)).take(1 << 17).collect();
        let monitor = Monitor::new();
        let work = Work::new(&monitor);
        let stop = Stop::when_cancelled(&monitor);
        let mut partial_gains = 0;
        for (_, scoring) in Scoring::NAMED.iter().copied().cycle().take(90) {
            let board = deal(&mut random, (4, 6), 3).board().clone();
            let game = Game::new(board, Rules { order: Order::FREE, scoring, ..Rules::default() })
                .unwrap();
            let scorer = Scorer::of(game.rules()).unwrap();
            let root = Position::new(Narrow(baseline()), &scorer, &game);
            let shared = Shared::new(&scorer, stop, &work, i32::MAX);
            let play = root.play_out(&scorer, &mut |_| None);
            let score_in = |columns, freedom| {
                let polished =
                    polish(&shared, root, &play, &Window { columns, freedom }, &words, stop)
                        .unwrap();
                let (moves, _) = root.moves(&scorer, &game, &polished.choices);
                let end = moves.iter().try_fold(game.clone(), |game, &next| game.after(next));
                assert_eq!(end.unwrap().final_score(), Some(polished.score));
                assert!(polished.score >= play.score);
                polished.score
            };
            let width = root.board.width();
            let best = brute_force(&game, &mut HashMap::new());
            assert_eq!(score_in(0..width, Freedom::Any), best);
            assert_eq!(score_in(0..width, Freedom::Within(6)), best);
            for first in 0..width - 1 {
                let near = score_in(first..first + 2, Freedom::Within(1));
                partial_gains += u32::from(play.score < near && near < best);
                score_in(first..first + 1, Freedom::Any);
            }
        }
        assert!(partial_gains > 20, "the forms that are held make a difference");
    }
}
