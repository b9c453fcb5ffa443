//! Every goal as one number to make large, with a bound on what a position can still reach.

use super::{
    cells::Cell,
    position::{Group, Moves, Position},
};
use crate::bubble::game::{Game, Goal, Rules};

/// Less than any game that reaches its goal is worth. One that leaves bubbles where it must not is
/// worth this, less those bubbles.
pub const UNCLEARED: i32 = -Game::MAX_TOTAL - 1;
/// Stays far below that when any real total is added.
const IMPOSSIBLE: i64 = i64::MIN / 16;

/// A finished game: its worth, and the first cell of each group that it breaks.
pub type Line = crate::bubble::solver::incumbent::Play<Cell>;

/// What moves and endings are worth, for one board.
pub struct Worth {
    pub rules: Rules,
    /// By size of group.
    points: Vec<i32>,
    /// By the bubbles of a colour: the most that they are worth if all of them go.
    if_all_go: Vec<i64>,
    /// The same, if any number may stay.
    if_some_go: Vec<i64>,
    /// By the fewest bubbles that are left: the most that the ending is worth.
    endings: Vec<i32>,
}

impl Worth {
    pub fn new(rules: Rules, root: &Position) -> Self {
        let commonest = root.census.iter().copied().max().unwrap_or(0);
        let points_for = |size| match rules.goal {
            Goal::Score | Goal::MustClear => rules.scoring.points_for(size),
            Goal::FewestMoves => -1,
        };
        let points: Vec<i32> = (0..=commonest).map(points_for).collect();

        // Trying every way to split a colour into groups assumes nothing of the points.
        let mut if_all_go = vec![0];
        let mut if_some_go = vec![0];
        for count in 1..points.len() {
            let with_last = |size: usize| if_all_go[count - size] + i64::from(points[size]);
            let best = (rules.smallest()..=count).map(with_last).max();
            if_all_go.push(best.unwrap_or(IMPOSSIBLE));
            if_some_go.push(if_some_go[count - 1].max(if_all_go[count]));
        }

        let endings = rules.scoring.best_endings(root.bubbles);
        Self { rules, points, if_all_go, if_some_go, endings }
    }

    pub fn of_group(&self, size: u32) -> i32 {
        self.points[size as usize]
    }

    /// The most that this many bubbles of one colour can be worth.
    pub fn of_colour(&self, count: u32) -> i64 {
        self.if_some_go[count as usize]
    }

    pub fn play(&self, position: &mut Position, group: &Group) {
        position.play(group, self.of_group(group.size), self.rules.slide);
    }

    /// That of a game that ends at `position`.
    pub fn of_ending(&self, position: &Position) -> i32 {
        match (self.rules.goal, position.bubbles) {
            (Goal::Score, _) | (Goal::MustClear, 0) => {
                position.points + self.rules.scoring.ending(&position.census)
            }
            (Goal::FewestMoves, 0) => position.points,
            (Goal::MustClear | Goal::FewestMoves, left) => UNCLEARED - left as i32,
        }
    }

    /// No game from `position` is worth more. It is [`UNCLEARED`] if none reaches its goal.
    pub fn ceiling(&self, position: &Position) -> i32 {
        let counts = position.census.iter().map(|&count| count as usize);
        let bonus = match self.rules.goal {
            Goal::Score | Goal::MustClear => self.rules.scoring.best_ending(0),
            Goal::FewestMoves => 0,
        };
        let mut most =
            counts.clone().map(|count| self.if_all_go[count]).sum::<i64>() + i64::from(bonus);
        if self.rules.goal == Goal::Score && position.bubbles > 0 {
            let stranded: usize =
                counts.clone().filter(|&count| count < self.rules.smallest()).sum();
            let ending = i64::from(self.endings[stranded.max(1)]);
            most = most.max(counts.map(|count| self.if_some_go[count]).sum::<i64>() + ending);
        }
        (most + i64::from(position.points)).max(UNCLEARED.into()) as i32
    }

    /// The game that breaks the groups with `cells`, which must be legal, and then whichever come first.
    pub fn play_out(&self, root: &Position, mut cells: Vec<Cell>) -> Line {
        let mut position = root.clone();
        for &cell in &cells {
            let group = position.group_from(cell);
            self.play(&mut position, &group);
        }
        while let Some(group) = Moves::of(&position, &self.rules).next(&position) {
            cells.push(group.first);
            self.play(&mut position, &group);
        }
        Line { score: self.of_ending(&position), choices: cells }
    }
}
