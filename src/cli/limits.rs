//! Working within a cap on the address space, as `ulimit -v` and judges set, or on a container's memory.

use std::thread;

use dropsolve::bubble::solver::Solver;
use indicatif::HumanBytes;

use super::{
    failure::{Exit, Failure, Result},
    system,
};

/// The address space to allow for each worker: its stack, and a solver's scratch space.
const BYTES_PER_WORKER: u64 = 32 << 20;
/// What the program needs beside a search.
const PROGRAM_BYTES: u64 = 16 << 20;
pub const LEAST_SEARCH_BYTES: usize = 1 << 20;

/// The bytes that some limit leaves for this process.
#[derive(Clone, Copy)]
pub struct Room {
    bytes: u64,
    /// What sets the limit, as in "raise ...".
    pub cause: &'static str,
}

impl Room {
    /// That under the tightest limit, if there is any.
    #[cfg(target_os = "linux")]
    pub fn now() -> Option<Self> {
        use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
        let id = sysinfo::get_current_pid().ok()?;
        let mut system = System::new().ok()?;
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
        let process = system.process(id);
        let mapped = process.map_or(PROGRAM_BYTES, |process| process.virtual_memory());
        let by_ulimit = address_space()
            .map(|cap| Self { bytes: cap.saturating_sub(mapped), cause: "`ulimit -v`" });
        let group = process.and_then(|process| process.cgroup_limits());
        let by_group =
            group.filter(|group| group.total_memory < system.total_memory()).map(|group| {
                let bytes = group.total_memory.saturating_sub(group.rss);
                Self { bytes, cause: "the container's memory limit" }
            });
        let by_machine = Self { bytes: system.total_memory(), cause: "the machine's memory" };
        let known = [by_ulimit, by_group, (by_machine.bytes > 0).then_some(by_machine)];
        known.into_iter().flatten().min_by_key(|room| room.bytes)
    }

    #[cfg(not(target_os = "linux"))]
    pub fn now() -> Option<Self> {
        None
    }

    /// The most that a search can use.
    pub fn for_search(self) -> usize {
        let bytes = self.bytes.saturating_sub(PROGRAM_BYTES);
        usize::try_from(bytes).unwrap_or(usize::MAX).max(LEAST_SEARCH_BYTES)
    }

    /// Refuses a `job` that needs more.
    pub fn check(self, job: &str, needed: u64) -> Result {
        if needed <= self.bytes {
            return Ok(());
        }
        let needed = HumanBytes(needed);
        let left = HumanBytes(self.bytes);
        let message = format!("{job} needs about {needed} of memory, and the limit leaves {left}");
        Err(Failure::new(Exit::File, message).help(format_args!("raise {}", self.cause)))
    }
}

/// A solver with as much of the `wanted` memory as there is room for. Any limit that leaves less
/// comes with it.
pub fn start_solver(wanted: usize) -> Result<(Solver, Option<Room>)> {
    let tight = Room::now().filter(|room| room.for_search() < wanted);
    let solver = Solver::with_memory(tight.map_or(wanted, Room::for_search)).map_err(|error| {
        Failure::new(Exit::File, format_args!("cannot start the search: {error}"))
    })?;
    Ok((solver, tight))
}

/// The cap in bytes, if there is one. `ulimit -d` caps a search's memory just as `ulimit -v` does.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}

pub fn most_workers() -> usize {
    address_space().map_or(usize::MAX, |bytes| (bytes / BYTES_PER_WORKER).max(1) as usize)
}

/// For a thread that only prints or waits.
pub fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(256 << 10)
}

/// Call this before any thread starts.
pub fn adapt() {
    // With any handler, a write past `ulimit -f` fails like any other, instead of ending the process.
    #[cfg(unix)]
    {
        use std::sync::atomic::AtomicBool;
        static UNHEEDED: AtomicBool = AtomicBool::new(false);
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &UNHEEDED);
    }
    if address_space().is_some() {
        system::keep_to_one_heap();
        // A failed allocation says so and aborts. This makes that a plain exit, with no core dump.
        #[cfg(unix)]
        let _ = signal_hook::flag::register_conditional_shutdown(
            signal_hook::consts::SIGABRT,
            Exit::File as i32,
            std::sync::Arc::new(true.into()),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(mebibytes: u64) -> Room {
        Room { bytes: mebibytes << 20, cause: "the roof" }
    }

    #[test]
    fn a_search_leaves_room_for_the_program() {
        assert_eq!([100, 0].map(|left| room(left).for_search() >> 20), [84, 1]);
    }

    #[test]
    fn a_job_that_would_be_killed_is_refused() {
        assert!(room(200).check("the job", 200 << 20).is_ok());
        let text = room(100).check("the job", 200 << 20).unwrap_err().render(str::to_owned);
        assert!(text.contains("leaves 100.00 MiB") && text.contains("raise the roof"), "{text}");
    }
}
