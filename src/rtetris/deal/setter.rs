//! Deals hands piece by piece, against a solution that is to get them wrong.
//!
//! A *survivor* and a *victim* follow the hand. Pieces are random, among those that the survivor can
//! place, except in a *squeeze*: there each is chosen to leave the victim few profiles, or none.

use std::{cell::OnceCell, collections::VecDeque, iter, ops::RangeInclusive};

use oorandom::Rand32;

use super::{
    kind::{DealError, Kind},
    player::{Misreading, Player, bands},
    uniform::{checked, deal},
};
use crate::rtetris::{
    Hand, Piece, Profile, Table,
    table::{
        layers::{count, layer_of},
        ring::{Graph, Turn},
    },
};

const NARROW_CAPACITY: usize = 2000;
/// A squeeze lasts this long, and random pieces then refill the layers for a while.
const SQUEEZE: usize = 24;
const RESPITE: usize = 8;
/// The pieces to deal in search of a first hand, or the attempts if those are more, before giving up.
const MOST_PIECES: usize = 20_000;
const LEAST_ATTEMPTS: usize = 30;
/// How many times longer the search goes on for a kind that has been found before.
const PERSISTENCE: usize = 50;
/// Late losses are at least this long if they may be, so that no opening decides them.
const LATE: usize = 60;

/// Endless hands of one `kind`, for the pit of `table`. They end with an error if no more are found.
///
/// ```
/// use dropsolve::rtetris::{Kind, Outcome, Solver, Table, deal_kind};
///
/// let table = Table::contest();
/// let hand = deal_kind(&table, Kind::LateLoss, 1, 200..=200)?.next().unwrap()?;
/// let solution = Solver::new(&table).solution(&hand)?;
/// assert!(solution.outcome == Outcome::Lost && solution.moves.len() >= 180);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn deal_kind(
    table: &Table,
    kind: Kind,
    seed: u64,
    lengths: RangeInclusive<usize>,
) -> Result<impl Iterator<Item = Result<Hand, DealError>>, DealError> {
    let labelled = deal_kinds(table, &[kind], seed, lengths)?;
    Ok(labelled.map(|dealt| dealt.map(|(_, hand)| hand)))
}

/// As [`deal_kind`], but of each of `kinds` in turn. A hand comes with the kind that it was chosen
/// for, which is never [`Kind::Tough`].
///
/// ```
/// use dropsolve::rtetris::{Kind, Table, deal_kinds};
///
/// let table = Table::contest();
/// let dealt = deal_kinds(&table, &[Kind::Short, Kind::Ceiling], 1, 1..=20)?;
/// let kinds: Vec<Kind> = dealt.take(3).flatten().map(|(kind, _hand)| kind).collect();
/// assert_eq!(kinds, [Kind::Short, Kind::Ceiling, Kind::Short]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn deal_kinds<'t>(
    table: &'t Table,
    kinds: &[Kind],
    seed: u64,
    lengths: RangeInclusive<usize>,
) -> Result<impl Iterator<Item = Result<(Kind, Hand), DealError>> + use<'t>, DealError> {
    let lengths = checked(lengths)?;
    let graph = table.view().full;
    let mut uniform = deal(seed, lengths.clone())?;
    let mut random = Rand32::new_inc(seed, kinds.first().map_or(0, |&kind| kind as u64));
    let setter = Setter {
        graph,
        bands: bands(graph.ring),
        lengths,
        no_overhangs: OnceCell::new(),
        late_height: OnceCell::new(),
    };
    let mut rota: VecDeque<Duty> = kinds.iter().flat_map(|&kind| Duty::all_for(kind)).collect();
    Ok(iter::from_fn(move || {
        loop {
            let due = rota.pop_front()?;
            let hand = if due.kind == Kind::Random {
                uniform.next()
            } else {
                setter.search(due.kind, due.patience, &mut random)
            };
            if let Some(hand) = hand {
                rota.push_back(Duty { patience: PERSISTENCE, ..due });
                return Some(Ok((due.kind, hand)));
            }
            if due.is_named {
                rota.clear();
                return Some(Err(DealError::NotFound {
                    kind: due.kind,
                    longest: *setter.lengths.end(),
                    pit: table.pit(),
                }));
            }
        }
    }))
}

/// A kind's place in the rota.
struct Duty {
    kind: Kind,
    patience: usize,
    /// Whether it was asked for by name. One that is only part of [`Kind::Tough`] may drop out.
    is_named: bool,
}

impl Duty {
    fn all_for(asked: Kind) -> Vec<Self> {
        if asked != Kind::Tough {
            return vec![Self { kind: asked, patience: 1, is_named: true }];
        }
        let parts = Kind::ALL.iter().copied().filter(|&kind| kind != Kind::Tough);
        parts.map(|kind| Self { kind, patience: 1, is_named: false }).collect()
    }
}

struct Setter<'t> {
    graph: Graph<'t>,
    bands: Vec<Vec<u64>>,
    lengths: RangeInclusive<usize>,
    no_overhangs: OnceCell<Misreading>,
    late_height: OnceCell<Misreading>,
}

impl Setter<'_> {
    fn search(&self, kind: Kind, patience: usize, random: &mut Rand32) -> Option<Hand> {
        let (mut shortest, longest) = self.lengths.clone().into_inner();
        if kind == Kind::LateLoss {
            shortest = shortest.max(LATE.min(longest));
        }
        let mut duel = self.duel(kind);
        let mut dealt = 0;
        for attempt in 0.. {
            let length = shortest + below(random, longest - shortest + 1);
            if let Some(pieces) = duel.deal(length, random) {
                return Hand::new(pieces).ok();
            }
            dealt += length;
            if dealt > patience * MOST_PIECES && attempt >= patience * LEAST_ATTEMPTS {
                break;
            }
        }
        None
    }

    fn duel(&self, kind: Kind) -> Duel<'_> {
        let right = self.graph;
        let ring = self.graph.ring;
        let (survivor, victim) = match kind {
            Kind::Overhang => (
                right,
                self.no_overhangs.get_or_init(|| Misreading::overhangs_refused(ring)).graph(ring),
            ),
            Kind::Ceiling => (
                self.late_height.get_or_init(|| Misreading::height_tested_late(ring)).graph(ring),
                right,
            ),
            _ => (right, right),
        };
        let capacity = (kind == Kind::Narrow).then_some(NARROW_CAPACITY);
        let survivor = Player::new(survivor, &self.bands, None);
        let victim = Player::new(victim, &self.bands, capacity);
        Duel { kind, graph: right, bands: &self.bands, survivor, victim }
    }
}

struct Duel<'a> {
    kind: Kind,
    graph: Graph<'a>,
    bands: &'a [Vec<u64>],
    survivor: Player<'a>,
    victim: Player<'a>,
}

/// What the two players have alive.
struct Standing {
    survivor: Option<Vec<u64>>,
    victim: Option<Vec<u64>>,
}

impl Duel<'_> {
    /// One attempt at a hand of `length` pieces.
    fn deal(&mut self, length: usize, random: &mut Rand32) -> Option<Vec<Piece>> {
        let ring = self.graph.ring;
        let pit = self.graph.ring.pit;
        let first = Some(layer_of(ring, &Profile::empty(pit)));
        let mut standing = Standing { survivor: first.clone(), victim: first };
        let mut pieces = Vec::with_capacity(length);
        let first_loss =
            if self.kind == Kind::LateLoss { length - length.div_ceil(10) } else { length };
        // These two kinds depend on how the hand ends, so their one squeeze goes on to the end.
        let is_about_ending = matches!(self.kind, Kind::LateLoss | Kind::Short);
        let squeeze_from = match is_about_ending {
            true => first_loss.saturating_sub(SQUEEZE / 2 + below(random, SQUEEZE)),
            false => below(random, length.saturating_sub(SQUEEZE).max(1)),
        };
        let kind = self.kind;
        let lowest = &self.bands[4 * length % pit.width()];
        for index in 0..length {
            let is_squeezing = standing.victim.is_some()
                && index >= squeeze_from
                && (is_about_ending || (index - squeeze_from) % (SQUEEZE + RESPITE) < SQUEEZE);
            let class = 4 * index % pit.width();
            let mut order = Piece::ALL;
            (1..7).for_each(|last| order.swap(last, below(random, last + 1)));
            let played = order
                .into_iter()
                .map(|piece| (piece, self.after(&standing, Turn { class, piece })));
            let mut allowed =
                played.filter(|(_, next)| next.survivor.is_some() || index >= first_loss);
            let (piece, next) = match is_squeezing {
                _ if index + 1 == length => allowed.find(|(_, next)| next.is_caught(kind, lowest)),
                true => allowed.min_by_key(|(_, next)| next.comfort(random)),
                false => allowed.next(),
            }?;
            pieces.push(piece);
            standing = next;
        }
        Some(pieces)
    }

    fn after(&mut self, standing: &Standing, turn: Turn) -> Standing {
        let after =
            |player: &mut Player<'_>, layer: &Option<Vec<u64>>| player.after(layer.as_ref()?, turn);
        Standing {
            survivor: after(&mut self.survivor, &standing.survivor),
            victim: after(&mut self.victim, &standing.victim),
        }
    }
}

impl Standing {
    /// Whether a hand that ends here is of `kind`. `lowest` has the profiles with the fewest cells.
    fn is_caught(&self, kind: Kind, lowest: &[u64]) -> bool {
        match &self.victim {
            Some(layer) => {
                kind == Kind::Short && layer.iter().zip(lowest).all(|(one, other)| one & other == 0)
            }
            None => true,
        }
    }

    /// Least where the victim has little left and the survivor much. The noise keeps a squeeze from
    /// going round in circles.
    fn comfort(&self, random: &mut Rand32) -> u64 {
        let [victim, survivor] =
            [&self.victim, &self.survivor].map(|layer| layer.as_deref().map_or(0, count) as u64);
        victim * victim * (256 + below(random, 768) as u64) / (survivor + 1)
    }
}

fn below(random: &mut Rand32, end: usize) -> usize {
    random.rand_range(0..end as u32) as usize
}
