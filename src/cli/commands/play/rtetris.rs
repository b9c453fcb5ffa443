//! Rtetris in the player.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use dropsolve::{
    record::Record,
    rtetris::{Move, Outcome, OwnedSolver, Round},
    session::Hint,
};

use super::{
    advisor::{Cancel, MoveRater},
    view::{Measure, Spot, Tile, View},
};

const PIECES_SHOWN: usize = 30;

impl View for Round {
    fn measure(&self) -> Measure {
        Measure { unit: "lines", failed: "lost", fails: "loses" }
    }

    fn tiles(&self, chosen: Option<Move>) -> Vec<Vec<Option<Tile>>> {
        let profile = self.game().profile();
        let rows = profile.pit().height();
        let landed = chosen.map_or(Vec::new(), |chosen| self.spots(chosen));
        let tile = |letter: char, style| Tile { symbol: letter.into(), letter, style };
        let cell = |row, (column, &height): (usize, &u8)| match chosen {
            Some(chosen) if landed.contains(&(row, column)) => {
                Some(tile(chosen.piece.letter(), AnsiColor::Cyan.on_default()))
            }
            _ => (rows - row <= height.into()).then(|| tile('#', Style::new())),
        };
        let row =
            |row| profile.heights().iter().enumerate().map(|column| cell(row, column)).collect();
        (0..rows).map(row).collect()
    }

    fn spots(&self, Move { piece, rotation, column, .. }: Move) -> Vec<Spot> {
        let top = self.game().profile().pit().height() - 1;
        let landed = self.game().landing(piece, rotation, column.into());
        landed.into_iter().flatten().map(|(x, y)| (top - y, x)).collect()
    }

    fn anchor(chosen: Move) -> Spot {
        (chosen.rotation.into(), chosen.column.into())
    }

    fn is_at(&self, chosen: Move, (_, column): Spot) -> bool {
        self.spots(chosen).iter().any(|spot| spot.1 == column)
    }

    fn label(&self, chosen: Move) -> String {
        chosen.placement()
    }

    fn status(&self) -> String {
        let left = self.pieces_left();
        let coming: String = left.iter().take(PIECES_SHOWN).map(|piece| piece.letter()).collect();
        match self.outcome() {
            Some(Outcome::Won { lines }) => format!("Won. Lines removed: {lines}"),
            Some(Outcome::Lost) => format!("Lost: {} can't be placed", left[0]),
            None => format!("Lines {}, {} to place: {coming}", self.lines(), left.len()),
        }
    }

    fn record(&self, case: u64, moves: &[Move]) -> Record {
        Record::of_drops(case, self.game().profile(), self.hand(), moves)
    }
}

impl MoveRater<Round> for OwnedSolver {
    fn prepare(&mut self) -> Cancel {
        // A hand is solved too soon to be worth stopping.
        Box::new(|| {})
    }

    fn rate(&mut self, round: &Round, _: Duration) -> Result<Vec<Hint<Round>>> {
        Ok(self.with(|solver| solver.plans(round))?)
    }
}
