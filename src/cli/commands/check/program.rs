//! Runs the program under test, with limits on its time and its output.

use std::{
    env,
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use wait_timeout::ChildExt;

use crate::cli::{
    failure::{Exit, Failure, Result},
    interrupt, limits,
};

/// How much of the end of standard error is kept.
const COMPLAINT_BYTES: usize = 2000;
/// How long to wait for output that some other process keeps open.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// How often a wait looks for a signal.
const TICK: Duration = Duration::from_millis(20);

pub struct Program {
    pub command: Vec<OsString>,
}

pub struct Run {
    /// There is none if it ran out of time.
    pub status: Option<ExitStatus>,
    pub output: String,
    /// Whether it printed so much that its output was closed.
    pub is_flood: bool,
    pub complaint: String,
    pub time: Duration,
}

impl Program {
    pub fn run(&self, input: &[u8], time_limit: Duration, most_output: usize) -> Result<Run> {
        let file = temporary_file(input).map_err(|error| {
            let folder = env::temp_dir();
            let message = format!("cannot write a temporary file in {}: {error}", folder.display());
            let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
            Failure::new(Exit::File, message)
                .help(format_args!("set {variable} to a folder that exists and has room"))
        })?;
        self.run_on(file, time_limit, most_output).map_err(|error| {
            let message = format!("cannot run {}: {error}", self.command[0].display());
            Failure::new(Exit::File, message)
                .help("the command is run with no shell; a program in this folder starts with `./`")
        })
    }

    fn run_on(&self, file: File, time_limit: Duration, most_output: usize) -> io::Result<Run> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let started = Instant::now();
        let mut child = command.spawn()?;
        let output =
            read_end(child.stdout.take().map(|pipe| pipe.take(most_output as u64)), most_output);
        let complaint = read_end(child.stderr.take(), COMPLAINT_BYTES);
        let status = wait(&mut child, started, time_limit);
        let time = started.elapsed();
        kill(&mut child);
        let [output, complaint] =
            [output?, complaint?].map(|bytes| bytes.recv_timeout(LAST_WORDS).unwrap_or_default());
        let is_flood = output.len() == most_output;
        let [output, complaint] =
            [output, complaint].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Run { status: status?, output, is_flood, complaint, time })
    }
}

/// From a file, the program can read as little as it likes without blocking anyone.
fn temporary_file(input: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}

fn wait(child: &mut Child, started: Instant, limit: Duration) -> io::Result<Option<ExitStatus>> {
    loop {
        let status = child.wait_timeout(limit.saturating_sub(started.elapsed()).min(TICK))?;
        if status.is_some() || started.elapsed() > limit || interrupt::status().is_some() {
            return Ok(status);
        }
    }
}

/// Reads `pipe` on another thread, which sends its last `kept` bytes.
fn read_end(
    pipe: Option<impl Read + Send + 'static>,
    kept: usize,
) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    limits::small_thread().spawn(move || {
        let mut pipe = pipe?;
        let mut bytes = Vec::new();
        while pipe.by_ref().take(1 << 16).read_to_end(&mut bytes).is_ok_and(|length| length > 0) {
            bytes.drain(..bytes.len().saturating_sub(kept));
        }
        sender.send(bytes).ok()
    })?;
    Ok(receiver)
}

/// Ends the program, and on Unix whatever it started. It may have ended already.
fn kill(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill().and_then(|()| child.wait());
}
