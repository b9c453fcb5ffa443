//! The beam's short cuts, against the long way round.

use std::collections::HashMap;

use oorandom::Rand32;

use super::{
    guide::Guide,
    moves::{Seams, each_move},
    network::{Network, Style},
    rater::Rater,
    train::deal,
};
use crate::bubble::{
    game::{Order, Scoring},
    solver::tuned::{
        kernel::{Cells, Kernel, Narrow, Wide, baseline},
        position::{Group, Position, Scorer},
    },
};

#[derive(Clone, Copy)]
enum Check {
    Moves,
    Ratings,
}

impl Check {
    fn run(self) {
        self.on(Narrow(baseline()), (16, 16), 5);
        self.on(Narrow(baseline()), (9, 7), 3);
        self.on(Wide(baseline()), (8, 32), 4);
    }

    fn on<K: Kernel>(self, kernel: K, size: (u32, u32), colours: usize) {
        let scorer = Scorer::new(Order::FREE, Scoring::SAMEGAME);
        let mut random = Rand32::new(7);
        let mut game = vec![Position::new(kernel, &scorer, &deal(&mut random, size, colours))];
        while let Some(last) = game.last()
            && let children = children(&scorer, last)
            && !children.is_empty()
        {
            game.push(children[random.rand_range(0..children.len() as u32) as usize].1);
        }
        match self {
            Self::Moves => check_moves(&scorer, &game),
            Self::Ratings => check_ratings(kernel, &scorer, &game),
        }
    }
}

fn children<K: Kernel>(scorer: &Scorer, parent: &Position<K>) -> Vec<(Group<K>, Position<K>)> {
    let mut groups = parent.groups();
    std::iter::from_fn(|| groups.next(scorer, &parent.board))
        .map(|group| (group, parent.after(scorer, &[group.cells.first()])))
        .collect()
}

fn check_moves<K: Kernel>(scorer: &Scorer, game: &[Position<K>]) {
    let mut effects = HashMap::new();
    let mut repeats = 0;
    for parent in game {
        let seams = Seams::new(&parent.board);
        let mut moves = HashMap::new();
        each_move(&parent.board, parent.board.in_groups(), |one| {
            moves.insert(one.cell, one);
        });
        for (group, child) in children(scorer, parent) {
            let one = moves[&group.cells.first()];
            let change = Seams::new(&child.board).hash::<K>().wrapping_sub(seams.hash::<K>());
            let effect = (group.cells.count(), change);
            assert_ne!(change, 0);
            if let Some(&earlier) = effects.get(&seams.key(one, 0)) {
                assert_eq!(effect, earlier);
                repeats += 1;
            } else if one.covers(group.cells) {
                effects.insert(seams.key(one, 0), effect);
            }
        }
    }
    assert!(repeats >= game.len() / 2, "{repeats} in {} moves", game.len());
}

fn check_ratings<K: Kernel>(kernel: K, scorer: &Scorer, game: &[Position<K>]) {
    let guide = Guide::new(scorer, 0, game[0].tally.census);
    let new_rater = || Rater::new(kernel, &guide, Network::trained(Style::FreeOrder));
    let value = |rater: &mut Rater<K>, position: &Position<K>, is_parent| {
        rater.rate(position, is_parent).value
    };
    let mut rater = new_rater();
    for parent in game {
        assert_eq!(value(&mut rater, parent, true), value(&mut new_rater(), parent, true));
        for (_, child) in children(scorer, parent) {
            assert_eq!(value(&mut rater, &child, false), value(&mut new_rater(), &child, true));
        }
    }
}

#[test]
fn every_group_is_found_and_moves_with_one_key_have_one_effect() {
    Check::Moves.run();
}

#[test]
fn a_rating_does_not_depend_on_those_before_it() {
    Check::Ratings.run();
}
