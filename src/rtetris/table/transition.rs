//! A table's entries as moves between profiles.

use super::{
    format::State,
    geometry::Placement,
    read::{BadEntry, Graph},
};
use crate::rtetris::{Move, Piece, Profile};

/// One entry of a [`Table`](super::Table).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// The pit before the move.
    pub from: Profile,
    /// The move.
    pub drop: Move,
    /// The pit once full rows have vanished.
    pub to: Profile,
}

impl Graph<'_> {
    /// What `edge` says of `piece` on `from`. It is played out, so no table can give an illegal move.
    pub fn transition(
        &self,
        from: Profile,
        piece: Piece,
        edge: usize,
    ) -> Result<Transition, BadEntry> {
        let (aim, code) = (self.aim(edge)?, self.code(self.forward.target(edge)?)?);
        let (rotation, column) = (aim.rotation(), aim.column());
        let placement = Placement::new(self.pit, piece, rotation, column - 1).ok_or(BadEntry)?;
        let (to, cleared) =
            placement.drop_on(&from).filter(|(to, _)| to.code() == code).ok_or(BadEntry)?;
        Ok(Transition { from, drop: Move { piece, rotation, column, cleared }, to })
    }

    /// The transitions of `piece` from `state`, by rotation and then by column.
    pub fn transitions(&self, state: State, piece: Piece) -> Result<Vec<Transition>, BadEntry> {
        let (from, edges) = (self.profile(state)?, self.forward.span(state, piece)?);
        let mut transitions: Vec<_> =
            edges.map(|edge| self.transition(from, piece, edge)).collect::<Result<_, _>>()?;
        transitions.sort_by_key(|transition| (transition.drop.rotation, transition.drop.column));
        Ok(transitions)
    }
}
