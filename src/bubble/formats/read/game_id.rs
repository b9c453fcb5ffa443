//! Reads game IDs from Simon Tatham's Same Game, such as `3x2c3s2:3,3,1,1,2,2`.

use std::io::Read;

use super::{
    cells::Cells,
    format::Format,
    limits::{check_size, most_colours, no_game, sliding_left},
    link::{self, COLON, COMMA, size},
};
use crate::{
    bubble::{
        formats::game_id::{FEWEST_COLOURS, TATHAM_COLOURS},
        game::{Colour, Game, Labels, Scoring, Variant},
    },
    text::{Cause, ReadError, Scanner, Span},
    wording::count,
};

/// Whether `text` starts as a game ID from Simon Tatham's Same Game does, or as a link to one, so that
/// a [`Reader`](super::Reader) would take it for that.
pub fn is_game_id(text: &str) -> bool {
    let text = text.trim().as_bytes();
    link::lead_in_length(text) > 0
        || size(text).is_some() && text.iter().any(|byte| b":#".contains(byte))
}

pub fn starts_with(token: &Span) -> bool {
    size(token.text()).is_some()
}

/// Whether `token` starts an ID or a seed, and so can't be a row whose colours include `x`.
pub fn is_more_than_a_size(token: &Span) -> bool {
    let has_mark = token.text().iter().any(|byte| b":%".contains(byte));
    let touches_hash = token.bytes_after().starts_with(b"#") || token.text_before().ends_with('#');
    starts_with(token) && (has_mark || touches_hash)
}

/// Reads the ID whose parameters, and first cell, are in `first`. Only if it is read for that game
/// does it have that game's colours.
pub fn read(
    scanner: &mut Scanner<impl Read>,
    first: &Span,
    format: &Format,
) -> Result<Game, ReadError> {
    let variant = format.variant_of_game_id();
    let is_tatham = variant.is_tatham();
    let rules = variant.named_rules().map_err(|error| no_game(first, error))?;
    let start = first.text();
    let (Some((columns, rows)), Some(colon)) = (size(start), link::find(start, COLON)) else {
        let error = first.unexpected("a game ID with its cells after a colon");
        return Err(error.help("copy the specific game ID, not the random seed"));
    };
    check_size(rows, columns, &rules, &first.part(0..colon.start))?;
    let colours = if is_tatham { TATHAM_COLOURS } else { Colour::ALL };
    let colours = &colours[..most_colours(&rules)];
    let expected = count(rows * columns, "cell");
    let mut cells = Cells::default();
    let mut next = Some(first.part(colon.end..start.len()));
    while let Some(token) = next {
        let (span, rest) = split_cell(token);
        match span.number() {
            // A sentence may go on after the ID, but a number there could be a cell too many.
            _ if cells.len() == rows * columns => {
                if span.text().iter().any(u8::is_ascii_digit) {
                    let error = span.error(format_args!("expected {expected}, found more"));
                    return Err(error.because(Cause::Count));
                }
            }
            Some(0) => cells.push(None, span),
            Some(number) if number <= colours.len() => cells.push(Some(colours[number - 1]), span),
            _ => {
                let expected = format!("a colour from 1 to {}, or 0 for none", colours.len());
                return Err(span.unexpected(expected).because(Cause::Symbol));
            }
        }
        next = match rest {
            Some(rest) => Some(rest),
            None => scanner.next_on_line()?.map(|token| token.span),
        };
    }
    if cells.len() < rows * columns {
        let error =
            scanner.here().error(format_args!("expected {expected}, found {}", cells.len()));
        return Err(error.because(Cause::Count));
    }
    // The `#` of a second link would pass for a comment's.
    let end = scanner.here();
    if end.bytes_after().starts_with(b"#") && link::lead_in_length(end.bytes_after()) > 0 {
        return Err(end.error("expected one game ID on this line, found more"));
    }
    let parameters = &start[..colon.start];
    let labels = is_tatham.then(|| Labels::of_game_id(colour_count(parameters)));
    let mut rules = sliding_left(rules);
    if memchr::memmem::find(parameters, b"s1").is_some()
        && (format.is_unplayed || has_id_points(&variant))
    {
        rules.scoring.points = Scoring::TATHAM1.points;
    }
    cells.game_with(columns, labels, rules, first)
}

/// The first cell of `token`, and any more of it: cells after a link's comma, or closing punctuation.
fn split_cell(token: Span) -> (Span, Option<Span>) {
    let text = token.text();
    let end = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    if end == 0 || end == text.len() {
        return (token, None);
    }
    let comma = link::find(&text[end..], COMMA).filter(|comma| comma.start == 0);
    let rest = end + comma.map_or(0, |comma| comma.end);
    (token.part(0..end), Some(token.part(rest..text.len())))
}

/// Whether `variant` leaves it to an ID to choose between Tatham's two scorings.
fn has_id_points(variant: &Variant) -> bool {
    let is_tatham = variant.scoring.map_or(variant.is_tatham(), |named| named == Scoring::TATHAM);
    is_tatham && variant.points.is_none()
}

fn colour_count(parameters: &[u8]) -> u8 {
    let mut after_c = parameters.iter().skip_while(|&&byte| byte != b'c').skip(1);
    after_c
        .next()
        .filter(|digit| digit.is_ascii_digit())
        .map_or(FEWEST_COLOURS, |digit| digit - b'0')
}
