//! One step of the search: one more child for each position on a batch.

use super::{
    batch::{Batch, LANES, LaneSet, each},
    sleep_set::Effect,
    stack::Stack,
    transposition::TableView,
};
use crate::bubble::{
    kernel::{Cell, Cells, Fingerprint, Kernel, Lanes, Words},
    position::{Play, Scorer},
    shared::Shared,
    trail::Step,
};

/// When no more boards than this have a forced move left, it is cheaper to make those moves on
/// later batches than to take this whole batch through them.
const MOST_DEFERRED: u32 = 1;

/// Children in the lanes of their parents. Until they are claimed, they have their parents' steps.
pub struct Children<K: Kernel> {
    batch: Box<Batch<K>>,
    /// The first cell of each chosen group, as a bit for its column and a bit for its height.
    choices: [Lanes; 2],
    /// Those whose move was forced, and so adds no step to the trail.
    forced: LaneSet,
    /// Those that have a move to try and may beat the best score.
    hopeful: LaneSet,
    keys: [Fingerprint; LANES],
}

impl<K: Kernel> Children<K> {
    pub fn new(kernel: K) -> Self {
        Self {
            batch: Batch::blank(kernel),
            choices: [[0; 16]; 2],
            forced: 0,
            hopeful: 0,
            keys: Default::default(),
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
        let (scorer, kernel, best) = (shared.scorer, parents.boards.kernel, shared.best_score());
        let (zero, boards) = (kernel.splat(0), &parents.boards);
        let mut group = [zero; 16];
        let (rank, first) = if scorer.is_free {
            let (rank, mut alike) = (boards.first_rank(&parents.untried), parents.untried);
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
        self.choices = [first.column.lanes(), first.height.lanes()];

        let (child, mut left_to_try) = (&mut *self.batch, zero);
        if child.boards.width > boards.width {
            // Fingerprints cover all columns, so those of an earlier, wider board must go.
            child.boards.planes = [[zero; 16]; 3];
        }
        (child.boards.width, child.tallies, child.step) =
            (boards.width, parents.tallies, parents.step);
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
            play_on(child, first.size, first.column, kernel.mask(lanes), scorer, best);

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
        let (kernel, [a, b, c]) = (self.batch.boards.kernel, &self.batch.boards.planes);
        let [a, b, c] = [K::Cells::transpose(a), K::Cells::transpose(b), K::Cells::transpose(c)];
        for lane in each(self.hopeful) {
            self.keys[lane] = kernel.fingerprint(&[a[lane], b[lane], c[lane]]);
            table.prefetch(self.keys[lane]);
        }
    }

    /// Pushes the hopeful children that no thread has taken on with as many points. Returns how
    /// many those are, and how many the others are.
    #[inline(always)]
    pub fn claim(&mut self, table: TableView<'_>, stack: &mut Stack<K>) -> (u32, u32) {
        let (points, bubbles) =
            (self.batch.tallies.points.lanes(), self.batch.tallies.bubbles().lanes());
        let (mut steps, mut claimed) = (self.batch.steps(), 0);
        for lane in each(self.hopeful) {
            debug_assert!(
                (steps[lane] as usize) < stack.trail.len(),
                "a parent's step is in the trail"
            );
            let is_new = table.claim(self.keys[lane], points[lane], bubbles[lane]);
            claimed |= LaneSet::from(is_new) << lane;
        }
        for lane in each(claimed & !self.forced) {
            stack.trail.push(Step { choice: self.choice(lane), previous: steps[lane] });
            steps[lane] = stack.trail.len() as u32 - 1;
        }
        self.batch.set_steps(steps);
        stack.push(&self.batch, claimed);
        (claimed.count_ones(), (self.hopeful ^ claimed).count_ones())
    }

    #[inline(always)]
    fn choice(&self, lane: usize) -> Cell {
        (self.choices[0][lane].trailing_zeros() * 16 + self.choices[1][lane].trailing_zeros())
            as Cell
    }

    #[cold]
    fn offer(&self, finished: LaneSet, shared: &Shared<'_>, trail: &[Step]) {
        for lane in each(finished) {
            let score = self.batch.tallies.final_score(shared.scorer, lane);
            if score > shared.best_score() {
                let previous = self.batch.steps()[lane];
                let last = match self.forced >> lane & 1 {
                    0 => Step { choice: self.choice(lane), previous },
                    _ => trail[previous as usize],
                };
                shared.offer(Play { score, choices: last.choices(trail) });
            }
        }
    }
}

/// Where `is_moving`, breaks the `size` bubbles in `untried` and then makes forced moves, until
/// there is a choice, the game is over, it can't beat `best`, or it is deferred. Leaves the next
/// moves in `untried`. Returns the effect, where the game is over, and where it may beat `best`.
#[inline(always)]
fn play_on<K: Kernel>(
    batch: &mut Batch<K>,
    mut size: K::Cells,
    first_column: K::Cells,
    mut is_moving: K::Cells,
    scorer: &Scorer,
    best: i32,
) -> (Effect<K>, K::Cells, K::Cells) {
    let (kernel, chosen_rank) = (batch.boards.kernel, batch.rank);
    let (zero, one) = (kernel.splat(0), kernel.splat(1));
    let (mut columns_changed, mut has_passed) = (zero, zero);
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
            let is_hopeful = batch.tallies.may_beat(kernel, scorer, best, zero);
            let keeps_turn = is_hopeful.without(is_over);
            return (Effect { first_column, columns_changed, keeps_turn }, is_over, is_hopeful);
        }
        size = batch.boards.keep_rank(&mut batch.untried, batch.rank);
        let loss = batch.tallies.least_loss(kernel, scorer, batch.rank, size);
        let is_hopeful = batch.tallies.may_beat(kernel, scorer, best, loss);
        // Two or three bubbles, as in `Scorer::is_forced`.
        is_moving = is_moving & is_hopeful & size.down().equals(one);
        has_passed = has_passed | (is_moving & chosen_rank.minus_or_zero(batch.rank).equals(zero));
        if is_moving.bitmask().count_ones() <= MOST_DEFERRED {
            batch.is_forced = is_moving;
            let is_over = size.equals(zero);
            let keeps_turn =
                (is_hopeful & batch.rank.equals(chosen_rank)).without(has_passed | is_over);
            return (Effect { first_column, columns_changed, keeps_turn }, is_over, is_hopeful);
        }
    }
}
