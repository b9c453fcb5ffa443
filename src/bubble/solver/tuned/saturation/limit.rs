//! Why work on the diagram ends before it is done.

use super::store::Full;
use crate::bubble::solver::stop::Stopped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// There is no room for another node.
    Nodes,
    /// There is no room for another distinct column.
    Columns,
    /// Time is up, or the work is cancelled or needless.
    Time,
    /// The work was to go only as far as some total, and has met it.
    Total,
}

impl From<Full> for Limit {
    fn from(_: Full) -> Self {
        Self::Nodes
    }
}

impl From<Stopped> for Limit {
    fn from(_: Stopped) -> Self {
        Self::Time
    }
}
