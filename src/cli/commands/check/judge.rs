//! Compares the program's output with ours, and shrinks a file that it fails.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::{
    coverage::Coverage,
    fault::{Fault, lines},
    program::Program,
    round::Round,
    subject::Subject,
};
use crate::cli::{
    console,
    contest::cases_of,
    failure::{Exit, Failure, Result},
    interrupt, progress,
};

/// A file has at most this many cases for each that has passed. Some programs are slow to start.
const GROWTH: usize = 4;
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// Each step in shrinking a time-out takes the whole time limit.
const TIME_OUT_SHRINKING_TIME: Duration = Duration::from_secs(30);

/// For the progress line.
static STATUS: Mutex<String> = Mutex::new(String::new());

enum Verdict<C> {
    Passed(Duration),
    Failed(Fault<C>),
}

pub struct Judge<S> {
    subject: S,
    program: Program,
    time_limit: Duration,
    /// How many cases the next file may have.
    most_in_file: usize,
}

impl<S: Subject> Judge<S> {
    pub fn new(subject: S, program: Program, time_limit: Duration) -> Self {
        Self { subject, program, time_limit, most_in_file: 1 }
    }

    /// Tries the first `count` cases of `rounds`.
    pub fn check(mut self, rounds: Vec<Round<'_, S::Case>>, count: usize) -> Result<Exit> {
        let mut passed = Coverage::default();
        let fault = progress::watch(
            || status().clone(),
            || self.find_fault(rounds, count, &mut passed)?.map(|it| self.shrink(it)).transpose(),
        )?;
        let report = fault.map(|it| it.report(&mut self.subject, self.time_limit)).transpose()?;
        interrupt::uninterrupted(|| {
            interrupt::take_last_words();
            match report {
                Some(report) => report.print().map(|()| Exit::FoundWrong),
                None => {
                    console::note(format_args!("passed all {} cases{passed}", passed.cases()));
                    Ok(Exit::Success)
                }
            }
        })
    }

    fn find_fault(
        &mut self,
        rounds: Vec<Round<'_, S::Case>>,
        count: usize,
        passed: &mut Coverage,
    ) -> Result<Option<Fault<S::Case>>> {
        show_progress(passed.clone(), count);
        for round in rounds {
            self.most_in_file = round.most_in_file;
            let mut cases: Vec<_> = round.cases.take(count - passed.cases()).collect();
            cases.sort_by_cached_key(|dealt| S::size(&dealt.case).cells_or_pieces);
            let mut rest = &cases[..];
            while !rest.is_empty() {
                let length = (GROWTH * passed.cases()).clamp(1, self.most_in_file).min(rest.len());
                let (file, later) = rest.split_at(length);
                if let Verdict::Failed(fault) = self.judge_fairly(&cases_of(file))? {
                    return Ok(Some(fault));
                }
                file.iter().for_each(|dealt| passed.add(dealt.kind, S::size(&dealt.case)));
                show_progress(passed.clone(), count);
                rest = later;
            }
        }
        Ok(None)
    }

    fn judge(&mut self, cases: &[S::Case], time_limit: Duration) -> Result<Verdict<S::Case>> {
        let expected = self.subject.answers(cases)?;
        let input = self.subject.input(cases).map_err(Failure::printing)?;
        let most_output = (1 << 20) + 100 * cases.len();
        let run = interrupt::uninterrupted(|| self.program.run(&input, time_limit, most_output));
        // A signal ends the process here, so that the killed program is not blamed.
        let run = interrupt::uninterrupted(|| run)?;
        let is_right = run.status.is_some_and(|status| status.success())
            && !run.is_flood
            && lines(&run.output).eq(&expected);
        Ok(if is_right {
            Verdict::Passed(run.time)
        } else {
            Verdict::Failed(Fault { cases: cases.to_vec(), expected, run })
        })
    }

    /// As [`Self::judge`], but the time limit is for one case: a file that is only slow passes.
    fn judge_fairly(&mut self, cases: &[S::Case]) -> Result<Verdict<S::Case>> {
        let whole = match self.judge(cases, self.time_limit)? {
            Verdict::Failed(fault) if fault.is_time_out() && cases.len() > 1 => fault,
            verdict => return Ok(verdict),
        };
        let half = cases.len().div_ceil(2);
        // The round's later cases are no smaller, so a file of this many would only time out again.
        self.most_in_file = self.most_in_file.min(half);
        let mut time = Duration::ZERO;
        for half in cases.chunks(half) {
            match self.judge_fairly(half)? {
                Verdict::Passed(own) => time += own,
                failed => return Ok(failed),
            }
        }
        // If the halves are quick, it is something between cases that hangs.
        Ok(if time < self.time_limit / 4 { Verdict::Failed(whole) } else { Verdict::Passed(time) })
    }

    fn shrink(&mut self, mut fault: Fault<S::Case>) -> Result<Fault<S::Case>> {
        *status() = "shrinking a case that fails; Ctrl-C prints it as it is".to_owned();
        let allowed = if fault.is_time_out() { TIME_OUT_SHRINKING_TIME } else { SHRINKING_TIME };
        let deadline = Instant::now() + allowed;
        loop {
            let report = fault.report(&mut self.subject, self.time_limit)?;
            // The exit status says that the run was cut short, whether or not this can be printed.
            interrupt::set_last_words(move || drop(report.print()));
            match self.smaller_fault(&fault, deadline)? {
                Some(smaller) => fault = smaller,
                None => return Ok(fault),
            }
        }
    }

    /// A time-out is shrunk only to a time-out, and no other fault is.
    fn smaller_fault(
        &mut self,
        fault: &Fault<S::Case>,
        deadline: Instant,
    ) -> Result<Option<Fault<S::Case>>> {
        for file in smaller_files::<S>(&fault.cases, fault.first_wrong()) {
            let Some(time_left) = deadline.checked_duration_since(Instant::now()) else { break };
            let time_limit =
                if fault.is_time_out() { self.time_limit } else { self.time_limit.min(time_left) };
            if let Verdict::Failed(smaller) = self.judge(&file, time_limit)?
                && smaller.is_time_out() == fault.is_time_out()
            {
                return Ok(Some(smaller));
            }
        }
        Ok(None)
    }
}

fn status() -> MutexGuard<'static, String> {
    STATUS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn show_progress(passed: Coverage, count: usize) {
    let done = passed.cases();
    *status() = format!("{done} of {count} cases passed");
    interrupt::set_last_words(move || {
        console::note(format_args!("stopped after passing {done} of {count} cases{passed}"));
    });
}

/// The files to try in place of `cases`: the `suspect` alone, fewer cases, and then smaller ones.
fn smaller_files<S: Subject>(
    cases: &[S::Case],
    suspect: usize,
) -> impl Iterator<Item = Vec<S::Case>> {
    let alone = cases.get(suspect).filter(|_| cases.len() > 1).map(|case| vec![case.clone()]);
    let lengths = (0..cases.len().ilog2()).rev().map(|power| 1 << power);
    let cuts = lengths.flat_map(move |length| {
        (0..cases.len()).step_by(length).map(move |start| (start, cases.len().min(start + length)))
    });
    let fewer = cuts.map(|(start, end)| [&cases[..start], &cases[end..]].concat());
    let with_part = move |index: usize| {
        S::parts(&cases[index])
            .map(move |part| [&cases[..index], &[part], &cases[index + 1..]].concat())
    };
    alone.into_iter().chain(fewer).chain((0..cases.len()).flat_map(with_part))
}
