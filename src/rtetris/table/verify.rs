//! Checks every entry of a table against the plain rules.

use rayon::prelude::*;

use super::{
    format::{Damage, Header, State},
    read::{Edges, Graph},
    transition::Transition,
};
use crate::rtetris::{Game, Piece, Profile};

pub fn verify(graph: Graph<'_>, header: &Header) -> Result<(), Damage> {
    check_profiles(graph)?;
    let states = (0..graph.state_count() as State).into_par_iter();
    if let Some(damage) = states.find_map_first(|state| check_state(graph, state).err()) {
        return Err(damage);
    }
    for (piece, &expected) in Piece::ALL.into_iter().zip(&header.transitions) {
        for (edges, direction) in [(graph.forward, "forward"), (graph.reverse, "reverse")] {
            let found: u64 = edges.rows.iter().map(|row| row.links(piece).len() as u64).sum();
            if found != expected {
                return Err(Damage::AgainstRules(format!(
                    "piece {piece}: expected {expected} {direction} links, found {found}"
                )));
            }
        }
    }
    Ok(())
}

/// Each resting profile must appear once, in the band for its number of cells.
fn check_profiles(graph: Graph<'_>) -> Result<(), Damage> {
    let mut seen = vec![false; graph.pit.gap_free_profiles() as usize];
    for state in 0..graph.state_count() as State {
        let profile = graph.profile(state)?;
        let is_repeat = std::mem::replace(&mut seen[profile.code() as usize], true);
        if is_repeat || !graph.bands.with_cells(profile.cells()).contains(&state) {
            return Err(Damage::AgainstRules(format!("profile {profile} is out of place")));
        }
    }
    Ok(())
}

fn check_state(graph: Graph<'_>, state: State) -> Result<(), Damage> {
    let profile = graph.profile(state)?;
    for piece in Piece::ALL {
        let wrong =
            |what| Damage::AgainstRules(format!("profile {profile}, piece {piece}: {what}"));
        let found = graph.transitions(state, piece).map_err(|_| {
            wrong("a transition is illegal, or leads to the wrong profile".to_owned())
        })?;
        let expected = by_the_rules(profile, piece);
        if found != expected {
            return Err(wrong(format!("expected {}, found {}", list(&expected), list(&found))));
        }
        if !is_mirrored(graph.forward, graph.reverse, state, piece)
            || !is_mirrored(graph.reverse, graph.forward, state, piece)
        {
            return Err(wrong("the reverse index disagrees with the transitions".to_owned()));
        }
    }
    Ok(())
}

fn by_the_rules(from: Profile, piece: Piece) -> Vec<Transition> {
    let mut transitions = Vec::new();
    for rotation in 0..piece.distinct_rotations() {
        for column in 1..=from.pit().width() {
            let mut game = Game::new(from);
            if let Ok(drop) = game.play(piece, rotation, column) {
                transitions.push(Transition { from, drop, to: game.profile() });
            }
        }
    }
    transitions
}

/// Whether each edge of `edges` that leaves `state` comes back in `opposite`.
fn is_mirrored(edges: Edges<'_>, opposite: Edges<'_>, state: State, piece: Piece) -> bool {
    let comes_back = |to: State| opposite.between(to, piece, state).is_ok();
    edges.targets(state, piece).is_ok_and(|links| links.iter().all(|link| comes_back(link.state())))
}

fn list(transitions: &[Transition]) -> String {
    let describe = |Transition { drop, to, .. }: &Transition| {
        format!("rotation {} column {} to {to}", drop.rotation, drop.column)
    };
    format!("[{}]", transitions.iter().map(describe).collect::<Vec<_>>().join("; "))
}
