//! Reads a terminal's bytes. Each burst is parsed afresh, so a key that is not understood can neither
//! block the player nor swallow the next.

use std::{
    fs::File,
    io::{self, IsTerminal, Read, Write},
    os::fd::AsFd,
    time::Duration,
};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use terminput::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind, ScrollDirection};

use super::input::Input;

const ESCAPE: u8 = 0x1b;
/// How long the rest of an escape sequence may take to come.
const SEQUENCE_TIME: Duration = Duration::from_millis(25);

pub struct Keyboard(File);

impl Keyboard {
    /// Standard input, unless that brought the board.
    pub fn open() -> io::Result<Self> {
        let stdin = io::stdin();
        match stdin.is_terminal() {
            true => Ok(Self(stdin.as_fd().try_clone_to_owned()?.into())),
            false => File::open("/dev/tty").map(Self),
        }
    }

    pub fn set_mouse(is_on: bool) -> io::Result<()> {
        let state = if is_on { 'h' } else { 'l' };
        // Buttons, reported in decimal.
        write!(io::stdout(), "\x1b[?1000{state}\x1b[?1006{state}")
    }

    /// What comes within `time`.
    pub fn read(&mut self, time: Duration) -> io::Result<Vec<Input>> {
        let mut bytes = self.read_bytes(time)?;
        if bytes.contains(&ESCAPE) && !bytes.last().is_some_and(u8::is_ascii_alphabetic) {
            bytes.extend(self.read_bytes(SEQUENCE_TIME)?);
        }
        Ok(parse(&bytes))
    }

    fn read_bytes(&mut self, time: Duration) -> io::Result<Vec<u8>> {
        let time = Timespec::try_from(time).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&time)) {
            Ok(0) | Err(rustix::io::Errno::INTR) => return Ok(Vec::new()),
            ready => ready?,
        };
        let mut buffer = [0; 4096];
        match self.0.read(&mut buffer)? {
            0 => Err(io::Error::other("the terminal has closed")),
            length => Ok(buffer[..length].to_vec()),
        }
    }
}

/// Stops the whole job, as Ctrl-Z does in a terminal that is not raw, until the shell resumes it.
pub fn suspend() -> io::Result<()> {
    Ok(rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?)
}

fn parse(mut bytes: &[u8]) -> Vec<Input> {
    let mut inputs = Vec::new();
    while let Some((length, event)) = first_event(bytes) {
        inputs.extend(event.and_then(input_of));
        bytes = &bytes[length..];
    }
    inputs
}

/// The length of the sequence that `bytes` start with, if it is whole, and its event, if it is known.
fn first_event(bytes: &[u8]) -> Option<(usize, Option<Event>)> {
    let shortest = match bytes {
        // An escape is a key only if nothing follows it.
        [ESCAPE, _, ..] => 2,
        [0x80..=0xff, ..] => return Some((1, None)),
        _ => 1,
    };
    (shortest..=bytes.len()).find_map(|length| match Event::parse_from(&bytes[..length]) {
        Ok(None) => None,
        parsed => Some((length, parsed.ok().flatten())),
    })
}

fn input_of(event: Event) -> Option<Input> {
    match event {
        Event::Key(key) if !key.modifiers.contains(KeyModifiers::ALT) => Some(match key.code {
            KeyCode::Char(letter @ 'a'..='z') if key.modifiers == KeyModifiers::CTRL => {
                Input::Key(char::from(letter as u8 - b'a' + 1))
            }
            KeyCode::Char(symbol) => Input::Key(symbol),
            KeyCode::Enter => Input::Key('\r'),
            KeyCode::Tab if key.modifiers == KeyModifiers::SHIFT => Input::BackTab,
            KeyCode::Tab => Input::Key('\t'),
            KeyCode::Backspace => Input::Key('\x7f'),
            KeyCode::Esc => Input::Key('\x1b'),
            KeyCode::Up => Input::Up,
            KeyCode::Down => Input::Down,
            KeyCode::Left => Input::Left,
            KeyCode::Right => Input::Right,
            _ => return None,
        }),
        Event::Mouse(mouse) => Some(match mouse.kind {
            MouseEventKind::Scroll(ScrollDirection::Up) => Input::WheelUp,
            MouseEventKind::Scroll(ScrollDirection::Down) => Input::WheelDown,
            MouseEventKind::Down(MouseButton::Left) => {
                Input::Click { x: mouse.column.into(), y: mouse.row.into() }
            }
            _ => return None,
        }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_the_mouse_are_read_and_the_rest_is_dropped() {
        let known = parse(b"q\x1b[A\x1b[1;5D\x1b[Z\x1b[<0;7;3M\x1b[<0;7;3m\x1b[<65;1;1M\r\x7f\x1b");
        let [quit, enter, back, escape] = ['q', '\r', '\x7f', '\x1b'].map(Input::Key);
        let click = Input::Click { x: 6, y: 2 };
        let expected = [
            quit,
            Input::Up,
            Input::Left,
            Input::BackTab,
            click,
            Input::WheelDown,
            enter,
            back,
            escape,
        ];
        assert_eq!(known, expected);
        assert_eq!(parse(b"\x1b[E\xe9\x1b[15~\x1bbq\x1b["), [quit]);
    }

    #[test]
    fn application_mode_and_the_old_mouse_encoding_type_no_letters() {
        assert_eq!(parse(b"\x1bOq\x1bOs\x1bOA\x1bOD"), [Input::Up, Input::Left]);
        assert!(!parse(b"\x1bOb").contains(&Input::Key('b')));
        assert_eq!(parse(b"\x1b[M bq\x1b[M#bq"), [Input::Click { x: 65, y: 80 }]);
        assert_eq!(parse(b"\x1b[<0;0;0M\x1b[M  \0\x1b[0;0R\x1b[32;0;0M").len(), 3);
    }
}
