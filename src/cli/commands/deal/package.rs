//! Makes a whole problem of dealt cases: which cases go in, and in which files.

use std::{
    collections::HashSet,
    path::PathBuf,
    slice,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use xxhash_rust::xxh3::xxh3_128;

use super::{
    folder::{Folder, Test},
    problems::Problem,
};
use crate::cli::{
    console,
    contest::{Dealt, cases_of},
    failure::{Exit, Failure, Result},
    interrupt, progress,
};

/// Enough for a case's number to have two digits.
const CASES_IN_LONG_FILE: usize = 12;
const SINGLE_CASES_FOR_EACH_LONG_FILE: usize = 25;
const MOST_LONG_FILES: usize = 4;
/// Cases for a long file may repeat or be too much work. So many spare ones are tried for each
/// single case, up to a limit.
const SPARES_FOR_EACH_SINGLE_CASE: usize = 5;
const MOST_SPARES: usize = 100;

pub struct Package<P> {
    problem: P,
    folder: Folder,
    /// How many cases are to have a file of their own.
    count: usize,
    /// A fingerprint of each case so far.
    used: HashSet<u128>,
}

/// What became of the cases that were to have a file of their own.
#[derive(Default)]
struct Tally {
    written: usize,
    repeated: usize,
    too_heavy: usize,
    unproven: usize,
}

impl<P: Problem> Package<P> {
    /// Writes all but the dealt cases. From here on the folder is a valid problem, however the run ends.
    pub fn create(problem: P, root: PathBuf, count: usize, seed: u64) -> Result<Self> {
        interrupt::uninterrupted(|| {
            let folder = Folder::create(root)?;
            for document in problem.sources().documents(seed) {
                folder.add_document(&document.name, &document.text)?;
            }
            let mut package = Self { problem, folder, count, used: HashSet::new() };
            // Numbered 0, they run first, before a wrong solution can time out on something large.
            for (group, cases) in [("sample", package.problem.sample()), ("secret", P::traps())] {
                cases.iter().try_for_each(|dealt| package.is_new(&dealt.case).map(drop))?;
                let test = package.test_of(&cases)?;
                package.folder.add_test(&package.name(group, 0), &test)?;
            }
            Ok(package)
        })
    }

    /// Gives each of the first cases a file, and puts some of the next ones in long files.
    pub fn fill(mut self, mut cases: impl Iterator<Item = Result<Dealt<P::Case>>>) -> Result<Exit> {
        let count = self.count;
        let dealt = AtomicUsize::new(0);
        let status = || format!("{} cases dealt", dealt.load(Relaxed));
        let mut cases = cases.by_ref().inspect(|_| _ = dealt.fetch_add(1, Relaxed));
        let tally = progress::watch(status, || self.add_single_files(cases.by_ref().take(count)))?;
        // Running out of cases of a kind is no failure now: the ones that were asked for are written.
        let further = cases.map_while(Result::ok);
        progress::watch(status, || self.add_long_files(further))?;
        self.report(&tally)?;
        Ok(if tally.unproven > 0 { Exit::Unproven } else { Exit::Success })
    }

    fn add_single_files(
        &mut self,
        cases: impl Iterator<Item = Result<Dealt<P::Case>>>,
    ) -> Result<Tally> {
        let mut tally = Tally::default();
        for (dealt, place) in cases.zip(1..) {
            let dealt = dealt?;
            if !self.problem.is_proven_in_time(&dealt.case) {
                console::warn(format_args!(
                    "left out board {place}, which was not proven within the --time-limit"
                ));
                tally.unproven += 1;
            } else if !self.is_new(&dealt.case)? {
                tally.repeated += 1;
            } else if !self.problem.is_light_enough(&dealt.case, 1) {
                tally.too_heavy += 1;
            } else {
                // Other cases that are left out keep their numbers, as earlier releases wrote them.
                let number = place - tally.unproven;
                let group = if number == 1 && self.count > 1 { "sample" } else { "secret" };
                self.add(&self.name(group, number), &[dealt])?;
                tally.written += 1;
            }
        }
        Ok(tally)
    }

    fn add_long_files(&mut self, mut cases: impl Iterator<Item = Dealt<P::Case>>) -> Result {
        let wanted = self.count.div_ceil(SINGLE_CASES_FOR_EACH_LONG_FILE).min(MOST_LONG_FILES);
        let spares = self.count.saturating_mul(SPARES_FOR_EACH_SINGLE_CASE).min(MOST_SPARES);
        for number in 1..=wanted {
            let mut file = Vec::new();
            for dealt in cases.by_ref().take(CASES_IN_LONG_FILE + spares) {
                if self.is_new(&dealt.case)?
                    && self.problem.is_light_enough(&dealt.case, CASES_IN_LONG_FILE)
                {
                    file.push(dealt);
                }
                if file.len() == CASES_IN_LONG_FILE {
                    break;
                }
            }
            if file.len() < 2 {
                break;
            }
            self.add(&format!("secret/many-{number}"), &file)?;
        }
        Ok(())
    }

    /// Only the first call for a case says yes.
    fn is_new(&mut self, case: &P::Case) -> Result<bool> {
        let input = self.problem.input(slice::from_ref(case)).map_err(Failure::printing)?;
        Ok(self.used.insert(xxh3_128(&input)))
    }

    /// Judges take files in the order of their names.
    fn name(&self, group: &str, number: usize) -> String {
        let digits = self.count.to_string().len().clamp(3, 9);
        format!("{group}/{number:0digits$}")
    }

    fn add(&mut self, name: &str, cases: &[Dealt<P::Case>]) -> Result {
        let test = self.test_of(cases)?;
        interrupt::uninterrupted(|| self.folder.add_test(name, &test))
    }

    fn test_of(&mut self, dealt: &[Dealt<P::Case>]) -> Result<Test> {
        let cases = cases_of(dealt);
        Ok(Test {
            input: self.problem.input(&cases).map_err(Failure::printing)?,
            answer: self.problem.answers(&cases)?.join("\n") + "\n",
            description: dealt.iter().flat_map(|dealt| [dealt.kind, "\n"]).collect(),
        })
    }

    fn report(&self, tally: &Tally) -> Result {
        let Tally { written, repeated, too_heavy, .. } = *tally;
        let data = self.folder.data();
        console::print(format!(
            "Wrote {written} .in and .ans pairs under {}\n",
            console::shown(&data)
        ))?;
        console::note(
            "added the contest's sample, files of many cases, and the rest of the problem",
        );
        if repeated > 0 {
            console::note(format_args!("left out {repeated} of the cases, as repeats"));
        }
        if too_heavy > 0 {
            console::note(format_args!(
                "left out {too_heavy} of the boards, as too much work for the accepted solution within \
                 the package's limits; raise --count, or deal smaller boards"
            ));
        }
        if !self.folder.has_valid_name() {
            console::note("Kattis allows only a-z and 0-9 in the name of a problem's folder");
        }
        Ok(())
    }
}
