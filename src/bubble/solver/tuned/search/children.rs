//! One step of the search: one more child for each position on a batch.

use super::{
    batch::{Batch, each},
    sleep_set::Effect,
    stack::Stack,
    transposition::TableView,
};
use crate::bubble::solver::tuned::{
    kernel::{Bits, Cell, Fingerprint, Kernel, LaneSet, MOST_LANES, Totals, Words, fingerprint},
    position::{Play, Scorer},
    shared::Shared,
    trail::Step,
};

/// When no more than one board in this many has a forced move left, it is cheaper to make those moves
/// on later batches than to take this whole batch through them.
const LANES_PER_DEFERRED: usize = 16;
/// Fours of words in a board.
const MOST_FOURS: usize = 3 * 32 / 4;

/// Children in the lanes of their parents. Until they are claimed, they have their parents' steps.
pub struct Children<K: Kernel> {
    batch: Box<Batch<K>>,
    /// The first cell of each chosen group, as its column and a bit for its height.
    choices: [K::Words; 2],
    /// Those whose move was forced, and so adds no step to the trail.
    forced: LaneSet,
    /// Those that have a move to try and may beat the best score.
    hopeful: LaneSet,
    keys: [Fingerprint; MOST_LANES],
    /// Room to turn the boards from columns into lanes.
    fours: Box<[[u64; MOST_LANES]; MOST_FOURS]>,
}

impl<K: Kernel> Children<K> {
    pub fn new(kernel: K) -> Self {
        Self {
            batch: Batch::blank(kernel),
            choices: [kernel.splat(0); 2],
            forced: 0,
            hopeful: 0,
            keys: Default::default(),
            fours: Box::default(),
        }
    }

    /// Plays the first untried group at each of `lanes`, and any forced moves after it. Returns
    /// the lanes where `parents` has more to try.
    #[inline(always)]
    pub fn expand(
        &mut self,
        parents: &mut Batch<K>,
        lanes: LaneSet,
        shared: &Shared<'_>,
        trail: &[Step],
    ) -> LaneSet {
        let scorer = shared.scorer;
        let kernel = parents.boards.kernel;
        let best = shared.to_beat();
        let zero = kernel.splat(0);
        let boards = &parents.boards;
        let mut group = kernel.no_columns();
        let (rank, first) = if scorer.is_free {
            let rank = boards.first_rank(&parents.untried);
            let mut alike = parents.untried;
            boards.keep_rank(&mut alike, rank);
            (rank, boards.first_group(&alike, &mut group))
        } else {
            (parents.rank, boards.first_group(&parents.untried, &mut group))
        };
        debug_assert_eq!(
            lanes & first.size.down().equals(zero).bitmask(),
            0,
            "every parent has a group to try"
        );
        self.forced = parents.is_forced.bitmask();
        self.choices = [first.column, first.height];

        let child = &mut *self.batch;
        let mut left_to_try = zero;
        child.boards.width = boards.width;
        child.tallies = parents.tallies;
        child.step = parents.step;
        for x in boards.columns() {
            for (own, inherited) in child.boards.planes.iter_mut().zip(&boards.planes) {
                own[x] = inherited[x];
            }
            child.untried[x] = group[x];
            parents.untried[x] = parents.untried[x] ^ group[x];
            left_to_try = left_to_try | parents.untried[x];
        }
        child.rank = rank;
        let (effect, is_over, is_hopeful) =
            play_on(child, first.size, first.column_bit, zero.mask_of(lanes), scorer, best);

        debug_assert!(
            !effect.keeps_turn.meets(child.is_forced),
            "a block that is cut short never sleeps"
        );
        child.sleep_set.inherit(boards, &parents.sleep_set, &effect);
        parents.sleep_set.add(boards, &group, &effect);
        let mut awake = zero;
        for x in boards.columns() {
            child.untried[x] = child.untried[x].without(child.sleep_set.cells[x]);
            awake = awake | child.untried[x];
        }
        self.hopeful = lanes & is_hopeful.without(awake.equals(zero)).bitmask();
        let finished =
            lanes & (is_over & child.tallies.may_end_above(kernel, scorer, best)).bitmask();
        if finished != 0 {
            self.offer(finished, shared, trail);
        }
        lanes & !left_to_try.equals(zero).bitmask()
    }

    /// Starts loading the table entries that [`Self::claim`] will need.
    #[inline(always)]
    pub fn look_ahead(&mut self, table: TableView<'_>) {
        let boards = &self.batch.boards;
        let mut filled = 0;
        let zero = boards.kernel.splat(0);
        for x in boards.columns().step_by(4) {
            for plane in &boards.planes {
                let mut four = [zero; 4];
                for (words, x) in four.iter_mut().zip(x..x + 4) {
                    *words = if x < boards.columns().end { plane[x] } else { zero };
                }
                K::Words::interleave(four, &mut self.fours[filled]);
                filled += 1;
            }
        }
        // A length that is known here makes the hash a few multiplications in line.
        match filled {
            ..=6 => self.hash::<6>(filled, table),
            7..=9 => self.hash::<9>(filled, table),
            10..=12 => self.hash::<12>(filled, table),
            _ => self.hash::<MOST_FOURS>(filled, table),
        }
    }

    #[inline(always)]
    fn hash<const FOURS: usize>(&mut self, filled: usize, table: TableView<'_>) {
        self.fours[filled.min(FOURS)..FOURS].fill([0; MOST_LANES]);
        for lane in each(self.hopeful) {
            let mut words = [0; FOURS];
            for (word, four) in words.iter_mut().zip(self.fours.iter()) {
                *word = four[lane];
            }
            self.keys[lane] = fingerprint(&words);
            table.prefetch(self.keys[lane]);
        }
    }

    /// Pushes the hopeful children that no thread has taken on with as many points. Returns how
    /// many those are, and how many the others are.
    #[inline(always)]
    pub fn claim(&mut self, table: TableView<'_>, stack: &mut Stack<K>) -> (u32, u32) {
        let [low, high] = self.batch.tallies.points.halves();
        let bubbles = self.batch.tallies.bubbles();
        let mut claimed = 0;
        for lane in each(self.hopeful) {
            let lane = lane % K::Words::LANES;
            debug_assert!(
                (self.batch.step_in(lane) as usize) < stack.trail.len(),
                "a parent's step is in the trail"
            );
            let high = if K::Totals::IS_LONG { u32::from(high.lanes()[lane]) << 16 } else { 0 };
            let is_new = table.claim(
                self.keys[lane],
                high | u32::from(low.lanes()[lane]),
                bubbles.lanes()[lane],
            );
            claimed |= LaneSet::from(is_new) << lane;
        }
        let choices = &self.choices;
        self.batch.change_steps(
            claimed & !self.forced,
            #[inline(always)]
            |lane, previous| {
                stack.trail.push(Step { choice: choice(choices, lane), previous });
                stack.trail.len() as u32 - 1
            },
        );
        stack.push(&self.batch, claimed);
        (claimed.count_ones(), (self.hopeful ^ claimed).count_ones())
    }

    #[cold]
    fn offer(&self, finished: LaneSet, shared: &Shared<'_>, trail: &[Step]) {
        for lane in each(finished) {
            let score = self.batch.tallies.final_score(shared.scorer, lane);
            if score > shared.best.score() {
                let previous = self.batch.step_in(lane);
                let last = match self.forced >> lane & 1 {
                    0 => Step { choice: choice(&self.choices, lane), previous },
                    _ => trail[previous as usize],
                };
                shared.best.offer(Play { score, choices: last.choices(trail) });
            }
        }
    }
}

#[inline(always)]
fn choice<W: Words>([columns, heights]: &[W; 2], lane: usize) -> Cell {
    columns.lanes()[lane % W::LANES] * 16
        + heights.lanes()[lane % W::LANES].trailing_zeros() as Cell
}

/// Where `is_moving`, breaks the `size` bubbles in `untried` and then makes forced moves, until
/// there is a choice, the game is over, it can't beat `best`, or it is deferred. Leaves the next
/// moves in `untried`. Returns the effect, where the game is over, and where it may beat `best`.
#[inline(always)]
fn play_on<K: Kernel>(
    batch: &mut Batch<K>,
    mut size: K::Words,
    first_column: K::Words,
    mut is_moving: K::Words,
    scorer: &Scorer,
    best: i32,
) -> (Effect<K>, K::Words, K::Words) {
    let kernel = batch.boards.kernel;
    let chosen_rank = batch.rank;
    let zero = kernel.splat(0);
    let one = kernel.splat(1);
    let mut columns_changed = zero;
    let mut has_passed = zero;
    loop {
        batch.tallies.add_move(kernel, scorer, batch.rank, size & is_moving);
        columns_changed = columns_changed | batch.boards.remove(&batch.untried, is_moving);
        batch.rank = batch.boards.in_groups(&mut batch.untried);
        if scorer.is_free {
            let mut playable = zero;
            for x in batch.boards.columns() {
                playable = playable | batch.untried[x];
            }
            let is_over = playable.equals(zero);
            let is_hopeful =
                batch.tallies.may_beat(kernel, scorer, best, K::Totals::from_words(zero));
            let keeps_turn = is_hopeful.without(is_over);
            return (Effect { first_column, columns_changed, keeps_turn }, is_over, is_hopeful);
        }
        size = batch.boards.keep_rank(&mut batch.untried, batch.rank);
        let loss = batch.tallies.least_loss(kernel, scorer, batch.rank, size);
        let is_hopeful = batch.tallies.may_beat(kernel, scorer, best, loss);
        // Two or three bubbles, as in `Scorer::is_forced`.
        is_moving = is_moving & is_hopeful & size.down().equals(one);
        has_passed = has_passed | (is_moving & chosen_rank.minus_or_zero(batch.rank).equals(zero));
        if is_moving.bitmask().count_ones() as usize <= K::Words::LANES.div_ceil(LANES_PER_DEFERRED)
        {
            batch.is_forced = is_moving;
            let is_over = size.equals(zero);
            let keeps_turn =
                (is_hopeful & batch.rank.equals(chosen_rank)).without(has_passed | is_over);
            return (Effect { first_column, columns_changed, keeps_turn }, is_over, is_hopeful);
        }
    }
}
