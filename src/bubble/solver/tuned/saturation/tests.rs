//! Each operation on the diagram, against explicit sets of small positions.

use std::{collections::BTreeMap, sync::atomic::Ordering::Relaxed};

use oorandom::Rand32;

use super::{
    cache::Cache,
    closure::{CachedClosure, Closure, ClosureKey},
    column::NO_GROUP,
    *,
};
use crate::bubble::{
    game::{Order, Scoring},
    solver::{monitor::Monitor, work::Work},
};

/// The ranks in each column, from the floor up. An emptied column keeps its place.
type Grid = Vec<Vec<usize>>;
/// Positions, each with its points.
type Explicit = BTreeMap<Grid, i32>;
type Group = Vec<(usize, usize)>;

fn groups(grid: &Grid) -> Vec<Group> {
    let used: Vec<usize> = (0..grid.len()).filter(|&x| !grid[x].is_empty()).collect();
    let touches = |(x, y): (usize, usize), (other_x, other_y): (usize, usize)| {
        let apart = used.iter().filter(|&&used| x.min(other_x) < used && used <= x.max(other_x));
        grid[x][y] == grid[other_x][other_y] && apart.count() + y.abs_diff(other_y) == 1
    };
    let mut groups: Vec<Group> = Vec::new();
    for cell in used.iter().flat_map(|&x| (0..grid[x].len()).map(move |y| (x, y))) {
        let joined = groups.extract_if(.., |group| group.iter().any(|&other| touches(cell, other)));
        let mut group: Group = joined.flatten().chain([cell]).collect();
        group.sort();
        groups.push(group);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

fn rank_of(grid: &Grid, group: &Group) -> usize {
    grid[group[0].0][group[0].1]
}

fn legal_groups(grid: &Grid, is_free: bool) -> Vec<Group> {
    let mut groups = groups(grid);
    let turn = groups.iter().map(|group| rank_of(grid, group)).min();
    groups.retain(|group| is_free || Some(rank_of(grid, group)) == turn);
    groups
}

fn points(size: usize) -> i32 {
    (size * size - size) as i32
}

fn potential(grid: &Grid) -> i32 {
    (0..5).map(|rank| points(grid.iter().flatten().filter(|&&other| other == rank).count())).sum()
}

fn without(grid: &Grid, group: &Group) -> Grid {
    let mut grid = grid.clone();
    group.iter().rev().for_each(|&(x, y)| _ = grid[x].remove(y));
    grid
}

fn best_of(positions: impl IntoIterator<Item = (Grid, i32)>) -> Explicit {
    let mut positions: Vec<_> = positions.into_iter().collect();
    positions.sort();
    positions.into_iter().collect()
}

/// All that is reached by moves that leave the first `fixed` columns alone.
fn reach(mut reached: Explicit, fixed: usize, is_free: bool) -> Explicit {
    let mut waiting: Vec<Grid> = reached.keys().cloned().collect();
    while let Some(grid) = waiting.pop() {
        for group in legal_groups(&grid, is_free).iter().filter(|group| group[0].0 >= fixed) {
            let next = without(&grid, group);
            let total = reached[&grid] + points(group.len());
            if reached.get(&next) < Some(&total) {
                reached.insert(next.clone(), total);
                waiting.push(next);
            }
        }
    }
    reached
}

fn random_column(random: &mut Rand32) -> Vec<usize> {
    let first_rank = 2 * random.rand_range(0..8).saturating_sub(6);
    (0..random.rand_range(0..7)).map(|_| (first_rank + random.rand_range(0..3)) as usize).collect()
}

/// A few positions of four columns, with many columns in common.
fn random_set(random: &mut Rand32) -> Explicit {
    let choices = [(); 4].map(|()| [(); 2].map(|()| random_column(random)));
    best_of((0..random.rand_range(1..6)).map(|_| {
        let grid = choices.iter().map(|pair| pair[random.rand_range(0..2) as usize].clone());
        (grid.collect(), random.rand_range(0..30) as i32)
    }))
}

fn bubbles(column: &[usize]) -> Bubbles {
    let cells = |rank| (0..column.len()).filter(|&y| column[y] == rank).map(|y| 1 << y).sum();
    Bubbles::from_ranks(std::array::from_fn(cells))
}

fn stack(bubbles: Bubbles) -> Vec<usize> {
    (0..16).filter_map(|y| (0..5).find(|&rank| bubbles.of(rank) >> y & 1 == 1)).collect()
}

fn build(worker: &mut Worker<'_>, positions: &Explicit) -> Set {
    let mut all = Set::EMPTY;
    for (grid, &points) in positions {
        let mut rest = Set { node: Node::END, points };
        for column in grid.iter().rev() {
            worker.emit(Edge { column: worker.diagram.columns.id(bubbles(column)).unwrap(), rest });
            rest = worker.make(0).unwrap();
        }
        all = worker.unite(all, rest).unwrap();
    }
    all
}

fn list(diagram: &Diagram<'_>, set: Set) -> Explicit {
    match set.node {
        Node::NONE => Explicit::new(),
        Node::END => [(Vec::new(), set.points)].into(),
        _ => diagram.nodes.edges_of(set).flat_map(|edge| list_edge(diagram, edge)).collect(),
    }
}

fn list_edge(diagram: &Diagram<'_>, edge: Edge) -> Explicit {
    behind(&[stack(diagram.columns.get(edge.column).bubbles)], list(diagram, edge.rest))
}

fn behind(first: &[Vec<usize>], rest: Explicit) -> Explicit {
    rest.into_iter().map(|(grid, points)| ([first, &grid].concat(), points)).collect()
}

fn context_of(worker: &Worker<'_>, grid: &Grid) -> Context {
    let columns = &worker.diagram.columns;
    let stored = grid.iter().map(|column| columns.get(columns.id(bubbles(column)).unwrap()));
    stored.fold(Context::wall(worker.scorer()), |context, column| {
        context.with(&column, worker.scorer())
    })
}

fn with_worker<T>(
    diagram: &Diagram<'_>,
    order: Order,
    floor: i32,
    work: impl FnOnce(&mut Worker<'_>) -> T,
) -> T {
    let scorer = Scorer::new(order, Scoring::BREAKER);
    let monitor = Monitor::new();
    let stop = Stop::when_cancelled(&monitor);
    let counts = Work::new(&monitor);
    let shared = Shared::new(&scorer, stop, &counts, i32::MAX);
    let helpers = Helpers::default();
    let floor = Floor::new(floor);
    let leeways = Leeways::default();
    let pass = Pass::new(diagram, &shared, &floor, &leeways, stop, &helpers, 0..0);
    let result = pass.with_worker(work);
    pass.finish();
    result
}

/// Saturates in a pass of its own, which starts from `floor`. Returns the floor at its end too.
fn saturate_from(worker: &Worker<'_>, floor: i32, set: Set, context: &Context) -> (Closure, i32) {
    let order = if worker.is_free() { Order::FREE } else { Order::CONTEST };
    with_worker(worker.diagram, order, floor, |worker| {
        (worker.saturate(set, context, &mut None).unwrap(), worker.pass.floor.get())
    })
}

/// Memory that is not clear, as a diagram must not count on that.
fn memory(words: usize) -> Vec<AtomicU64> {
    (0..words).map(|_| AtomicU64::new(!0)).collect()
}

fn for_many_seeds(test: impl Fn(&mut Worker<'_>, &mut Rand32)) {
    let memory = memory(128 << 10);
    for seed in 0..600 {
        let order = if seed % 3 == 0 { Order::FREE } else { Order::CONTEST };
        with_worker(&Diagram::new(&memory), order, 0, |worker| {
            test(worker, &mut Rand32::new(seed))
        });
    }
}

#[test]
fn a_union_keeps_the_higher_points_and_equal_sets_share_a_node() {
    for_many_seeds(|worker, random| {
        let both = random_set(random);
        let some = both.keys().map(|grid| (grid.clone(), random.rand_range(0..900) as i32));
        let other = best_of(some.skip(1).collect::<Vec<_>>().into_iter().chain(random_set(random)));
        let [one_set, other_set] = [&both, &other].map(|positions| build(worker, positions));
        let united = worker.unite(one_set, other_set).unwrap();
        let expected = best_of(both.into_iter().chain(other));
        assert_eq!(list(worker.diagram, united), expected);
        assert_eq!(build(worker, &expected), united);
    });
}

#[test]
fn a_summary_holds_for_every_position() {
    for_many_seeds(|worker, random| {
        let positions = random_set(random);
        let set = build(worker, &positions);
        let summary = worker.diagram.nodes.summary(set.node);
        let before = vec![random_column(random)];
        let ranks = positions
            .keys()
            .flat_map(|grid| legal_groups(grid, false).pop().map(|group| rank_of(grid, &group)));
        assert!(summary.first_group <= ranks.min().unwrap_or(NO_GROUP));
        let fronts =
            positions.keys().flat_map(|grid| grid.iter().find(|column| !column.is_empty()));
        assert_eq!(
            summary.front,
            fronts.fold(Bubbles::default(), |all, front| all | bubbles(front))
        );

        let ceiling = context_of(worker, &before).ceiling(set, &summary);
        let totals = behind(&before, positions.clone())
            .into_iter()
            .map(|(grid, points)| points + potential(&grid));
        let highest = totals.max().unwrap();
        assert!(ceiling >= highest && (positions.len() > 1 || ceiling == highest));
    });
}

#[test]
fn avoiding_looks_through_empty_columns() {
    for_many_seeds(|worker, random| {
        let mut positions = random_set(random);
        let avoided = bubbles(&random_column(random));
        let set = build(worker, &positions);
        positions.retain(|grid, _| {
            let first = grid.iter().find(|column| !column.is_empty());
            first.is_none_or(|first| (bubbles(first) & avoided).is_empty())
        });
        let kept = worker.avoiding(set, avoided).unwrap();
        assert_eq!(list(worker.diagram, kept), positions);
    });
}

#[test]
fn moves_that_begin_in_a_column_match_the_plain_rules() {
    for_many_seeds(|worker, random| {
        let before = vec![random_column(random)];
        let first = random_column(random);
        let outer = context_of(worker, &vec![before[0].clone(), first.clone()]);
        let set = build(worker, &random_set(random));
        let rest = worker.saturate(set, &outer, &mut None).unwrap().exits;
        let reached = Edge { column: worker.diagram.columns.id(bubbles(&first)).unwrap(), rest };
        if rest.is_empty() {
            return;
        }
        let mut expected = Vec::new();
        let mut found = Vec::new();
        for (grid, total) in behind(&before, list_edge(worker.diagram, reached)) {
            for group in
                legal_groups(&grid, worker.is_free()).iter().filter(|group| group[0].0 == 1)
            {
                expected.push((without(&grid, group), total + points(group.len())));
            }
        }
        let column = worker.diagram.columns.get(reached.column);
        let context = context_of(worker, &before);
        let collect = |worker: &mut Worker<'_>, _, edge| {
            found.extend(behind(&before, list_edge(worker.diagram, edge)))
        };
        worker.play_moves(reached, &column, &context, collect).unwrap();
        assert_eq!(best_of(found), best_of(expected));
    });
}

/// One set meets several contexts with one border, so that what was pruned in one is wanted in
/// another. Now and then its exits take its place, as those are cached without being saturated.
#[test]
fn saturation_finds_every_exit_that_may_reach_the_floor() {
    for_many_seeds(|worker, random| {
        let mut positions = random_set(random);
        let border = random_column(random);
        let mut set = build(worker, &positions);
        let is_free = worker.is_free();
        for _ in 0..8 {
            let before = vec![random_column(random), border.clone()];
            let context = context_of(worker, &before);
            let floor = random.rand_range(0..200) as i32;
            let (closure, last_floor) = saturate_from(worker, floor, set, &context);
            let exits = behind(&before, list(worker.diagram, closure.exits));
            let reached = reach(behind(&before, positions.clone()), 2, is_free);
            assert!(exits.iter().all(|(grid, points)| reached.get(grid) >= Some(points)));

            let ends = reached.iter().filter(|(grid, _)| groups(grid).is_empty());
            assert!(
                ends.into_iter().all(|(_, &total)| total < floor || total <= closure.totals.best)
            );
            assert!(closure.totals.best <= *reached.values().max().unwrap());
            for (grid, points) in
                reached.iter().filter(|(grid, points)| *points + potential(grid) >= last_floor)
            {
                if legal_groups(grid, is_free).iter().any(|group| group[0].0 < 2) {
                    assert_eq!(exits.get(grid), Some(points), "{grid:?}");
                }
            }
            if !exits.is_empty() && random.rand_range(0..3) == 0 {
                set = closure.exits;
                positions = list(worker.diagram, set);
            }
        }
    });
}

/// What each cached closure says, in terms of positions.
fn meanings(diagram: &Diagram<'_>) -> Vec<[Explicit; 2]> {
    let sets = |(key, closure): (ClosureKey, CachedClosure)| {
        [key.place.node(), closure.reached.exits()]
            .map(|node| list(diagram, Set { node, points: 0 }))
    };
    let mut meanings: Vec<_> = diagram.closures.entries().map(sets).collect();
    meanings.sort();
    meanings
}

fn diagram_with_closures(memory: &[AtomicU64]) -> Diagram<'_> {
    let diagram = Diagram::new(memory);
    let mut random = Rand32::new(1);
    with_worker(&diagram, Order::CONTEST, 0, |worker| {
        for _ in 0..8 {
            let set = build(worker, &random_set(&mut random));
            saturate_from(worker, 0, set, &Context::wall(worker.scorer()));
        }
    });
    assert!(meanings(&diagram).len() > 50);
    diagram
}

#[test]
fn growth_and_collection_keep_the_meaning_of_cached_closures() {
    let memory = memory(800 << 10);
    let mut diagram = diagram_with_closures(&memory);
    let before = meanings(&diagram);
    let used = diagram.nodes.used();
    let monitor = Monitor::new();
    let stop = Stop::when_cancelled(&monitor);
    diagram.grow(stop, &Helpers::default()).unwrap();
    assert!(!diagram.can_grow());
    assert_eq!(meanings(&diagram), before);
    collect::collect(&mut diagram, &mut Unfinished::default(), 0.5, stop).unwrap();
    assert_eq!(meanings(&diagram), before);
    assert!(diagram.nodes.used() < used);
}

#[test]
fn growth_and_collection_obey_a_stop() {
    let memory = memory(800 << 10);
    let mut diagram = diagram_with_closures(&memory);
    let before = meanings(&diagram);
    let monitor = Monitor::new();
    monitor.cancel();
    let stop = Stop::when_cancelled(&monitor);
    assert!(diagram.grow(stop, &Helpers::default()).is_err());
    assert_eq!(meanings(&diagram), before);
    let collected = collect::collect(&mut diagram, &mut Unfinished::default(), 0.5, stop);
    assert_eq!(collected, Err(Limit::Time));
}

#[test]
fn a_collection_drops_an_entry_that_was_left_half_written() {
    let memory = memory(128 << 10);
    let mut diagram = diagram_with_closures(&memory);
    let before = meanings(&diagram);
    let mut slots = diagram.layout().closures.chunks(Cache::<ClosureKey>::ENTRY_WORDS);
    let slot = slots.find(|slot| slot[0].load(Relaxed) != 0).unwrap();
    slot[0].store(cache::BUSY, Relaxed);
    slot[2].store(!0, Relaxed);
    let monitor = Monitor::new();
    let stop = Stop::when_cancelled(&monitor);
    collect::collect(&mut diagram, &mut Unfinished::default(), 0.5, stop).unwrap();
    let after = meanings(&diagram);
    assert_eq!(after.len(), before.len() - 1);
    assert!(after.iter().all(|meaning| before.contains(meaning)));
}

#[test]
fn a_column_may_become_only_what_keeps_its_order() {
    let may_become = |column: &[usize], other: &[usize]| bubbles(column).may_become(bubbles(other));
    assert!(may_become(&[0, 4, 1, 4], &[4, 4]) && may_become(&[0, 4], &[0, 4]));
    assert!(may_become(&[3], &[]));
    assert!(!may_become(&[0, 4, 1], &[1, 4]) && !may_become(&[0, 4], &[0, 4, 4]));
}

#[test]
fn packed_counts_match_plain_arithmetic() {
    let mut random = Rand32::new(1);
    for _ in 0..10_000 {
        let mut bubbles = 256;
        let some = [(); 5].map(|()| {
            let count = random.rand_range(0..bubbles.min(255) + 1);
            bubbles -= count;
            count as u8
        });
        let any = [(); 5].map(|()| random.rand_u32() as u8);
        let each = |combine: fn(u8, u8) -> u8| {
            Counts::new(std::array::from_fn(|at| combine(some[at], any[at])))
        };
        let products = some.iter().zip(any).map(|(&a, b)| 2 * i32::from(a) * i32::from(b));
        let own = Counts::new(some);
        let other = Counts::new(any);
        assert_eq!((own.max(other), own.above(other)), (each(u8::max), each(u8::saturating_sub)));
        assert_eq!(own.joining(other), products.sum::<i32>());
        assert_eq!(
            own.potential(&Scorer::new(Order::FREE, Scoring::BREAKER).formula),
            some.map(|count| points(count.into())).iter().sum::<i32>()
        );
    }
}
