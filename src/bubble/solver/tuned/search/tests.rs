//! The parts of the search, one by one.

use std::{
    collections::BTreeSet,
    sync::{Mutex, atomic::AtomicU64},
};

use fearless_simd::Simd;
use oorandom::Rand32;

use super::{
    Search, SpareWorker,
    batch::{Batch, each},
    stack::Stack,
    transposition::TranspositionTable,
};
use crate::{
    bubble::{
        formats::{Format, Reader},
        game::{Board, Colour, Game, Rules, Slide},
        solver::{
            monitor::Monitor,
            stop::Stop,
            tuned::{
                kernel::{
                    Baseline, Bits, Cell, Cells, Fingerprint, InstructionSet, Kernel, KernelUser,
                    Narrow, Wide, Words, baseline,
                },
                position::{Position, Scorer},
                shared::Shared,
                trail::Step,
            },
            work::Work,
        },
    },
    sync::lock,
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
    let words = dirty_words(64);
    let key = keys(1)[0];
    let table = TranspositionTable::new(&words, 16);
    let claims = [10, 10, 9, 11, 11].map(|points| table.view().claim(key, points, 50));
    assert_eq!(claims, [true, false, false, true, false]);
}

#[test]
fn the_table_keeps_its_entries_as_it_grows_and_stops_at_its_memory() {
    let words = dirty_words(8 * 5000);
    let keys = keys(100);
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
    let words = dirty_words(16);
    let keys = keys(1000);
    let table = TranspositionTable::new(&words, 1000);
    assert!(keys.iter().all(|&key| table.view().claim(key, 7, 50)));
    assert!(!table.view().claim(keys[999], 7, 50) && table.view().claim(keys[0], 7, 50));
}

/// The score of a search of the first board of `bench.in` on `threads`, in a table that it far
/// outgrows, and how many threads took part.
fn search_in_a_tiny_table(threads: usize, promise: Option<i32>) -> (i32, usize) {
    let mut boards = Reader::new(
        &include_bytes!("../../../../../tests/cases/bubble/bench.in")[..],
        &Format::default(),
    );
    let scorer = Scorer::of(&Rules::default()).unwrap();
    let root = Position::new(Narrow(baseline()), &scorer, &boards.next().unwrap().unwrap());
    let monitor = Monitor::new();
    let work = Work::new(&monitor);
    let shared = Shared::new(&scorer, Stop::when_cancelled(&monitor), &work, i32::MAX);
    promise.inspect(|&total| shared.promise(total));
    let words = dirty_words(4 << 10);
    let spare_worker = SpareWorker::default();
    let mut search = Search::new(root, &shared, &words, &spare_worker);
    let at_work = Mutex::new(BTreeSet::new());
    let never_pause = || {
        lock(&at_work).insert(rayon::current_thread_index());
        false
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    assert!(pool.install(|| search.advance(threads, &never_pause)));
    assert!(search.has_outgrown_its_table() && shared.is_promise_kept());
    (shared.best.score(), lock(&at_work).len())
}

#[test]
fn threads_that_share_a_tiny_table_find_the_best_score() {
    let (best, _) = search_in_a_tiny_table(1, None);
    let (score, threads) = search_in_a_tiny_table(5, None);
    assert_eq!(score, best);
    assert!(threads > 1);
}

#[test]
fn a_total_that_is_promised_gets_its_moves() {
    let (best, _) = search_in_a_tiny_table(1, None);
    assert_eq!(search_in_a_tiny_table(1, Some(best)).0, best);
}

type Portable = Narrow<Baseline>;
const LANES: usize = <Portable as Kernel>::Words::LANES;

type Plays = BTreeSet<(u16, Vec<Cell>)>;

/// A stack of 100 positions on a random tree of steps, told apart by their points.
fn random_stack() -> (Stack<Portable>, Plays) {
    let mut stack = Stack::new(Narrow(baseline()));
    let mut random = Rand32::new(1);
    let mut plays = Plays::new();
    stack.trail.push(Step::ROOT);
    for length in 1..3000 {
        stack.trail.push(Step {
            choice: random.rand_u32() as Cell,
            previous: random.rand_range(0..length),
        });
    }
    let mut batch = Batch::blank(Narrow(baseline()));
    for label in 0..100 {
        let step = random.rand_range(0..3000);
        batch.tallies.points = Narrow(baseline()).splat(label);
        batch.change_steps(!0 >> (32 - LANES), |_, _| step);
        stack.push(&batch, 1 << (usize::from(label) % LANES));
        plays.insert((label, stack.trail[step as usize].choices(&stack.trail)));
    }
    (stack, plays)
}

fn drain(stack: &mut Stack<Portable>) -> Plays {
    let mut plays = Plays::new();
    while let Some((batch, lanes)) = stack.pop() {
        let choices = |lane: usize| stack.trail[batch.step_in(lane) as usize].choices(&stack.trail);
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
    let (mut stack, plays) = random_stack();
    let mut other = Stack::new(Narrow(baseline()));
    stack.split_into(&mut other);
    let kept = drain(&mut stack);
    let given = drain(&mut other);
    assert!(kept.is_disjoint(&given) && kept.len().abs_diff(given.len()) <= LANES);
    assert_eq!(&kept | &given, plays);
}

/// Plays a batch of games to the end, as bitboards and as one batch.
fn play_both_ways<K: Kernel>(kernel: K, rows: usize, columns: usize, colours: u32) {
    let scorer = Scorer::of(&Rules::default()).unwrap();
    let mut random = Rand32::new(rows as u64);
    let deal = |_| {
        let cell = |_| Some(Colour::ALL[random.rand_range(0..colours) as usize]);
        let cells: Vec<_> = (0..rows * columns).map(cell).collect();
        let rules = Rules { slide: Slide::Left, ..Rules::default() };
        let game = Game::new(Board::new(columns, &cells).unwrap(), rules).unwrap();
        Position::new(kernel, &scorer, &game)
    };
    let mut games: Vec<Position<K>> = (0..K::Words::LANES).map(deal).collect();
    let lanes_at =
        |sets: &[K::Cells], x: usize| sets.iter().map(|set| set.lanes()[x]).collect::<Vec<_>>();
    let compare = |batch: &K::Columns, sets: Vec<K::Cells>| {
        (0..columns).for_each(|x| assert_eq!(batch[x].lanes(), lanes_at(&sets, x)))
    };
    let plane_of = |games: &[Position<K>], plane: usize| {
        games.iter().map(|game| game.board.planes[plane]).collect::<Vec<_>>()
    };
    let mut boards = Batch::blank(kernel).boards;
    boards.width = columns;
    for (plane, x) in (0..3).flat_map(|plane| (0..columns).map(move |x| (plane, x))) {
        boards.planes[plane][x] = kernel.words(&lanes_at(&plane_of(&games, plane), x));
    }
    for _ in 0..rows * columns / 2 {
        let mut in_turn = kernel.no_columns();
        let mut group = kernel.no_columns();
        let rank = boards.in_groups(&mut in_turn);
        compare(&in_turn, games.iter().map(|game| game.board.in_groups()).collect());
        boards.keep_rank(&mut in_turn, rank);
        compare(&in_turn, games.iter().map(|game| game.board.in_turn().1).collect());

        let size = boards.first_group(&in_turn, &mut group).size;
        let first = |game: &Position<K>| {
            game.groups()
                .next(&scorer, &game.board)
                .map_or(game.board.lowest_rows(0), |group| group.cells)
        };
        let groups: Vec<_> = games.iter().map(first).collect();
        compare(&group, groups.clone());
        assert!(size.lanes().iter().copied().eq(groups.iter().map(|group| group.count() as u16)));

        boards.remove(&group, kernel.splat(!0));
        games.iter_mut().zip(groups).for_each(|(game, group)| game.board.remove(group));
        (0..3).for_each(|plane| compare(&boards.planes[plane], plane_of(&games, plane)));
    }
}

#[test]
fn a_batch_and_a_bitboard_follow_the_same_rules() {
    struct BothWays;

    impl KernelUser for BothWays {
        type Output = ();

        fn with<S: Simd>(self, simd: S) {
            for (rows, columns, colours) in
                [(16, 16, 5), (16, 11, 3), (2, 16, 2), (1, 16, 3), (16, 1, 2), (7, 7, 4)]
            {
                play_both_ways(Narrow(simd), rows, columns, colours);
                play_both_ways(Wide(simd), rows, 2 * columns, colours);
            }
        }
    }
    assert!(InstructionSet::ALL.iter().flat_map(|set| set.run(BothWays)).count() > 0);
}
