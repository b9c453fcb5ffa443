//! A file or standard input, and whether reading it can block.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
    sync::Arc,
};

use dropsolve::content::{Content, HEAD_BYTES};

use super::extent;
use crate::cli::{
    console,
    failure::{Failure, Result},
    progress,
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    RegularFile,
    Pipe,
    Terminal,
}

pub struct Source {
    pub name: String,
    /// There is none if the text was given in place of a file's name, and is all in `head`.
    file: Option<Arc<File>>,
    kind: Kind,
    head: Vec<u8>,
    /// The end of `head` that was looked at, and is still to be read.
    unread: usize,
    /// A terminal would wait for more after its end.
    has_ended: bool,
}

impl Source {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, file) = match path == "-" {
            true => ("<stdin>".to_owned(), unbuffered_stdin()),
            false => (console::shown(path), File::open(path)),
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
        Ok(Self {
            name,
            file: Some(file.into()),
            kind,
            head: Vec::new(),
            unread: 0,
            has_ended: false,
        })
    }

    pub fn of_argument(text: &str) -> Self {
        let name = "<argument>".to_owned();
        let head = format!("{text}\n").into_bytes();
        Self {
            name,
            file: None,
            kind: Kind::RegularFile,
            unread: head.len(),
            head,
            has_ended: true,
        }
    }

    /// The size of `path`, or of standard input for `-`, if that is a file.
    pub fn size_of(path: &Path) -> Option<u64> {
        let metadata = if path == "-" {
            unbuffered_stdin().and_then(|file| file.metadata())
        } else {
            path.metadata()
        };
        metadata.ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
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

    /// What the source holds, as far as its start shows. This consumes nothing.
    pub fn content(&mut self) -> io::Result<Content> {
        let mut buffer = [0; HEAD_BYTES];
        while !self.has_ended && !Content::is_settled(&self.head) {
            match self.read_new(&mut buffer[self.head.len()..]) {
                Ok(len) => self.unread += len,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Content::of(&self.head))
    }

    /// Waits up to a second for a pipe or a terminal to have more, and says whether it has.
    pub fn patience(&self) -> impl FnMut() -> bool + Send + use<> {
        let pipe = self.file.clone().filter(|_| self.may_block());
        move || pipe.as_deref().is_none_or(becomes_readable)
    }

    fn read_new(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(mut file) = self.file.as_deref().filter(|_| !self.has_ended) else { return Ok(0) };
        let len = match self.kind {
            Kind::Terminal => progress::while_user_types(|| file.read(buffer))?,
            _ => file.read(buffer)?,
        };
        self.has_ended = len == 0 && !buffer.is_empty();
        self.head.extend_from_slice(&buffer[..len.min(HEAD_BYTES - self.head.len())]);
        extent::add_bytes(len);
        Ok(len)
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread == 0 {
            return self.read_new(buffer);
        }
        let len = (&self.head[self.head.len() - self.unread..]).read(buffer)?;
        self.unread -= len;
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
