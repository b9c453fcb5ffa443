//! Finds the best finished game in a saturated set, when the ending counts too.
//!
//! An ending depends on all the bubbles that are left, so it has no place on the diagram's edges. But
//! in free order the set has every position that can be reached, with its most points. So this is a
//! search over its paths with no group, which the best ending still possible cuts short.

use super::{
    column::{Bubbles, ColumnId, NO_GROUP},
    counts::Counts,
    hash,
    limit::Limit,
    node::{Node, Set},
    worker::Worker,
};

/// For this many words of nodes, the search remembers one arrival.
const WORDS_PER_ARRIVAL: usize = 64;

/// A position with no group.
#[derive(Clone)]
pub struct Finish {
    pub columns: Vec<ColumnId>,
    /// As the diagram counts them.
    pub points: i32,
    /// In the game's own points, with the ending.
    pub total: i32,
}

/// All that the rest of a path depends on.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    node: Node,
    border: Bubbles,
    counts: Counts,
}

struct Search<'w, 'a> {
    worker: &'w mut Worker<'a>,
    /// For the fewest bubbles that will be left, the most that an ending adds, whatever their colours.
    best_endings: Vec<i32>,
    /// The most points that some places have been reached with.
    arrivals: Vec<Option<(Place, i32)>>,
    path: Vec<ColumnId>,
    /// The least total that is still of use.
    wanted: i32,
    best: Option<Finish>,
}

/// The best finish in `reached`, if one totals at least `wanted`.
pub fn best_finish(
    worker: &mut Worker<'_>,
    reached: Set,
    wanted: i32,
) -> Result<Option<Finish>, Limit> {
    if reached.is_empty() {
        return Ok(None);
    }
    let nodes = &worker.diagram.nodes;
    let most_left = nodes.summary(reached.node).most.all().iter().sum();
    let mut search = Search {
        best_endings: worker.scorer().formula.scoring.best_endings(most_left),
        arrivals: vec![None; nodes.used() / WORDS_PER_ARRIVAL + 1],
        worker,
        path: Vec::new(),
        wanted,
        best: None,
    };
    let start = Place { node: reached.node, border: Bubbles::NONE, counts: Counts::NONE };
    search.visit(start, reached.points)?;
    Ok(search.best)
}

impl Search<'_, '_> {
    /// `points` are those of the best position under `place`.
    fn visit(&mut self, place: Place, points: i32) -> Result<(), Limit> {
        let formula = &self.worker.scorer().formula;
        let earned = points * i32::from(formula.multiplier);
        let left = place.counts.all();
        let best_ending = self.best_endings[left.iter().sum::<u32>() as usize]
            - formula.scoring.least_colour_penalty(&left);
        if earned + best_ending < self.wanted {
            return Ok(());
        }
        if place.node == Node::END {
            let total = earned + formula.ending(left);
            if total >= self.wanted {
                self.wanted = total + 1;
                self.best = Some(Finish { columns: self.path.clone(), points, total });
            }
            return Ok(());
        }
        if !self.is_best_arrival(place, points) {
            return Ok(());
        }
        self.worker.count_operation()?;
        let diagram = self.worker.diagram;
        // The shortest columns are the likeliest to end well.
        for edge in diagram.nodes.edges_of(Set { node: place.node, points }).rev() {
            let column = diagram.columns.get(edge.column);
            if column.first_pair == NO_GROUP && (column.bubbles & place.border).is_empty() {
                let border = if edge.column.is_empty() { place.border } else { column.bubbles };
                let counts = place.counts.plus(column.counts);
                self.path.push(edge.column);
                self.visit(Place { node: edge.rest.node, border, counts }, edge.rest.points)?;
                self.path.pop();
            }
        }
        Ok(())
    }

    fn is_best_arrival(&mut self, place: Place, points: i32) -> bool {
        let words =
            [place.node.into_bits().into(), place.border.halves().0, place.counts.into_bits()];
        let slot = hash::place(hash::of_words(&words), self.arrivals.len());
        let is_best = self.arrivals[slot].is_none_or(|(own, most)| own != place || most < points);
        if is_best {
            self.arrivals[slot] = Some((place, points));
        }
        is_best
    }
}
