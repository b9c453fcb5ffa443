//! A *walk* goes from play to play by simulated annealing, where each step is the best in a window.
//!
//! The best near a play is soon that play itself. So a step has a *kick*, which rules the play out, and
//! may lose a little.

use std::time::Duration;

use oorandom::Rand32;
use web_time::Instant;

use super::{
    Forms, Polisher,
    course::Course,
    window::{Window, Windows, below},
};
use crate::bubble::solver::{
    stop::Stop,
    tuned::{kernel::Kernel, position::Play, saturation::Heights},
};

/// The temperature is drawn between these fractions of what the last bubble of the largest group adds.
const LEAST_HEAT: f32 = 0.3;
const MOST_HEAT: f32 = 0.7;
/// A new best play often leads to more, so the chance of a kick grows from none over this many steps.
const PATIENCE: usize = 30;

#[derive(Clone)]
pub struct Walk {
    pub best: Play,
    current: Play,
    /// The steps since the best last improved.
    idle_steps: usize,
}

/// A walk while it is under way.
pub struct Walker<'a, K: Kernel> {
    polisher: &'a Polisher<'a, K>,
    windows: &'a mut Windows,
    best: Course,
    current: Course,
    idle_steps: usize,
    /// The mean of the points that a kick may cost.
    temperature: f32,
}

impl Walk {
    pub fn from(play: Play) -> Self {
        Self { current: play.clone(), best: play, idle_steps: 0 }
    }

    /// Takes steps for about this `time`. One that is under way may go on until the `stop`.
    pub fn go<K: Kernel>(
        &mut self,
        polisher: &Polisher<'_, K>,
        windows: &mut Windows,
        time: Duration,
        stop: Stop<'_>,
    ) {
        let until = stop.within(time);
        let mut walker = Walker::new(self, polisher, windows);
        while !until.is_due() && !polisher.shared.must_stop() {
            walker.step(stop);
        }
        let Walker { best, current, idle_steps, .. } = walker;
        *self = Self { best: best.play, current: current.play, idle_steps };
    }
}

impl<'a, K: Kernel> Walker<'a, K> {
    pub fn new(walk: &Walk, polisher: &'a Polisher<'a, K>, windows: &'a mut Windows) -> Self {
        let best = polisher.course_of(walk.best.clone());
        let current = polisher.course_of(walk.current.clone());
        let scorer = polisher.shared.scorer;
        let last_bubble =
            scorer.points(best.largest_size()) - scorer.points(best.largest_size() - 1);
        let heat = LEAST_HEAT + (MOST_HEAT - LEAST_HEAT) * windows.random.rand_float();
        let temperature = heat * last_bubble as f32;
        Self { polisher, windows, best, current, idle_steps: walk.idle_steps, temperature }
    }

    pub fn step(&mut self, stop: Stop<'_>) {
        self.idle_steps = self.idle_steps.saturating_add(1);
        let Some(next) = self.neighbour(stop) else { return };
        let has_risen = next.play.score > self.current.play.score;
        self.current = next;
        if has_risen {
            self.keep_gains(stop);
        }
    }

    fn neighbour(&mut self, stop: Stop<'_>) -> Option<Course> {
        let started = Instant::now();
        let columns = &self.polisher.columns;
        let window = self.windows.next(columns.len());
        let mut forms = window.forms(&self.current, columns);
        let mut least = self.current.play.score;
        let random = &mut self.windows.random;
        if below(random, PATIENCE) < self.idle_steps {
            kick(&mut forms, &self.current, &window, random);
            // The logarithm makes this the Metropolis rule, with the chance drawn beforehand.
            least += (self.temperature * (1.0 - random.rand_float()).ln()) as i32;
        }
        let found =
            self.polisher.best_within(forms, window.orientation(columns.len()), least, stop);
        self.windows.charge(&window, started.elapsed());
        found
    }

    /// The current play may be ahead of the best in some columns and behind in others, so the two are merged.
    fn keep_gains(&mut self, stop: Stop<'_>) {
        let merged = self.polisher.merge(&self.best, &self.current, stop);
        let merged = merged.unwrap_or_else(|| self.current.clone());
        if merged.play.score > self.best.play.score {
            self.polisher.shared.best.offer(merged.play.clone());
            self.idle_steps = 0;
            self.current = merged.clone();
        }
        if merged.play.score >= self.best.play.score {
            self.best = merged;
        }
    }
}

/// Takes two bubbles of a column that go one after the other, and rules out the forms with only the
/// first gone.
fn kick(forms: &mut [Forms], course: &Course, window: &Window, random: &mut Rand32) {
    let mut columns = window.columns.clone();
    // A column needs free neighbours to make way for it.
    if columns.len() > 2 {
        columns.start += usize::from(columns.start > 0);
        columns.end -= usize::from(columns.end < forms.len());
    }
    let x = columns.start + below(random, columns.len());
    let pieces = course.pieces(x);
    if pieces.len() > 1 {
        let index = below(random, pieces.len() - 1);
        let first = any_of(pieces[index], random);
        let second = any_of(pieces[index + 1], random);
        forms[x].retain(|gone| gone & (first | second) != first);
    }
}

fn any_of(heights: Heights, random: &mut Rand32) -> Heights {
    let each = (0..Heights::BITS).map(|height| 1 << height);
    let bubbles: Vec<_> = each.filter(|bubble| heights & bubble != 0).collect();
    bubbles[below(random, bubbles.len())]
}
