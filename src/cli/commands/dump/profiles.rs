//! Profiles, one a line.

use std::{collections::BTreeMap, io::Write};

use dropsolve::rtetris::{Game, Piece, Profile, Table};
use serde::Serialize;

use super::listing::{Format, numbered};
use crate::cli::{
    console::Answers,
    failure::{Failure, Result},
};

#[derive(Serialize)]
struct ProfileRecord<'a> {
    profile: &'a [u8],
    cells: usize,
    reachable: bool,
    /// The fewest moves from the empty pit.
    distance: Option<usize>,
    /// How many legal moves each piece has.
    moves: BTreeMap<char, usize>,
    survival: f64,
}

/// `horizon` is how many unseen pieces there are to survive.
pub fn list(table: &Table, format: Format, horizon: usize, is_only_reachable: bool) -> Result {
    let paths = table.paths();
    let survival = table.survival_of(horizon);
    let mut text = Vec::new();
    if format == Format::Csv {
        let heights = numbered("h", table.pit().width());
        let pieces = Piece::ALL.map(|piece| piece.to_string()).join(",");
        text.extend(format!("{heights},cells,reachable,distance,{pieces},survival\n").bytes());
    }
    for profile in table.profiles() {
        let distance = paths.distance(profile);
        if is_only_reachable && distance.is_none() {
            continue;
        }
        let game = Game::new(profile);
        let record = ProfileRecord {
            profile: profile.heights(),
            cells: profile.cells(),
            reachable: distance.is_some(),
            distance,
            moves: Piece::ALL.map(|piece| (piece.letter(), game.legal_moves(piece).len())).into(),
            // The later places are only rounding.
            survival: (survival.chance(profile).unwrap_or(0.0) * 1e6).round() / 1e6,
        };
        text.extend(line(profile, &record, format).bytes().chain(*b"\n"));
        Answers.write_all(&text).map_err(Failure::printing)?;
        text.clear();
    }
    Ok(())
}

fn line(profile: Profile, record: &ProfileRecord<'_>, format: Format) -> String {
    let ProfileRecord { cells, reachable, distance, moves, survival, .. } = record;
    match format {
        Format::Jsonl => serde_json::to_string(record).expect("a profile is plain data"),
        Format::Csv => {
            let distance = distance.map_or(String::new(), |it| it.to_string());
            let moves: String = moves.values().map(|count| format!("{count},")).collect();
            format!("{profile},{cells},{reachable},{distance},{moves}{survival:.6}")
        }
        Format::Text | Format::Dot => {
            let reach = distance.map_or("unreachable".to_owned(), |it| format!("distance {it:>2}"));
            let moves: String =
                moves.iter().map(|(piece, count)| format!("{piece} {count:<2} ")).collect();
            format!("{profile}  cells {cells:>2}  {reach}  moves {moves} survival {survival:.6}")
        }
    }
}
