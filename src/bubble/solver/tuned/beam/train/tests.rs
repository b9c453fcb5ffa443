//! The weights that are built in, and the program that makes them.

use std::array;

use super::*;
use crate::bubble::solver::tuned::{beam::network::Style, kernel::baseline};

/// What each course's network must score on [`Exam`]'s boards, which it was not trained on.
const FLOORS: [i32; 3] = [34_000, 12_000, 1_185];

/// Gives the fingerprint of the features, and each network's total over twelve boards at width 20.
struct Exam([WeightFile; 3]);

impl KernelUser for Exam {
    type Output = (u64, [i32; 3]);

    fn with<S: Simd>(self, simd: S) -> Self::Output {
        let total = |index: usize| {
            let course = COURSES[index];
            let mut random = Rand32::new(2);
            let network = Network::new(&self.0[index].phases);
            let games = [(); 12].map(|()| deal(&mut random, course.size, 5));
            let scorer = || Scorer::new(course.order, course.scoring);
            games
                .iter()
                .map(|game| play(Narrow(simd), &network, scorer(), game, 20, &mut random).0)
                .sum()
        };
        (features_fingerprint(Narrow(simd)), array::from_fn(total))
    }
}

#[test]
fn the_weights_fit_the_features_and_reach_their_floors_on_every_kernel() {
    let files = COURSES
        .map(|course| WeightFile::built_in(Style::of(&Scorer::new(course.order, course.scoring))));
    let exams: Vec<_> = InstructionSet::ALL.iter().flat_map(|set| set.run(Exam(files))).collect();
    let (fingerprint, totals) = exams[0];
    assert!(exams.iter().all(|exam| *exam == exams[0]), "{exams:?}");
    assert!(
        files
            .iter()
            .all(|file| (file.version, file.features_fingerprint)
                == (WeightFile::VERSION, fingerprint)),
        "train the networks again"
    );
    let (_, untrained) = InstructionSet::fastest().run(Exam(bytemuck::Zeroable::zeroed())).unwrap();
    assert!(
        (0..3).all(|course| untrained[course] < FLOORS[course] && FLOORS[course] <= totals[course]),
        "{untrained:?} {totals:?}"
    );
}

#[test]
fn training_depends_on_the_seed_but_not_on_the_threads() {
    let course = Course { rounds: 4, widths: (4, 4), ..COURSES[2] };
    let [one, three, other] = [(1, 1), (3, 1), (3, 2)].map(|(threads, seed)| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            bytemuck::bytes_of(&Training { course, seed, report: &drop }.with(baseline())).to_vec()
        })
    });
    assert!(one == three && one != other);
}
