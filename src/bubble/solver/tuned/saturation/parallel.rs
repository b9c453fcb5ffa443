//! Sharing a level's work with other threads.
//!
//! Each seed is saturated by itself, so any thread can do that at any time before its column's turn.
//! Seeds are offered from the shortest column up. An idle thread takes the oldest offer, which is
//! near the wall, and so large, and is not needed for a long while.

use super::{
    checkpoint::Seed, closure::Totals, column::ColumnId, context::Context, limit::Limit,
    saturate::Level, worker::Worker,
};

/// The most seeds that one level has on offer. Each takes some of the thread's stack.
const MOST_OFFERS: usize = 16;

impl Worker<'_> {
    /// Does all the columns of `level`.
    #[inline(never)]
    pub fn saturate_with_helpers(&mut self, level: &mut Level<'_>) -> Result<(), Limit> {
        self.saturate_before(ColumnId::NEVER, MOST_OFFERS, level)
    }

    /// Does the columns that come before `awaited`, which has a seed on offer.
    fn saturate_before(
        &mut self,
        awaited: ColumnId,
        offers_left: usize,
        level: &mut Level<'_>,
    ) -> Result<(), Limit> {
        loop {
            if let Some(seed) = self.seed_to_offer(awaited, offers_left, level.base) {
                self.offer(seed, offers_left - 1, level)?;
            } else if self.own.seeds[level.base..].last().is_some_and(|top| top.column < awaited) {
                self.saturate_column(level)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Takes the last seed that there will be an offer for, of those up to the `awaited` column.
    fn seed_to_offer(&mut self, awaited: ColumnId, offers: usize, base: usize) -> Option<Seed> {
        if self.pass.helpers.count() == 0 {
            return None;
        }
        let from_the_top = self.own.seeds.iter().enumerate().skip(base).rev();
        let in_reach = from_the_top.take_while(|(_, seed)| seed.column <= awaited);
        let (at, _) = in_reach.filter(|(_, seed)| !seed.is_saturated).take(offers).last()?;
        Some(self.own.seeds.remove(at))
    }

    /// Goes on with the columns before that of `seed`, and has it saturated by then.
    fn offer(
        &mut self,
        mut seed: Seed,
        offers_left: usize,
        level: &mut Level<'_>,
    ) -> Result<(), Limit> {
        let Self { pass, target, .. } = *self;
        let context = level.context;
        let column = seed.column;
        let go_on = || pass.note(self.saturate_before(column, offers_left, level));
        let saturate_seed = || {
            pass.limit()?;
            pass.note(pass.with_worker(|helper| {
                helper.target = target;
                helper.saturate_seed(&mut seed, context)
            }))
        };
        let (own_result, seed_result) = rayon::join(go_on, saturate_seed);
        *self.insert_seed(level.base, column) = seed;
        level.totals.absorb(seed_result?);
        own_result
    }

    fn saturate_seed(&mut self, seed: &mut Seed, context: &Context) -> Result<Totals, Limit> {
        let inner = context.with(&self.diagram.columns.get(seed.column), self.scorer());
        let closure = self.saturate(seed.rest, &inner, &mut seed.checkpoint)?;
        *seed = Seed::saturated(seed.column, closure.exits);
        self.own.steps += 1;
        Ok(closure.totals)
    }
}
