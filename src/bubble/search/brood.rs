//! One step of the search: one more child for each position on a sheet.

use super::{
    memo::MemoView,
    sheet::{PLACES, Places, Sheet, each},
    sleep::Effect,
    stack::Stack,
};
use crate::bubble::{
    kernel::{Cell, Cells, Fingerprint, Kernel, Lanes, Words},
    position::{Play, Scorer},
    shared::Shared,
    trail::Step,
};

/// When no more boards than this have a forced move left, it is cheaper to make those moves on
/// later sheets than to take this whole sheet through them.
const STRAGGLERS: u32 = 1;

/// Children in the places of their parents. Until they are claimed, they have their parents' steps.
pub struct Brood<K: Kernel> {
    sheet: Box<Sheet<K>>,
    /// The first cell of each chosen group, as a bit for its lane and a bit for its height.
    choices: [Lanes; 2],
    /// Those whose move was forced, and so adds no step to the trail.
    forced: Places,
    /// Those that have a move to try and may beat the best score.
    hopeful: Places,
    keys: [Fingerprint; PLACES],
}

impl<K: Kernel> Brood<K> {
    pub fn new(kernel: K) -> Self {
        Self {
            sheet: Sheet::blank(kernel),
            choices: [[0; 16]; 2],
            forced: 0,
            hopeful: 0,
            keys: Default::default(),
        }
    }

    /// Plays the first untried group at each of `places`, and any forced moves after it. Returns
    /// the places where `parents` has more to try.
    #[inline(always)]
    pub fn breed(
        &mut self,
        parents: &mut Sheet<K>,
        places: Places,
        shared: &Shared<'_>,
        trail: &[Step],
    ) -> Places {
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
        self.forced = parents.is_forced.places();
        self.choices = [first.lane.lanes(), first.height.lanes()];

        let (child, mut left_to_try) = (&mut *self.sheet, zero);
        if child.boards.width > boards.width {
            // Fingerprints cover all lanes, so those of an earlier, wider board must go.
            child.boards.planes = [[zero; 16]; 3];
        }
        (child.boards.width, child.tallies, child.step) =
            (boards.width, parents.tallies, parents.step);
        for lane in boards.lanes() {
            for (own, inherited) in child.boards.planes.iter_mut().zip(&boards.planes) {
                own[lane] = inherited[lane];
            }
            child.untried[lane] = group[lane];
            parents.untried[lane] = parents.untried[lane] ^ group[lane];
            left_to_try = left_to_try | parents.untried[lane];
        }
        child.rank = rank;
        let (effect, is_over, is_hopeful) =
            play_on(child, first.size, first.lane, kernel.mask(places), scorer, best);

        child.sleepers.inherit(boards, &parents.sleepers, &effect);
        parents.sleepers.add(boards, &group, &effect);
        let mut awake = zero;
        for lane in boards.lanes() {
            child.untried[lane] = child.untried[lane].without(child.sleepers.cells[lane]);
            awake = awake | child.untried[lane];
        }
        self.hopeful = places & is_hopeful.without(awake.equals(zero)).places();
        let finished =
            places & (is_over & child.tallies.may_end_above(kernel, scorer, best)).places();
        if finished != 0 {
            self.offer(finished, shared, trail);
        }
        places & !left_to_try.equals(zero).places()
    }

    /// Starts loading the memo entries that [`Self::claim`] will need.
    #[inline(always)]
    pub fn look_ahead(&mut self, memo: MemoView<'_>) {
        let (kernel, [a, b, c]) = (self.sheet.boards.kernel, &self.sheet.boards.planes);
        let [a, b, c] = [K::Cells::transpose(a), K::Cells::transpose(b), K::Cells::transpose(c)];
        for place in each(self.hopeful) {
            self.keys[place] = kernel.fingerprint(&[a[place], b[place], c[place]]);
            memo.prefetch(self.keys[place]);
        }
    }

    /// Pushes the hopeful children that no thread has taken on with as many points. Returns how
    /// many those are, and how many the others are.
    #[inline(always)]
    pub fn claim(&mut self, memo: MemoView<'_>, stack: &mut Stack<K>) -> (u32, u32) {
        let (points, bubbles) =
            (self.sheet.tallies.points.lanes(), self.sheet.tallies.bubbles().lanes());
        let (mut steps, mut claimed) = (self.sheet.steps(), 0);
        for place in each(self.hopeful) {
            let is_new = memo.claim(self.keys[place], points[place], bubbles[place]);
            claimed |= Places::from(is_new) << place;
        }
        for place in each(claimed & !self.forced) {
            stack.trail.push(Step { choice: self.choice(place), previous: steps[place] });
            steps[place] = stack.trail.len() as u32 - 1;
        }
        self.sheet.set_steps(steps);
        stack.push(&self.sheet, claimed);
        (claimed.count_ones(), (self.hopeful ^ claimed).count_ones())
    }

    #[inline(always)]
    fn choice(&self, place: usize) -> Cell {
        (self.choices[0][place].trailing_zeros() * 16 + self.choices[1][place].trailing_zeros())
            as Cell
    }

    #[cold]
    fn offer(&self, finished: Places, shared: &Shared<'_>, trail: &[Step]) {
        for place in each(finished) {
            let score = self.sheet.tallies.final_score(shared.scorer, place);
            if score > shared.best_score() {
                let previous = self.sheet.steps()[place];
                let last = match self.forced >> place & 1 {
                    0 => Step { choice: self.choice(place), previous },
                    _ => trail[previous as usize],
                };
                shared.offer(Play { score, choices: last.choices(trail) });
            }
        }
    }
}

/// Where `is_moving`, breaks the `size` bubbles in `untried` and then makes forced moves, until
/// there is a choice, the game is over, it can't beat `best`, or it straggles. Leaves the next
/// moves in `untried`. Returns the effect, where the game is over, and where it may beat `best`.
#[inline(always)]
fn play_on<K: Kernel>(
    sheet: &mut Sheet<K>,
    mut size: K::Cells,
    first_lane: K::Cells,
    mut is_moving: K::Cells,
    scorer: &Scorer,
    best: i32,
) -> (Effect<K>, K::Cells, K::Cells) {
    let (kernel, chosen_rank) = (sheet.boards.kernel, sheet.rank);
    let (zero, one) = (kernel.splat(0), kernel.splat(1));
    let (mut lanes_changed, mut has_passed) = (zero, zero);
    loop {
        sheet.tallies.add_move(kernel, scorer, sheet.rank, size & is_moving);
        lanes_changed = lanes_changed | sheet.boards.remove(&sheet.untried, is_moving);
        sheet.rank = sheet.boards.in_groups(&mut sheet.untried);
        if scorer.is_free {
            let mut playable = zero;
            for lane in sheet.boards.lanes() {
                playable = playable | sheet.untried[lane];
            }
            let is_over = playable.equals(zero);
            let is_hopeful = sheet.tallies.may_beat(kernel, scorer, best, zero);
            let keeps_turn = is_hopeful.without(is_over);
            return (Effect { first_lane, lanes_changed, keeps_turn }, is_over, is_hopeful);
        }
        size = sheet.boards.keep_rank(&mut sheet.untried, sheet.rank);
        let loss = sheet.tallies.least_loss(kernel, scorer, sheet.rank, size);
        let is_hopeful = sheet.tallies.may_beat(kernel, scorer, best, loss);
        // Two or three bubbles, as in `Scorer::is_forced`.
        is_moving = is_moving & is_hopeful & size.down().equals(one);
        has_passed = has_passed | (is_moving & chosen_rank.minus_or_zero(sheet.rank).equals(zero));
        if is_moving.places().count_ones() <= STRAGGLERS {
            sheet.is_forced = is_moving;
            let is_over = size.equals(zero);
            let keeps_turn =
                (is_hopeful & sheet.rank.equals(chosen_rank)).without(has_passed | is_over);
            return (Effect { first_lane, lanes_changed, keeps_turn }, is_over, is_hopeful);
        }
    }
}
