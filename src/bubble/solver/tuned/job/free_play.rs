//! A job in free order: a hunt for good plays, and a proof by saturation where one is within reach.

use std::time::Duration;

use super::{Effort, Job};
use crate::bubble::solver::{
    request::Request,
    solution::Method,
    tuned::{
        beam::{Beam, Rounds},
        kernel::Kernel,
        saturation::Outlook,
    },
};

/// The hunt before a proof gets one of this many parts of the proof's likely time. A higher floor
/// makes the proof shorter, and is the answer if that fails.
const HUNT_PARTS: u32 = 10;
/// A proof is begun if it is likely to take no more than this many times the time limit.
const REACH: u32 = 3;
/// Any other still gets one of this many parts of the time, as the outlook can be far out.
const LONG_SHOT_PARTS: u32 = 100;
/// A board that is likely to work for longer will outgrow a share of the memory.
const LONGEST_IN_A_SHARE: Duration = Duration::from_millis(400);
/// With no time limit a cancel may come at any moment, so the hunt goes in stages that start this
/// long, and grow by this ratio.
pub const FIRST_STAGE: Duration = Duration::from_millis(50);
pub const STAGE_GROWTH: f64 = 1.5;

impl<K: Kernel> Job<'_, K> {
    /// There is no effort to report if the diagram outgrows the memory, and there is no time limit.
    pub(super) fn play_freely(&self) -> Option<Effort> {
        let Self { shared, root, request: Request { space, method, .. }, .. } = self;
        let unproven = Some(Effort { method: Method::Saturate, is_proven: false });
        let threads = 1 + space.helpers.count();
        let outlook = Outlook::of(root, true);
        let likely = outlook.time_in_free_order / threads as u32;
        let limit = shared.stop.time_left();
        if space.can_grow && likely.min(limit.unwrap_or(likely)) > LONGEST_IN_A_SHARE {
            return unproven;
        }
        self.show();
        let mut beam = Beam::new(shared.scorer, space.heap_bytes);
        self.run_beam(&mut beam, 1);
        let mut rounds = Rounds::new(shared, *root, threads, space.words);
        let mut hunt = |time| {
            rounds.run(&mut beam, time);
            shared.work.note_bytes(beam.peak_bytes());
        };
        let prove = |time| self.saturate_within(outlook.orientation, shared.stop.within(time));
        let is_proof = |effort: &Option<Effort>| effort.as_ref().is_some_and(|it| it.is_proven);
        let mut to_hunt = likely / HUNT_PARTS;
        let Some(limit) = limit else {
            let mut stage = FIRST_STAGE;
            while stage < to_hunt && !shared.must_stop() {
                hunt(stage);
                let long_shot = prove(Some(stage / 20));
                if is_proof(&long_shot) {
                    return long_shot;
                }
                to_hunt -= stage;
                stage = stage.mul_f64(STAGE_GROWTH);
            }
            hunt(to_hunt);
            return prove(None);
        };
        let is_in_reach = likely / REACH <= limit || *method == Method::Saturate;
        let effort = if is_in_reach {
            hunt(to_hunt.min(limit / 2));
            prove(None)
        } else {
            prove(Some(limit / LONG_SHOT_PARTS))
        };
        if is_proof(&effort) || space.can_grow && is_in_reach {
            return effort;
        }
        hunt(shared.stop.time_left().unwrap_or_default());
        unproven
    }
}
