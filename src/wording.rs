//! English for messages and descriptions.

use std::fmt::Display;

/// "1 row" or "2 rows".
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    match number.to_string() {
        one if one == "1" => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}

/// `items` as a numbered list, with the numbers lined up.
pub(crate) fn numbered<T: Display>(
    items: impl ExactSizeIterator<Item = T>,
) -> impl Iterator<Item = String> {
    let digits = items.len().to_string().len();
    items.zip(1..).map(move |(item, number)| format!("{number:digits$}. {item}"))
}
