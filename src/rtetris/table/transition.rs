//! A table's entries as moves between profiles.

use super::{
    format::BadEntry,
    geometry::Placement,
    ring::{Graph, Turn},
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

impl Placement {
    /// A move that the table offers. It is played out, so that no table can give an illegal one.
    pub fn play(&self, from: Profile) -> Result<Transition, BadEntry> {
        let (to, cleared) = self.drop_on(&from).ok_or(BadEntry)?;
        let drop =
            Move { piece: self.piece, rotation: self.rotation, column: self.left + 1, cleared };
        Ok(Transition { from, drop, to })
    }
}

impl Graph<'_> {
    /// The moves of `piece` on `from`, by rotation and then by column.
    pub fn transitions(
        &self,
        from: Profile,
        piece: Piece,
    ) -> impl Iterator<Item = Result<Transition, BadEntry>> {
        let moves = self.moves_from(Turn { class: from.class(), piece }, self.ring.slot(&from));
        moves.map(move |(placement, _)| self.ring.placements(piece)[placement].play(from))
    }

    /// The moves of `piece` that lead to `to`, by rotation and then by column.
    pub fn transitions_to(
        &self,
        to: Profile,
        piece: Piece,
    ) -> impl Iterator<Item = Result<Transition, BadEntry>> {
        let width = self.ring.pit.width();
        let moves = self
            .moves_to(Turn { class: (to.class() + width - 4) % width, piece }, self.ring.slot(&to));
        moves.map(move |(placement, _)| {
            let placement = &self.ring.placements(piece)[placement];
            placement.play(to.before_change(placement.added()).ok_or(BadEntry)?)
        })
    }
}
