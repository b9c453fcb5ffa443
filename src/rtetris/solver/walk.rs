//! A depth-first walk along the table's routes, looking for any play that survives.

use super::play::{Play, Stop};
use crate::rtetris::{
    Piece,
    table::{
        format::{HotId, HotSlot, NO_SLOT, Routes},
        read::View,
    },
};

/// The most pieces walked at a stretch. Turns and stack heights then fit a byte.
const STRETCH: usize = 250;
/// Stands for the piece after the last.
const END: u8 = 7;

/// A walk on from the tip of a [`Play`]. Its arrays can be indexed by any byte, unchecked.
pub struct Walk {
    pieces: [u8; 256],
    length: u8,
    /// At each turn, the first hot profile of its class.
    bases: [HotId; 256],
    /// The profile last visited at each turn.
    path: [HotSlot; 256],
    /// Profiles still to be tried, each over its turn in the low byte. The bottom one is at the end.
    stack: [u32; 256],
    top: u8,
}

pub enum Progress {
    /// It stands after this many moves.
    At(usize),
    Arrived,
    /// Every route has been tried.
    Blocked,
}

impl Walk {
    pub fn new() -> Self {
        Self {
            pieces: [END; 256],
            length: 0,
            bases: [0; 256],
            path: [NO_SLOT; 256],
            stack: [0; 256],
            top: 0,
        }
    }

    pub fn start(&mut self, play: &Play<'_>, view: &View<'_>) {
        let pieces = &play.deal.pieces[play.placed()..];
        let pieces = &pieces[..pieces.len().min(STRETCH)];
        self.pieces.iter_mut().zip(pieces).for_each(|(slot, &piece)| *slot = piece as u8);
        (self.pieces[pieces.len()], self.length) = (END, pieces.len() as u8);
        let (mut class, width) = (play.deal.class_after(play.placed()), view.pit.width());
        for base in &mut self.bases[..=pieces.len()] {
            *base = view.id_of(class, 0);
            class = if class + 4 < width { class + 4 } else { class + 4 - width };
        }
        let first = play.tip().hot_slot(view);
        self.path[0] = first.map_or(NO_SLOT, |slot| slot as HotSlot);
        (self.stack[0], self.stack[1]) = (self.length.into(), u32::from(self.path[0]) << 8);
        self.top = first.is_some().into();
    }

    /// Visits one profile. Whether the walk then goes on or back is unpredictable, so that is
    /// computed, not branched on.
    #[inline(always)]
    pub fn step(&mut self, routes: &[Routes]) {
        let entry = self.stack[usize::from(self.top)];
        let (slot, turn) = (entry >> 8, usize::from(entry as u8));
        let id = self.bases[turn] + slot;
        let (Some(own), piece @ ..END) = (routes.get(id as usize), self.pieces[turn]) else {
            return;
        };
        self.path[turn] = slot as HotSlot;
        let [best, second] = own[usize::from(piece)].map(HotSlot::from_le_bytes);
        let (mut top, next_turn) = (self.top, turn as u32 + 1);
        self.stack[usize::from(top)] = u32::from(second) << 8 | next_turn;
        top = top.wrapping_add((second != NO_SLOT).into());
        self.stack[usize::from(top)] = u32::from(best) << 8 | next_turn;
        self.top = top.wrapping_sub((best == NO_SLOT).into());
    }

    #[inline]
    pub fn progress(&self) -> Progress {
        match self.stack[usize::from(self.top)] as u8 {
            _ if self.top == 0 => Progress::Blocked,
            turn if turn == self.length => Progress::Arrived,
            turn => Progress::At(turn.into()),
        }
    }

    /// Adds to `play` the longest chain of moves that the walk still has in its path.
    pub fn extend(&mut self, play: &mut Play<'_>, routes: &[Routes]) {
        if self.path[0] == NO_SLOT {
            return;
        }
        let mut end = match self.progress() {
            Progress::Arrived => {
                self.path[usize::from(self.length)] =
                    (self.stack[usize::from(self.top)] >> 8) as HotSlot;
                self.length.into()
            }
            Progress::At(turn) => turn.saturating_sub(1),
            Progress::Blocked => 0,
        };
        let id_at = |turn: usize| self.bases[turn] + HotId::from(self.path[turn]);
        // What abandoned branches left further on is as good, wherever a route leads to it.
        let is_route = |turn: usize| {
            let (from, to) = (id_at(turn) as usize, self.path[turn + 1]);
            to != NO_SLOT
                && routes.get(from).is_some_and(|routes| {
                    routes[usize::from(self.pieces[turn])].contains(&to.to_le_bytes())
                })
        };
        while end < self.length.into() && is_route(end) {
            end += 1;
        }
        play.stops.extend((1..end + 1).map(|turn| Stop::hot(id_at(turn))));
    }

    /// Forgets the path, so that no hand's play depends on the hand before it.
    pub fn clear(&mut self) {
        self.path = [NO_SLOT; 256];
    }
}

const _: () = assert!(END as usize == Piece::ALL.len() && STRETCH + 2 < 256);
