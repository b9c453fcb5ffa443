//! Command lines that released versions answered. Add to the transcript, and never change it.

use crate::readme;

#[test]
fn released_command_lines_print_what_they_printed() {
    assert!(readme::check("tests/cases/stored/commands.md".as_ref()) > 20);
}
