//! What there is to say about a table, or about one profile.

use dropsolve::rtetris::{Game, Piece, Profile, Table};
use indicatif::{HumanBytes, HumanCount};

use crate::cli::tables;

pub fn of_table(table: &Table) -> String {
    let pit = table.pit();
    let bytes = table.as_bytes().len() as u64;
    let gap_free = pit.gap_free_profiles();
    let resting = pit.resting_profiles();
    let counts = Piece::ALL.map(|piece| (piece, table.transition_count(piece)));
    let by_piece =
        counts.map(|(piece, count)| format!("  {piece}  {:>17}\n", HumanCount(count).to_string()));
    let paths = table.paths();
    let dead_ends = |pieces: &[Piece]| {
        let tally = |[all, reachable]: [u64; 2], profile| {
            [all + 1, reachable + u64::from(paths.distance(profile).is_some())]
        };
        table.dead_ends(pieces).fold([0; 2], tally).map(|count| HumanCount(count).to_string())
    };
    let [for_all, _] = dead_ends(&Piece::ALL);
    let for_each = Piece::ALL.map(|piece| {
        let [all, reachable] = dead_ends(&[piece]);
        format!("  {piece}  {all:>17}, of which {reachable} are reachable\n")
    });
    format!(
        "Path         {path}\n\
         Version      {version}\n\
         Pit          {pit}\n\
         Size         {size} ({bytes} bytes)\n\
         Checksum     {checksum:08x}\n\
         States       {resting}\n\
         Transitions  {transitions}\n\
         {by_piece}\
         Reachable    {reachable} from the empty pit, none further than {furthest}\n\
         Dead ends    {for_all} where no piece can be placed, and for each piece alone:\n\
         {for_each}\n\
         Each of {width} columns is 0 to {height} high, which makes {gap_free} gap-free profiles.\n\
         In {full} of them no column is empty, so the bottom row is full and vanishes:\n\
         each is the same state as that profile lowered. That leaves {resting} states.\n",
        path = tables::name_of(table),
        version = table.version(),
        size = HumanBytes(bytes),
        bytes = HumanCount(bytes),
        checksum = table.checksum(),
        transitions = HumanCount(counts.iter().map(|&(_, count)| count).sum()),
        by_piece = by_piece.concat(),
        reachable = HumanCount(paths.reachable_count()),
        furthest = moves(paths.greatest_distance()),
        for_each = for_each.concat(),
        width = pit.width(),
        height = pit.height(),
        full = HumanCount(gap_free - resting),
        gap_free = HumanCount(gap_free),
        resting = HumanCount(resting),
    )
}

pub fn of_profile(table: &Table, profile: Profile, horizon: usize) -> String {
    let reach = match table.paths().path_to(profile).as_deref() {
        None => "is not reachable from the empty pit\n".to_owned(),
        Some([]) => "is reachable: it is the empty pit\n".to_owned(),
        Some(path) => {
            let hand: String = path.iter().map(|step| step.drop.piece.letter()).collect();
            let steps: String = path.iter().map(|step| format!("  {}\n", step.drop)).collect();
            format!("is reachable in {}, by the hand {hand}:\n{steps}", moves(path.len()))
        }
    };
    let chance = table.survival_of(horizon).chance(profile).unwrap_or(0.0);
    format!(
        "{profile} {reach}Perfect play from it survives {} random pieces, seen one at a time, {:.2}% of the time\n",
        horizon,
        100.0 * chance
    )
}

pub fn illegal_placements(profile: Profile, piece: Piece) -> String {
    let line = |(rotation, column, result): (_, _, Result<_, _>)| {
        Some(format!("  rotation {rotation}  column {column}: {}\n", result.err()?))
    };
    match Game::new(profile).placements(piece).filter_map(line).collect::<String>() {
        lines if lines.is_empty() => format!("Every placement of {piece} is legal\n\n"),
        lines => format!("Not legal for {piece}:\n{lines}\n"),
    }
}

fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
