//! Working within a cap on the address space, as `ulimit -v` and judges set.

use std::thread;

/// The address space to allow for each worker: its stack, and a solver's scratch space.
const BYTES_PER_WORKER: u64 = 32 << 20;

/// The cap in bytes, if there is one.
#[cfg(target_os = "linux")]
pub fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(target_os = "linux"))]
pub fn address_space() -> Option<u64> {
    None
}

pub fn most_workers() -> usize {
    address_space().map_or(usize::MAX, |bytes| (bytes / BYTES_PER_WORKER).max(1) as usize)
}

/// For a thread that only reads, prints or waits.
pub fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(256 << 10)
}

/// Call this before any thread starts: it may start the command afresh.
pub fn adapt() {
    #[cfg(target_os = "linux")]
    if address_space().is_some() {
        use std::{env, os::unix::process::CommandExt, process::Command, sync::Arc};

        // glibc reserves 64 MiB for each thread's heap. Refused that, it maps every allocation by
        // itself, a thousand times more slowly. It reads this setting only as a process starts.
        const HEAPS: &str = "MALLOC_ARENA_MAX";
        if let (None, Ok(program)) = (env::var_os(HEAPS), env::current_exe()) {
            // This returns only if it fails, and then the command is merely slow.
            let _ = Command::new(program).args(env::args_os().skip(1)).env(HEAPS, "1").exec();
        }
        // A failed allocation says so and aborts. This makes that a plain exit, with no core dump.
        let (abort, status) = (signal_hook::consts::SIGABRT, super::failure::Exit::File as i32);
        let _ =
            signal_hook::flag::register_conditional_shutdown(abort, status, Arc::new(true.into()));
    }
}
