//! The system calls that no crate wraps safely.
#![allow(unsafe_code)]

/// Has all threads share one heap. glibc would reserve 64 MiB for each, and if refused that, would
/// map every allocation by itself, a thousand times more slowly.
pub fn keep_to_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointer, and the caller has started no other thread.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Whether the parent process left `signal` ignored, as `nohup` does.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
