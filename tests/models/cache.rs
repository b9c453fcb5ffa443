//! The diagram's caches.

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};

use crate::{
    check,
    saturation::cache::{Cache, Question},
    words,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Key(u64);

impl Question for Key {
    type Answer = [u64; 2];
}

fn cache_of_one_slot() -> Cache<'static, Key> {
    Cache::new(words([0; 3]))
}

#[test]
fn racing_writers_leave_one_whole_entry() {
    check(|race| {
        let cache = cache_of_one_slot();
        race.run(
            move || cache.bucket(Key(1)).put([10, 11]),
            move || cache.bucket(Key(2)).put([20, 21]),
        );
        let entries: Vec<_> = cache.entries().collect();
        assert!(entries == [(Key(1), [10, 11])] || entries == [(Key(2), [20, 21])], "{entries:?}");
    });
}

#[test]
fn a_reader_never_gets_a_mixture_of_two_answers() {
    check(|race| {
        let bucket = cache_of_one_slot().bucket(Key(1));
        bucket.put([10, 11]);
        let ((), answer) = race.run(move || bucket.put([20, 21]), move || bucket.get());
        assert!(matches!(answer, None | Some([10, 11] | [20, 21])), "{answer:?}");
    });
}

#[test]
fn an_answer_comes_with_the_data_that_it_names() {
    check(|race| {
        let bucket = cache_of_one_slot().bucket(Key(1));
        let data = words([0]);
        let write = move || {
            data[0].store(7, Relaxed);
            bucket.put([10, 11]);
        };
        let ((), seen) = race.run(write, move || bucket.get().map(|_| data[0].load(Relaxed)));
        assert!(matches!(seen, None | Some(7)), "{seen:?}");
    });
}
