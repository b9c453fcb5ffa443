//! Why work on the diagram stops short.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The diagram must grow or be collected, and the work then starts again.
    Full,
    /// The board is beyond this method in this much memory or time.
    TooLarge,
    /// The total that the trace is looking for has been reached.
    Reached,
    /// The trace did not find the moves. Only a fault here could cause that.
    Lost,
    /// The supervisor said so.
    Stopped,
}
