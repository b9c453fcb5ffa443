//! The parts of the search, one by one.

use std::{array, collections::BTreeSet, sync::atomic::AtomicU64};

use oorandom::Rand32;

use super::{
    batch::{Batch, LANES, each},
    stack::Stack,
    transposition::TranspositionTable,
};
use crate::bubble::{
    Board, Colour, Rules, Slide,
    kernel::{self, Cell, Cells, Fingerprint, Kernel, Portable},
    position::{Position, Scorer},
    trail::Step,
};

fn keys(count: usize) -> Vec<Fingerprint> {
    let mut random = oorandom::Rand64::new(1);
    (0..count).map(|_| Fingerprint(random.rand_u64(), random.rand_u64())).collect()
}

/// Memory that an earlier board has used.
fn dirty_words(count: usize) -> Vec<AtomicU64> {
    keys(count).iter().map(|key| key.1.into()).collect()
}

#[test]
fn a_position_is_claimed_again_only_with_more_points() {
    let (words, key) = (dirty_words(64), keys(1)[0]);
    let table = TranspositionTable::new(&words, 16);
    let claims = [10, 10, 9, 11, 11].map(|points| table.view().claim(key, points, 50));
    assert_eq!(claims, [true, false, false, true, false]);
}

#[test]
fn the_table_keeps_its_entries_as_it_grows_and_stops_at_its_memory() {
    let (words, keys) = (dirty_words(8 * 5000), keys(100));
    let table = TranspositionTable::new(&words, 1000);
    assert!(keys.iter().all(|&key| table.view().claim(key, 7, 50)));
    while let before = table.bytes_in_use()
        && before < 8 * words.len()
    {
        table.grow_for(u64::MAX);
        assert!(table.bytes_in_use() > before);
        assert!(keys.iter().all(|&key| !table.view().claim(key, 7, 50)));
    }
    table.grow_for(u64::MAX);
    assert_eq!(table.bytes_in_use(), 8 * words.len());
}

#[test]
fn a_full_table_forgets_but_never_invents() {
    let (words, keys) = (dirty_words(16), keys(1000));
    let table = TranspositionTable::new(&words, 1000);
    assert!(keys.iter().all(|&key| table.view().claim(key, 7, 50)));
    assert!(!table.view().claim(keys[999], 7, 50) && table.view().claim(keys[0], 7, 50));
}

type Plays = BTreeSet<(u16, Vec<Cell>)>;

/// A stack of 100 positions on a random tree of steps, told apart by their points.
fn random_stack() -> (Stack<Portable>, Plays) {
    let (mut stack, mut random, mut plays) = (Stack::new(Portable), Rand32::new(1), Plays::new());
    stack.trail.push(Step::ROOT);
    for length in 1..3000 {
        stack.trail.push(Step {
            choice: random.rand_u32() as Cell,
            previous: random.rand_range(0..length),
        });
    }
    let mut batch = Batch::blank(Portable);
    for label in 0..100 {
        let step = random.rand_range(0..3000);
        batch.tallies.points = Portable.splat(label);
        batch.set_steps([step; LANES]);
        stack.push(&batch, 1 << (label % 16));
        plays.insert((label, stack.trail[step as usize].choices(&stack.trail)));
    }
    (stack, plays)
}

fn drain(stack: &mut Stack<Portable>) -> Plays {
    let mut plays = Plays::new();
    while let Some((batch, lanes)) = stack.pop() {
        let choices = |lane: usize| stack.trail[batch.steps()[lane] as usize].choices(&stack.trail);
        plays.extend(each(lanes).map(|lane| (batch.tallies.points.lanes()[lane], choices(lane))));
    }
    plays
}

#[test]
fn compaction_shortens_the_trail_and_keeps_every_play() {
    let (mut stack, plays) = random_stack();
    stack.compact_trail();
    assert!(stack.trail.len() < 1000);
    assert_eq!(drain(&mut stack), plays);
}

#[test]
fn splitting_gives_each_position_to_one_half() {
    let ((mut stack, plays), mut other) = (random_stack(), Stack::new(Portable));
    stack.split_into(&mut other);
    let (kept, given) = (drain(&mut stack), drain(&mut other));
    assert!(kept.is_disjoint(&given) && kept.len().abs_diff(given.len()) <= LANES);
    assert_eq!(&kept | &given, plays);
}

/// Plays sixteen games to the end, as bitboards and as one batch.
fn play_both_ways<K: Kernel>(kernel: K, rows: usize, columns: usize, colours: u32) {
    let (scorer, mut random) = (Scorer::new(Rules::default()), Rand32::new(rows as u64));
    let mut games: [Position<K>; LANES] = array::from_fn(|_| {
        let cell = |_| Some(Colour::ALL[random.rand_range(0..colours) as usize]);
        let cells: Vec<_> = (0..rows * columns).map(cell).collect();
        Position::new(kernel, &scorer, &Board::new(columns, &cells, Slide::Left).unwrap())
    });
    let by_column =
        |sets: [K::Cells; LANES]| array::from_fn::<_, 16, _>(|x| sets.map(|set| set.lanes()[x]));
    let planes_of = |games: &[Position<K>; LANES]| {
        [0, 1, 2].map(|plane| by_column(games.map(|game| game.board.planes[plane])))
    };
    let (mut boards, zero) = (Batch::blank(kernel).boards, kernel.splat(0));
    (boards.width, boards.planes) =
        (columns, planes_of(&games).map(|plane| plane.map(|column| kernel.load(&column))));
    for _ in 0..rows * columns / 2 {
        let (mut in_turn, mut group) = ([zero; 16], [zero; 16]);
        let rank = boards.in_groups(&mut in_turn);
        assert_eq!(in_turn.map(Cells::lanes), by_column(games.map(|game| game.board.in_groups())));
        boards.keep_rank(&mut in_turn, rank);
        assert_eq!(in_turn.map(Cells::lanes), by_column(games.map(|game| game.board.in_turn().1)));

        let size = boards.first_group(&in_turn, &mut group).size;
        let groups = games
            .map(|game| game.groups().next(&scorer, &game.board).map_or(zero, |group| group.cells));
        assert_eq!(group.map(Cells::lanes), by_column(groups));
        assert_eq!(size.lanes(), groups.map(|group| group.count() as u16));

        boards.remove(&group, kernel.splat(!0));
        games.iter_mut().zip(groups).for_each(|(game, group)| game.board.remove(group));
        assert_eq!(boards.planes.map(|plane| plane.map(Cells::lanes)), planes_of(&games));
    }
}

#[test]
fn a_batch_and_a_bitboard_follow_the_same_rules() {
    for (rows, columns, colours) in
        [(16, 16, 5), (16, 11, 3), (2, 16, 2), (1, 16, 3), (16, 1, 2), (7, 7, 4)]
    {
        play_both_ways(Portable, rows, columns, colours);
        #[cfg(target_arch = "x86_64")]
        kernel::Avx2::detect().inspect(|&avx2| play_both_ways(avx2, rows, columns, colours));
    }
}
