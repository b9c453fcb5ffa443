//! What a file is, as far as its start shows.
//!
//! ```
//! use dropsolve::{content::{Cases, Content}, rtetris::Pit};
//!
//! assert_eq!(Content::of(br#"{"game":"bubble","#), Content::Records);
//! assert_eq!(Content::of(b"2 6 7\n1 4\n"), Content::Text);
//! assert_eq!(Cases::of(b"2 6 7\n1 4\n", Pit::CONTEST), Some(Cases::Hands));
//! ```

use std::{collections::HashSet, io::Read};

use crate::{
    bubble::{
        formats::{self, Format, Layout, picture},
        game::{Board, Game, Rules},
    },
    rtetris::{self, Pit},
    text::{ReadError, Remedy, decode},
};

/// Enough of a file to hold the start of any first case.
pub const HEAD_BYTES: usize = 4096;

/// The longest signature of a picture.
const SIGNATURE_BYTES: usize = 12;

/// Which reader a file needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A PNG, JPEG or WebP file.
    Picture,
    /// JSON records, one after another or in an array.
    Records,
    /// Anything else, which may be [`Cases`].
    Text,
}

impl Content {
    /// What a file that starts with `head` is.
    pub fn of(head: &[u8]) -> Self {
        if picture::is_picture(head) {
            return Self::Picture;
        }
        match first_marks(head)[..] {
            ['{', ..] | ['[', '{', '"'] => Self::Records,
            _ => Self::Text,
        }
    }

    /// Whether more bytes after `head` would change nothing. A whole case is always enough, so a
    /// program that sends one and waits is not kept waiting.
    pub fn is_settled(head: &[u8]) -> bool {
        let is_text = head.contains(&b'\n') || head.first().is_some_and(u8::is_ascii_digit);
        let may_become_picture = head.len() < SIGNATURE_BYTES && !is_text;
        let may_become_records = matches!(first_marks(head)[..], [] | ['['] | ['[', '{']);
        head.len() >= HEAD_BYTES || !may_become_picture && !may_become_records
    }
}

/// The first three characters that are not white space, or as many as are whole.
fn first_marks(head: &[u8]) -> Vec<char> {
    let text = text_of(head);
    let whole = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
    whole.chars().filter(|symbol| !symbol.is_whitespace()).take(3).collect()
}

fn text_of(head: &[u8]) -> String {
    let mut bytes = Vec::new();
    let mut decoder = decode(&head[..head.len().min(HEAD_BYTES)], true);
    decoder.read_to_end(&mut bytes).expect("reading a slice can't fail");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// What the first case of a text looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// Rtetris hands.
    Hands,
    /// A board with no header.
    Grid,
    /// Boards with headers, or game IDs.
    Boards,
}

impl Cases {
    /// What a text that starts with `head` holds, if its first case is good as far as it goes. Hands
    /// must be for `pit`.
    pub fn of(head: &[u8], pit: Pit) -> Option<Self> {
        let boards = |layout| formats::Reader::new(head, &Format::new(Rules::default(), layout));
        // A narrower one could be a header of either game.
        let is_wide = |game: Game| game.board().columns() > 3;
        if starts_well(rtetris::Reader::new(head).with_pit(pit)) {
            Some(Self::Hands)
        } else if boards(Layout::Grid).flatten().any(is_wide) {
            Some(Self::Grid)
        } else {
            starts_well(boards(Layout::Headers)).then_some(Self::Boards)
        }
    }
}

/// Whether the first line of numbers in a text has three, as an Rtetris header does, whatever follows.
///
/// ```
/// assert!(dropsolve::content::has_hand_header(b"Round 1\n2 4 9\n1 x\n"));
/// assert!(!dropsolve::content::has_hand_header(b"2 3\n0 1 1\n"));
/// ```
pub fn has_hand_header(head: &[u8]) -> bool {
    let text = text_of(head);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let header = lines.find(|words| words.first().is_some_and(|first| is_number(first)));
    header.is_some_and(|words| words.len() == 3 && words.into_iter().all(is_number))
}

/// The layout that a whole `text` of boards is in, whatever that of `format`. If the text is bad, it is
/// the one whose error says the most.
///
/// ```
/// use dropsolve::{bubble::formats::{Format, Layout}, content::layout_of};
///
/// assert_eq!(layout_of(b"1 2\n4 4\n", &Format::default()), Layout::Headers);
/// ```
pub fn layout_of(text: &[u8], format: &Format) -> Layout {
    let try_out = |layout| {
        let mut reader = formats::Reader::new(text, &Format { layout, ..format.clone() });
        reader.next().transpose()?;
        if reader.next().transpose()?.is_some() { Ok(()) } else { reader.check_rest() }
    };
    if try_out(Layout::Headers).is_ok() {
        return Layout::Headers;
    }
    match try_out(Layout::Grid) {
        Err(ReadError::Input(error)) if error.remedy == Some(Remedy::Grids) => Layout::Grids,
        Err(ReadError::Input(error)) if error.remedy == Some(Remedy::Headers) => Layout::Headers,
        _ => Layout::Grid,
    }
}

/// In free order any symbols are colours, so prose can be read as a board. But it is one line, or its
/// symbols seldom repeat.
pub fn is_plainly_a_board(board: &Board) -> bool {
    if board.labels().is_none() {
        return board.bubbles() > 1;
    }
    let colours: HashSet<_> = board.places().filter_map(|place| board.get(place)).collect();
    board.rows().min(board.columns()) > 1 && 2 * colours.len() <= board.bubbles()
}

fn starts_well<T>(mut reader: impl Iterator<Item = Result<T, ReadError>>) -> bool {
    match reader.next() {
        Some(Err(ReadError::Input(error))) => error.is_cut_short,
        case => matches!(case, Some(Ok(_))),
    }
}
