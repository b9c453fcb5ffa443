//! The rules played out on a plain grid of cells, with none of the searches' bit tricks.

use std::cmp::Reverse;

use super::{
    board::Board,
    colour::Colour,
    error::{GameError, IllegalMove},
    group::{Group, Place},
    outcome::Outcome,
    rules::{Goal, Order, Rules, Slide},
};
use crate::session::{Hint, Puzzle};

/// A board under some rules, as far as it has been played. It is plain and obvious: every solver is
/// checked against it.
///
/// ```
/// use dropsolve::bubble::game::{Game, Outcome, Place, Rules};
///
/// // G R      . G
/// // G R  ->  . G  ->  empty
/// let mut game = Game::new("GR GR".parse()?, Rules::default())?;
/// assert!(game.play(Place::new(1, 1)).is_err(), "red goes first");
/// game.play(Place::new(1, 2))?;
/// game.play(Place::new(1, 2))?;
/// assert_eq!(game.outcome(), Some(Outcome::Points(4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    board: Board,
    rules: Rules,
    points: i32,
    moves_made: u32,
}

/// One group broken. It is named by one of its cells, on the board as it stands before the move.
///
/// Solutions, hints and lists of legal moves all name a group by the same cell: its lowest, in the
/// column nearest the wall that columns slide to, or the left wall if they don't.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The cell's row, from 1 at the top of the frame.
    pub row: u8,
    /// The cell's column, from 1 at the left of the frame.
    pub column: u8,
    /// The group's colour.
    pub colour: Colour,
    /// How many bubbles break.
    pub size: u16,
    /// What they score.
    pub points: i32,
}

impl Move {
    /// The cell that names the group.
    pub fn place(&self) -> Place {
        Place::new(self.row.into(), self.column.into())
    }
}

/// Where each bubble goes when a move is made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motion {
    /// The bubbles that break.
    pub broken: Group,
    /// From where to where each bubble falls or slides. Any other stays.
    pub moved: Vec<(Place, Place)>,
}

impl Game {
    /// No total is further from zero: a scoring that could pass this is refused.
    pub const MAX_TOTAL: i32 = 500_000_000;

    /// A game that starts from `board`.
    pub fn new(board: Board, rules: Rules) -> Result<Self, GameError> {
        let is_outside = |place: &Place| board.get(*place).is_some_and(|it| !it.is_in_contest());
        if rules.order != Order::FREE
            && !board.has_contest_colours()
            && let Some(Place { row, column }) = board.places().find(is_outside)
        {
            return Err(GameError::ColourOutsideOrder { row, column });
        }
        let bubbles = board.bubbles();
        if rules.scoring.reach(bubbles as u32) > i64::from(Self::MAX_TOTAL) {
            return Err(GameError::Overflow { bubbles, most: Self::MAX_TOTAL });
        }
        let game = Self { board, rules, points: 0, moves_made: 0 };
        match game.open_column() {
            Some(column) => Err(GameError::OpenColumn { column, slide: rules.slide }),
            None => Ok(game),
        }
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The points of the moves so far, with no bonus or penalty.
    pub fn points(&self) -> i32 {
        self.points
    }

    /// How many moves have been made.
    pub fn moves_made(&self) -> u32 {
        self.moves_made
    }

    /// A move for each group that may be broken now, in the reading order of the groups.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = self.large_groups(|_| true).map(|(colour, group)| self.move_of(colour, &group));
        let mut moves: Vec<Move> = moves.collect();
        if let Some(order) = self.rules.order.colours() {
            let due = order.into_iter().find(|&due| moves.iter().any(|it| it.colour == due));
            moves.retain(|it| Some(it.colour) == due);
        }
        moves
    }

    /// The legal moves that none of `hints` is for, as their time ran out.
    pub fn unrated_moves(&self, hints: &[Hint<Self>]) -> Vec<Move> {
        let mut moves = self.legal_moves();
        moves.retain(|&legal| hints.iter().all(|hint| hint.first != legal));
        moves
    }

    /// Breaks the group at `place`, or says which rule forbids it and leaves the game as it was.
    /// The move returned names the group as all moves do.
    pub fn play(&mut self, place: Place) -> Result<Move, IllegalMove> {
        let (colour, group) = self.legal_group(place)?;
        let played = self.move_of(colour, &group);
        let mut board = self.board.emptied();
        self.for_each_survivor(&group, |_, to, colour| board.put(to, colour));
        self.board = board;
        self.points += played.points;
        self.moves_made += 1;
        Ok(played)
    }

    /// What breaking the group at `place` would do to each bubble.
    ///
    /// ```
    /// use dropsolve::bubble::game::{Game, Place, Rules};
    ///
    /// let game = Game::new("GB RR".parse()?, Rules::default())?;
    /// let motion = game.motion(Place::new(2, 1))?;
    /// assert!(motion.moved.contains(&(Place::new(1, 1), Place::new(2, 1))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn motion(&self, place: Place) -> Result<Motion, IllegalMove> {
        let (_, broken) = self.legal_group(place)?;
        let mut moved = Vec::new();
        self.for_each_survivor(&broken, |from, to, _| {
            moved.extend((from != to).then_some((from, to)))
        });
        Ok(Motion { broken, moved })
    }

    /// The total, with any bonus or penalty for what is left, once no group remains.
    pub fn final_score(&self) -> Option<i32> {
        self.is_over().then(|| self.points + self.rules.scoring.ending(&self.board.census()))
    }

    /// What the game comes to, once no group remains.
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| self.outcome_after(&[]))
    }

    /// What the game comes to by `moves`, which must be legal and finish it.
    pub(crate) fn outcome_after(&self, moves: &[Move]) -> Outcome {
        let mut left = self.board.census();
        let mut points = self.points;
        for next in moves {
            left[next.colour as usize] -= u32::from(next.size);
            points += next.points;
        }
        let is_cleared = left.iter().all(|&count| count == 0);
        match (self.rules.goal, is_cleared) {
            (Goal::Score, _) | (Goal::MustClear, true) => {
                Outcome::Points(points + self.rules.scoring.ending(&left))
            }
            (Goal::FewestMoves, true) => Outcome::Moves(self.moves_made + moves.len() as u32),
            (Goal::MustClear | Goal::FewestMoves, false) => Outcome::Uncleared,
        }
    }

    fn is_over(&self) -> bool {
        self.large_groups(|_| true).next().is_none()
    }

    /// Whether some colour has bubbles, but too few ever to be broken.
    pub(crate) fn has_stranded_colour(&self) -> bool {
        let too_few = 1..self.rules.smallest() as u32;
        self.board.census().iter().any(|count| too_few.contains(count))
    }

    /// The column that is `x` places from the wall that columns slide to, or from the left one.
    pub(crate) fn column_at(&self, x: usize) -> usize {
        match self.rules.slide {
            Slide::Right => self.board.columns() - x,
            Slide::Left | Slide::None => x + 1,
        }
    }

    /// An empty column that should have closed.
    fn open_column(&self) -> Option<usize> {
        let is_empty = |x| self.board.stack(self.column_at(x)).next().is_none();
        let open = (1..self.board.columns()).find(|&x| is_empty(x - 1) && !is_empty(x));
        open.filter(|_| self.rules.slide != Slide::None).map(|x| self.column_at(x - 1))
    }

    /// The groups of the wanted colours that are large enough to break, in reading order.
    fn large_groups(
        &self,
        is_wanted: impl Fn(Colour) -> bool,
    ) -> impl Iterator<Item = (Colour, Group)> {
        let smallest = self.rules.smallest();
        let mut seen = Group::default();
        self.board.places().filter_map(move |place| {
            let colour = self.board.get(place).filter(|&colour| is_wanted(colour))?;
            let is_joined =
                || place.neighbours().iter().any(|&it| self.board.get(it) == Some(colour));
            if seen.contains(place) || smallest > 1 && !is_joined() {
                return None;
            }
            let group = self.board.group(place);
            seen.add_all(&group);
            (group.size() >= smallest).then_some((colour, group))
        })
    }

    /// The colour before `chosen` in a fixed order that must go first, if there is one.
    fn colour_due_before(&self, chosen: Colour) -> Option<Colour> {
        let order = self.rules.order.colours()?;
        let turn_of = |colour| order.iter().position(|&own| own == colour);
        let is_earlier = Colour::CONTEST.map(|colour| turn_of(colour) < turn_of(chosen));
        let groups = self.large_groups(|colour| is_earlier[colour as usize]);
        groups.map(|(colour, _)| colour).min_by_key(|&colour| turn_of(colour))
    }

    fn legal_group(&self, place: Place) -> Result<(Colour, Group), IllegalMove> {
        let colour = self.board.get(place).ok_or(IllegalMove::NoBubble)?;
        let group = self.board.group(place);
        let smallest = self.rules.smallest();
        match group.size() {
            size if size >= smallest => {}
            1 => return Err(IllegalMove::LoneBubble),
            size => return Err(IllegalMove::SmallGroup { size, smallest }),
        }
        match self.colour_due_before(colour) {
            Some(due) => Err(IllegalMove::OutOfOrder { due, found: colour }),
            None => Ok((colour, group)),
        }
    }

    fn move_of(&self, colour: Colour, group: &Group) -> Move {
        let wall = self.column_at(0);
        let distance = |place: &Place| (place.column.abs_diff(wall), Reverse(place.row));
        let name = group.places().min_by_key(distance).expect("a group has bubbles");
        Move {
            row: name.row as u8,
            column: name.column as u8,
            colour,
            size: group.size() as u16,
            points: self.rules.scoring.points_for(group.size() as u32),
        }
    }

    /// Visits each bubble that is left when `broken` goes: where it is, where it comes to rest, and
    /// its colour.
    fn for_each_survivor(&self, broken: &Group, mut visit: impl FnMut(Place, Place, Colour)) {
        let mut columns_kept = 0;
        for x in 0..self.board.columns() {
            let floor = Place::new(self.board.rows(), self.column_at(columns_kept));
            let mut to = floor;
            for (from, colour) in self.board.stack(self.column_at(x)) {
                if !broken.contains(from) {
                    visit(from, to, colour);
                    to.row -= 1;
                }
            }
            if to != floor || self.rules.slide == Slide::None {
                columns_kept += 1;
            }
        }
    }
}

impl Puzzle for Game {
    type Move = Move;
    type Outcome = Outcome;

    fn legal_moves(&self) -> Vec<Move> {
        self.legal_moves()
    }

    fn after(&self, chosen: Move) -> Option<Self> {
        let mut next = self.clone();
        (next.play(chosen.place()) == Ok(chosen)).then_some(next)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn number(outcome: Outcome) -> Option<i32> {
        match outcome {
            Outcome::Points(points) => Some(points),
            Outcome::Moves(moves) => Some(moves as i32),
            Outcome::Uncleared => None,
        }
    }
}
