//! When work must end: at a deadline, or once it is cancelled. Every loop that can run for more
//! than a few milliseconds asks a [`Stop`].

use std::time::Duration;

use web_time::Instant;

use super::monitor::Monitor;
use crate::bubble::game::{Order, Rules};

/// How long a [`Solver`](super::Solver) gives each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeLimit {
    /// As long as its proof takes.
    None,
    /// Ten seconds in free order, where a proof may never come, and otherwise no limit.
    Usual,
    /// This long.
    Each(Duration),
}

impl TimeLimit {
    const FREE_PLAY: Duration = Duration::from_secs(10);

    pub(super) fn under(self, rules: &Rules) -> Option<Duration> {
        match self {
            Self::None => None,
            Self::Usual => (rules.order == Order::FREE).then_some(Self::FREE_PLAY),
            Self::Each(time) => Some(time),
        }
    }
}

impl From<Duration> for TimeLimit {
    fn from(time: Duration) -> Self {
        Self::Each(time)
    }
}

#[derive(Clone, Copy)]
pub struct Stop<'a> {
    deadline: Option<Instant>,
    /// Work ends then as if it were cancelled. Methods plan for the deadline alone.
    preemption: Option<Instant>,
    monitor: &'a Monitor,
}

/// The work was ended by its [`Stop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl<'a> Stop<'a> {
    /// A stop with no deadline.
    pub fn when_cancelled(monitor: &'a Monitor) -> Self {
        Self { deadline: None, preemption: None, monitor }
    }

    /// This stop, but due no later than `time` from now.
    #[must_use]
    pub fn within(self, time: impl Into<Option<Duration>>) -> Self {
        let sooner = time.into().and_then(|time| Instant::now().checked_add(time));
        Self { deadline: self.deadline.into_iter().chain(sooner).min(), ..self }
    }

    /// This stop, but due after one of this many equal `parts` of any time that is left.
    #[must_use]
    pub fn share(self, parts: u32) -> Self {
        self.within(self.time_left().map(|time| time / parts))
    }

    /// This stop, but due after `time` too, without that shortening the time that seems left.
    #[must_use]
    pub fn preempted_after(self, time: Duration) -> Self {
        Self { preemption: Instant::now().checked_add(time), ..self }
    }

    pub fn monitor(self) -> &'a Monitor {
        self.monitor
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn is_due(self) -> bool {
        self.monitor.tick();
        let end = self.deadline.into_iter().chain(self.preemption).min();
        self.monitor.is_cancelled() || end.is_some_and(|end| Instant::now() >= end)
    }

    pub fn check(self) -> Result<(), Stopped> {
        if self.is_due() { Err(Stopped) } else { Ok(()) }
    }

    pub fn paced(self) -> Pacer<'a> {
        Pacer { stop: self, steps: 0 }
    }
}

/// Asks a [`Stop`] now and then, for a loop whose steps are quicker than reading the clock.
pub struct Pacer<'a> {
    stop: Stop<'a>,
    steps: u32,
}

impl Pacer<'_> {
    const STEPS_PER_CHECK: u32 = 4096;

    #[inline(always)]
    pub fn step(&mut self) -> Result<(), Stopped> {
        self.steps = (self.steps + 1) % Self::STEPS_PER_CHECK;
        if self.steps == 0 { self.stop.check() } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn the_soonest_deadline_holds() {
        let monitor = Monitor::new();
        let never = Stop::when_cancelled(&monitor);
        assert_eq!(never.within(None).within(Duration::MAX).time_left(), None);
        assert!(!never.within(HOUR).is_due());
        assert!(never.within(Duration::ZERO).within(HOUR).is_due());
        assert!(never.within(HOUR).within(Duration::ZERO).is_due());
        let preempted = never.preempted_after(Duration::ZERO);
        assert!(preempted.within(HOUR).is_due() && preempted.time_left().is_none());
    }

    #[test]
    fn a_paced_loop_soon_sees_a_cancel() {
        let monitor = Monitor::new();
        let mut pacer = Stop::when_cancelled(&monitor).paced();
        let mut run_a_while = || (0..Pacer::STEPS_PER_CHECK).try_for_each(|_| pacer.step());
        assert_eq!(run_a_while(), Ok(()));
        monitor.cancel();
        assert_eq!(run_a_while(), Err(Stopped));
    }
}
