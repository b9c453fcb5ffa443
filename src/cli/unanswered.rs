//! After a signal, the records that have no answer yet are printed as they came, so that a new file
//! has every play of the old.

use std::time::Duration;

use super::{console, failure::Result, interrupt};

/// A pipe may never end, so the rest of one is passed on for only this long.
const GRACE_FOR_A_PIPE: Duration = Duration::from_secs(1);

/// Runs `answer`, which prints answers to the first of `lines` and gives their number. Only a signal
/// keeps it from answering all, and then the rest are printed.
pub fn answer_or_pass_on(
    lines: &[&[u8]],
    may_block: bool,
    answer: impl FnOnce() -> Result<usize>,
) -> Result {
    let grace = if may_block { GRACE_FOR_A_PIPE } else { Duration::MAX };
    interrupt::wind_down(grace, || {
        let answered = if interrupt::status().is_none() { answer()? } else { 0 };
        lines[answered..].iter().try_for_each(console::print)?;
        console::flush()
    })
}
