//! Works on batches in parallel, and prints the results in order, in bounded memory.

use std::{panic, sync::mpsc, thread};

use super::{
    failure::{Exit, Failure, Result},
    limits,
};

/// Where a producer puts its batches.
pub type Sink<'a, B> = &'a mut dyn FnMut(B) -> Result;

/// Gives each batch from `produce` to `work` on rayon's threads, and the text that `work` writes to
/// `print`. Text written before a failure or a panic is still printed, and nothing after it is.
pub fn run<B: Send>(
    produce: impl FnOnce(Sink<'_, B>) -> Result,
    work: impl Fn(B, &mut Vec<u8>) -> Result + Sync,
    mut print: impl FnMut(Vec<u8>) -> Result + Send,
) -> Result {
    let threads = rayon::current_num_threads();
    let work = &|batch| {
        let mut text = Vec::new();
        (work(batch, &mut text), text)
    };
    let mut print = move |(result, text): (Result, Vec<u8>)| print(text).and(result);
    if threads == 1 {
        return produce(&mut |batch| print(work(batch)));
    }

    // Each batch's result has its own channel, and those queue up in order for the printer.
    let (queue, queued) = mpsc::sync_channel::<mpsc::Receiver<_>>(4 * threads);
    thread::scope(|scope| {
        // A worker that panics drops its channel, and the scope then passes the panic on.
        let print_all =
            move || queued.into_iter().map_while(|result| result.recv().ok()).try_for_each(print);
        let printer = limits::small_thread().spawn_scoped(scope, print_all);
        let printer = printer.map_err(|error| Failure::caused_by(Exit::File, error))?;
        let produced = rayon::in_place_scope_fifo(move |pool| {
            produce(&mut |batch| {
                let (sender, receiver) = mpsc::sync_channel(1);
                // Sending fails only once the printer has, and its failure is the one reported.
                queue.send(receiver).map_err(|_| Failure::new(Exit::File, "printing stopped"))?;
                pool.spawn_fifo(move |_| drop(sender.send(work(batch))));
                Ok(())
            })
        });
        printer.join().unwrap_or_else(|payload| panic::resume_unwind(payload)).and(produced)
    })
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[test]
    fn nothing_is_printed_after_a_batch_that_panics() {
        let mut printed = Vec::new();
        let produce = |sink: Sink<'_, u8>| (0..100).try_for_each(sink);
        let work = |batch, text: &mut Vec<u8>| {
            assert_ne!(batch, 3);
            text.push(batch);
            Ok(())
        };
        let print = |text| {
            printed.extend(text);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let ended = catch_unwind(AssertUnwindSafe(|| pool.install(|| run(produce, work, print))));
        assert!(ended.is_err());
        assert_eq!(printed, [0, 1, 2]);
    }
}
