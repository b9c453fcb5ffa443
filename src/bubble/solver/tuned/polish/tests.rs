use std::{collections::HashMap, iter};

use oorandom::Rand32;

use super::{walk::Walker, *};
use crate::{
    bubble::{
        game::{Game, Order, Rules, Scoring},
        solver::{
            monitor::Monitor,
            tuned::{
                beam::train::deal,
                kernel::{Narrow, baseline},
                position::Scorer,
            },
            work::Work,
        },
    },
    session::Puzzle,
};

fn brute_force(game: &Game, known: &mut HashMap<Game, i32>) -> i32 {
    if let Some(score) = game.final_score().or(known.get(game).copied()) {
        return score;
    }
    let after = game.legal_moves().into_iter().flat_map(|next| game.after(next));
    let best = after.map(|after| brute_force(&after, known)).max().unwrap();
    known.insert(game.clone(), best);
    best
}

fn assert_keeps_the_rules<K: Kernel>(polisher: &Polisher<'_, K>, game: &Game, play: &Play) {
    let (moves, _) = polisher.root.moves(polisher.shared.scorer, game, &play.choices);
    let end = moves.iter().try_fold(game.clone(), |game, &next| game.after(next));
    assert_eq!(end.unwrap().final_score(), Some(play.score));
}

#[test]
fn every_form_gives_the_best_play_and_a_walk_mostly_finds_it() {
    const BOARDS: usize = 90;
    let mut random = Rand32::new(1);
    let words: Vec<_> = iter::repeat_with(|| AtomicU64::new(!0)).take(1 << 17).collect();
    let monitor = Monitor::new();
    let work = Work::new(&monitor);
    let stop = Stop::when_cancelled(&monitor);
    let mut best_at_once = 0;
    let mut best_after_a_walk = 0;
    for (_, scoring) in Scoring::NAMED.iter().copied().cycle().take(BOARDS) {
        let board = deal(&mut random, (4, 6), 3).board().clone();
        let rules = Rules { order: Order::FREE, scoring, ..Rules::default() };
        let game = Game::new(board, rules).unwrap();
        let best = brute_force(&game, &mut HashMap::new());
        let scorer = Scorer::of(&rules).unwrap();
        let root = Position::new(Narrow(baseline()), &scorer, &game);
        let shared = Shared::new(&scorer, stop, &work, i32::MAX);
        let polisher = Polisher::new(&shared, root, &words);

        let with_every_form = |least| {
            polisher.best_within(vec![(0..16).collect(); 6], Orientation::Mirrored, least, stop)
        };
        assert!(with_every_form(best + 1).is_none());
        let optimum = with_every_form(best - 5).unwrap();
        assert_eq!(optimum.play.score, best);
        assert_keeps_the_rules(&polisher, &game, &optimum.play);

        let first = root.play_out(&scorer, &mut |_| None);
        let merged = polisher.merge(&polisher.course_of(first.clone()), &optimum, stop);
        assert_eq!(merged.unwrap().play.score, best);

        shared.best.offer(first.clone());
        let mut windows = Windows::new(1);
        let mut walker = Walker::new(&Walk::from(first.clone()), &polisher, &mut windows);
        (0..150).for_each(|_| walker.step(stop));
        assert_keeps_the_rules(&polisher, &game, &shared.best.play());
        best_at_once += usize::from(first.score == best);
        best_after_a_walk += usize::from(shared.best.score() == best);
    }
    assert!(best_at_once < BOARDS / 4 && best_after_a_walk > BOARDS * 3 / 4);
}
