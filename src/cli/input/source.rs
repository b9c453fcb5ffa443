//! A file or standard input, and whether reading it can block.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
};

use crate::cli::{
    console,
    failure::{Failure, Result},
    progress,
};

/// Enough of a file to hold the first case of either game.
const HEAD_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    RegularFile,
    Pipe,
    Terminal,
}

pub struct Source {
    pub name: String,
    file: File,
    kind: Kind,
    head: Vec<u8>,
}

impl Source {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, file) = match path == "-" {
            true => ("<stdin>".to_owned(), unbuffered_stdin()),
            false => (path.display().to_string().replace(char::is_control, "?"), File::open(path)),
        };
        let file = file.map_err(|error| Failure::reading(&name, &error))?;
        let kind = if file.is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            console::note(format_args!("waiting for input; end it with {end}, or name a file"));
            Kind::Terminal
        } else if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            Kind::RegularFile
        } else {
            Kind::Pipe
        };
        Ok(Self { name, file, kind, head: Vec::new() })
    }

    /// Whether a read might wait for someone who is waiting for our answers.
    pub fn may_block(&self) -> bool {
        self.kind != Kind::RegularFile
    }

    pub fn is_terminal(&self) -> bool {
        self.kind == Kind::Terminal
    }

    /// The first `count` lines that were read, as far as they were kept.
    pub fn first_lines(&self, count: u64) -> &[u8] {
        let lines = self.head.split_inclusive(|&byte| byte == b'\n').take(count as usize);
        &self.head[..lines.map(<[u8]>::len).sum()]
    }

    /// A long silence is an interruption, which tells a reader not to wait for what it can do without.
    fn read_or_pause(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.may_block() && !self.head.is_empty() && !becomes_readable(&self.file) {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => self.file.read(buffer),
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = match self.kind {
            Kind::Terminal => progress::while_user_types(|| self.read_or_pause(buffer))?,
            _ => self.read_or_pause(buffer)?,
        };
        self.head.extend_from_slice(&buffer[..len.min(HEAD_BYTES - self.head.len())]);
        Ok(len)
    }
}

#[cfg(not(windows))]
fn unbuffered_stdin() -> io::Result<File> {
    use std::os::fd::AsFd;
    io::stdin().as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn unbuffered_stdin() -> io::Result<File> {
    use std::os::windows::io::AsHandle;
    io::stdin().as_handle().try_clone_to_owned().map(File::from)
}

#[cfg(unix)]
fn becomes_readable(pipe: &File) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let patience = Timespec { tv_sec: 1, tv_nsec: 0 };
    poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&patience)) != Ok(0)
}

/// With no way to ask, wait for the pipe to deliver or close.
#[cfg(not(unix))]
fn becomes_readable(_: &File) -> bool {
    true
}
