//! Working within a cap on the address space, as `ulimit -v` and judges set, or on a container's memory.

use std::{env, process::Command, thread};

use indicatif::HumanBytes;

use super::failure::{Exit, Failure, Result};

/// The address space to allow for each worker: its stack, and a solver's scratch space.
const BYTES_PER_WORKER: u64 = 32 << 20;
/// What the program needs beside a search.
const PROGRAM_BYTES: u64 = 16 << 20;
pub const LEAST_SEARCH_BYTES: usize = 1 << 20;
/// The variable that tells glibc how many heaps to keep. It is read only as a process starts.
const HEAPS: &str = "MALLOC_ARENA_MAX";
/// Set beside [`HEAPS`], if that comes from the restart and not from the user.
const RESTARTED: &str = "DROPSOLVE_RESTARTED";

/// The cap in bytes, if there is one.
#[cfg(target_os = "linux")]
pub fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(target_os = "linux"))]
pub fn address_space() -> Option<u64> {
    None
}

/// The bytes that a container's limit leaves for this process, if it is in one.
#[cfg(target_os = "linux")]
pub fn container() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, System};
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    let limits = system.cgroup_limits().filter(|limits| limits.total_memory < machine)?;
    Some(limits.total_memory.saturating_sub(limits.rss))
}

#[cfg(not(target_os = "linux"))]
pub fn container() -> Option<u64> {
    None
}

/// As much of `wanted` as a search can use without being killed, if a `container` leaves that many bytes.
pub fn within_container(wanted: usize, container: Option<u64>) -> usize {
    let room =
        container.map(|bytes| bytes.saturating_sub(PROGRAM_BYTES).max(LEAST_SEARCH_BYTES as u64));
    room.and_then(|room| room.try_into().ok()).map_or(wanted, |room| wanted.min(room))
}

/// Refuses a `job` that needs more bytes than either cap allows.
pub fn check_room(
    job: &str,
    needed: u64,
    address_space: Option<u64>,
    container: Option<u64>,
) -> Result {
    let caps =
        [(address_space, "raise `ulimit -v`"), (container, "raise the container's memory limit")];
    for (allowed, remedy) in caps {
        if let Some(allowed) = allowed.filter(|&allowed| allowed < needed) {
            let needed = HumanBytes(needed);
            let allowed = HumanBytes(allowed);
            let message =
                format!("{job} needs about {needed} of memory, and the limit is {allowed}");
            return Err(Failure::new(Exit::File, message).help(remedy));
        }
    }
    Ok(())
}

pub fn most_workers() -> usize {
    address_space().map_or(usize::MAX, |bytes| (bytes / BYTES_PER_WORKER).max(1) as usize)
}

/// For a thread that only prints or waits.
pub fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(256 << 10)
}

/// Call this before any thread starts: it may start the command afresh.
pub fn adapt() {
    // With any handler, a write past `ulimit -f` fails like any other, instead of ending the process.
    #[cfg(unix)]
    {
        use std::sync::atomic::AtomicBool;
        static UNHEEDED: AtomicBool = AtomicBool::new(false);
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &UNHEEDED);
    }
    #[cfg(target_os = "linux")]
    if address_space().is_some() {
        use std::sync::Arc;

        if env::var_os(HEAPS).is_none() {
            // This returns only if it fails, and then the command is merely slow.
            let _ = restart_with_one_heap();
        }
        // A failed allocation says so and aborts. This makes that a plain exit, with no core dump.
        let abort = signal_hook::consts::SIGABRT;
        let status = Exit::File as i32;
        let _ =
            signal_hook::flag::register_conditional_shutdown(abort, status, Arc::new(true.into()));
    }
}

/// glibc reserves 64 MiB for each thread's heap. Refused that, it maps every allocation by itself,
/// a thousand times more slowly.
#[cfg(target_os = "linux")]
fn restart_with_one_heap() -> std::io::Result<()> {
    use std::{
        ffi::OsStr,
        os::unix::{ffi::OsStrExt, process::CommandExt},
    };
    // If the dynamic loader was run by name, it is the executable. Only the kernel's copy of the
    // command line then has the loader's own arguments, with this program's path among them.
    let line = std::fs::read("/proc/self/cmdline")?;
    let words = line.strip_suffix(b"\0").ok_or(std::io::ErrorKind::InvalidData)?;
    let arguments = words.split(|&byte| byte == 0).skip(1).map(OsStr::from_bytes);
    Err(Command::new(env::current_exe()?)
        .args(arguments)
        .env(HEAPS, "1")
        .env(RESTARTED, "1")
        .exec())
}

/// Gives `command` the environment as the user set it, whatever a restart has added.
pub fn hide_restart_from(command: &mut Command) {
    if env::var_os(RESTARTED).is_some() {
        command.env_remove(HEAPS).env_remove(RESTARTED);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u64 = 1 << 20;

    #[test]
    fn a_search_gets_what_a_container_leaves() {
        let granted = |container| within_container(512 << 20, container) >> 20;
        assert_eq!(granted(None), 512);
        assert_eq!(granted(Some(4096 * MIB)), 512);
        assert_eq!(granted(Some(100 * MIB)), 84);
        assert_eq!(granted(Some(0)), 1);
    }

    #[test]
    fn a_job_that_a_container_would_kill_is_refused() {
        let check = |container| check_room("the job", 200 * MIB, None, container);
        assert!(check(None).is_ok() && check(Some(200 * MIB)).is_ok());
        let text = check(Some(100 * MIB)).unwrap_err().render().to_string();
        assert!(text.contains("the limit is 100.00 MiB") && text.contains("container's"), "{text}");
    }
}
