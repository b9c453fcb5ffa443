//! The words of a board with no header. With ten symbols to choose from, almost any word could pass
//! for a run of cells, so those that are more likely something else are refused.

use super::{
    alphabet::{Symbols, standard},
    cells::Cells,
};
use crate::{
    bubble::game::Colour,
    text::{Cause, ReadError, Remedy, Span},
};

pub const ROWS_ON_LINES: &str = "put each row on a line of its own";

/// Quotation marks that the scanner does not skip.
const QUOTATION_MARKS: &str = "`´‘’‚“”„«»‹›「」＂＇";

/// What marks text up in Markdown or HTML.
const MARKUP: &[u8] = b"*&<>~";

pub struct Word {
    pub span: Span,
    /// How many cells it was read as.
    pub length: usize,
    pub starts_row: bool,
    /// How many brackets are open round it.
    pub brackets: usize,
}

impl Word {
    pub fn is_in_inner_brackets(&self) -> bool {
        self.brackets == 2
    }

    /// The mark between it and the word before it in its row, unless that is only space.
    fn separator(&self) -> Option<char> {
        let is_blank = |symbol: char| symbol.is_whitespace() || "\"'".contains(symbol);
        let last = self.span.text_before().trim_end_matches(is_blank).chars().next_back();
        last.filter(|&mark| !self.starts_row && ",;|，；".contains(mark))
    }
}

/// Whether `words` are laid out as a spreadsheet or a data frame exports them: outside brackets, with
/// marks or tabs between them, or lined up with several spaces.
pub fn is_table(words: &[Word]) -> bool {
    let is_set_apart = |word: &Word| {
        let before = word.span.text_before();
        word.separator().is_some() || before.ends_with('\t') || before.ends_with("  ")
    };
    words.iter().any(|word| word.brackets == 0 && !word.starts_row && is_set_apart(word))
}

pub fn not_a_board(span: &Span, found: &str) -> ReadError {
    let advice = format!("write each colour as one symbol, and {ROWS_ON_LINES}");
    span.error(format_args!("this is not a board: it looks like {found}")).help(advice)
}

/// Whether `text` has an HTML tag, such as `<b>` or `</td>`.
fn has_tag(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'<').skip(1).any(|rest| {
        let name = rest.strip_prefix(b"/").unwrap_or(rest);
        let length = name.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        name.first().is_some_and(u8::is_ascii_alphabetic) && name[length..].starts_with(b">")
    })
}

/// Refuses the words of a board's only line, which would be its rows, if they seem to spell something.
pub fn check_spelling(words: &[Word], cells: &Cells) -> Result<(), ReadError> {
    let is_capitalised = |word: &Word| matches!(word.span.text(), [b'A'..=b'Z', rest @ ..] if rest.len() > 2 && rest.iter().all(u8::is_ascii_lowercase));
    let has_many_letters = words.len() > 1
        && cells.own_symbols().len() > Colour::CONTEST.len()
        && words.iter().all(|word| word.span.text().iter().all(u8::is_ascii_lowercase));
    let is_named = matches!(cells.alphabet.symbols, Symbols::Given(_));
    if !is_named && (has_many_letters || words.iter().any(is_capitalised)) {
        return Err(not_a_board(&words[0].span, "prose"));
    }
    Ok(())
}

/// Refuses a word that is no cells wherever it stands, unless the user has named the colours.
pub fn check_word(word: &Span, cells: &Cells) -> Result<(), ReadError> {
    if matches!(cells.alphabet.symbols, Symbols::Given(_)) {
        return Ok(());
    }
    // Excel's line that names the separator.
    if word.text().eq_ignore_ascii_case(b"sep=") {
        let error = word.error("expected a row of cells, found a line that names a separator");
        return Err(error.help("delete this line"));
    }
    if has_tag(word.text()) {
        return Err(not_a_board(word, "markup"));
    }
    if is_colour_name(word.text()) {
        return Err(not_one_symbol(word));
    }
    if word.text().iter().all(u8::is_ascii_alphanumeric) {
        return check_prefix(word);
    }
    let is_stray = |symbol: &Span| {
        let text = String::from_utf8_lossy(symbol.text());
        let is_escape = text == "\\" && matches!(symbol.bytes_after(), [b'n' | b'r' | b't', ..]);
        (is_escape || text.starts_with(is_decoration)) && !cells.alphabet.is_empty_cell(&text)
    };
    let Some(mark) = word.graphemes().take(Cells::MAX).find(is_stray) else { return Ok(()) };
    let advice = format!(
        "delete quotation marks, escapes and frames, and {ROWS_ON_LINES}; or if this is a colour, name them all"
    );
    Err(mark.unexpected("a cell").because(Cause::Symbol).help(advice).remedy(Remedy::Colours))
}

pub fn is_colour_name(word: &[u8]) -> bool {
    Colour::ALL.iter().any(|colour| colour.name().as_bytes().eq_ignore_ascii_case(word))
}

fn is_decoration(symbol: char) -> bool {
    let is_box_drawing = ('\u{2500}'..='\u{257f}').contains(&symbol);
    is_box_drawing || QUOTATION_MARKS.contains(symbol)
}

/// Refuses a word that is joined to the start of a string, as the `u` of `u'AB'` is.
fn check_prefix(word: &Span) -> Result<(), ReadError> {
    match word.bytes_after() {
        [b'"' | b'\'', next, ..] if next.is_ascii_alphanumeric() || !next.is_ascii() => {
            Err(word.error("expected a cell, found a prefix of a string").help("delete it"))
        }
        _ => Ok(()),
    }
}

/// Refuses a word of several cells that shares its row, unless spaces only seem to group the cells.
pub fn check_rows(words: &[Word], cells: &Cells) -> Result<(), ReadError> {
    if matches!(cells.alphabet.symbols, Symbols::Given(_)) {
        return Ok(());
    }
    let neighbours = || words.array_windows().filter(|[_, right]| !right.starts_row);
    let Some(long) = neighbours().flatten().find(|word| word.length > 1) else { return Ok(()) };
    let is_listed =
        long.is_in_inner_brackets() || words.iter().any(|word| word.separator().is_some());
    // Names differ in length, or take many letters to spell.
    let symbols = cells.own_symbols();
    let is_uneven = words.iter().any(|word| word.length != long.length);
    let has_own_letters = symbols
        .iter()
        .any(|symbol| symbol.starts_with(char::is_alphabetic) && standard(symbol).is_none());
    let are_names = has_own_letters && (is_uneven || symbols.len() > Colour::CONTEST.len());
    let is_marked_up = |word: &Word| {
        let text = word.span.text();
        text.iter().any(u8::is_ascii_alphanumeric) && text.iter().any(|byte| MARKUP.contains(byte))
    };
    if let Some(word) = words.iter().find(|word| is_marked_up(word)) {
        return Err(not_a_board(&word.span, "markup"));
    }
    if is_listed || are_names { Err(not_one_symbol(&long.span)) } else { Ok(()) }
}

/// Refuses a board's only row if it has two kinds of separator, as one of them probably ends rows.
pub fn check_separators(words: &[Word]) -> Result<(), ReadError> {
    let [_, second, rest @ ..] = words else { return Ok(()) };
    let Some(other) = rest.iter().find(|word| word.separator() != second.separator()) else {
        return Ok(());
    };
    let message = "expected one row, found what may be several, as its separators differ";
    Err(other.span.error(message).help(ROWS_ON_LINES))
}

fn not_one_symbol(word: &Span) -> ReadError {
    let advice = "write each colour as one symbol, and an empty cell as `.`; or if each symbol here is a cell, name the colours";
    let error = word.unexpected("a cell of one symbol").because(Cause::Symbol);
    error.help(advice).remedy(Remedy::Colours)
}
