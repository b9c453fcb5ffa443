//! The public API as it was released. If this stops compiling or passing, so do users' programs:
//! add to it, and never change it.
#![allow(clippy::type_complexity)]

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    io,
    ops::{ControlFlow, Range},
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use dropsolve::text::{InputError, Notice, ReadError};

/// Each path must have the type after it.
macro_rules! typed {
    ($($item:expr => $type:ty;)*) => {$(let _: $type = $item;)*};
}

/// Each type must have the traits before it.
macro_rules! bounded {
    ($([$($bounds:tt)*] $($type:ty),*;)*) => {$({
        fn check<T: Send + Sync + $($bounds)*>() {}
        $(check::<$type>();)*
    })*};
}

type Bytes = &'static [u8];

#[test]
fn rtetris() {
    use dropsolve::rtetris::*;
    typed! {
        Piece::letter => fn(Piece) -> char;
        Piece::from_letter => fn(char) -> Option<Piece>;
        Piece::cells => fn(Piece, u8) -> [(u8, u8); 4];
        PieceOrder::pieces => fn(PieceOrder) -> [Piece; 7];
        PieceOrder::digit => fn(PieceOrder, Piece) -> u8;
        Pit::new => fn(usize, usize) -> Result<Pit, PitError>;
        [Pit::width, Pit::height] => [fn(Pit) -> usize; 2];
        [Pit::gap_free_profiles, Pit::resting_profiles] => [fn(Pit) -> u64; 2];
        Profile::empty => fn(Pit) -> Profile;
        Profile::new => fn(Pit, &[u8]) -> Result<Profile, PitError>;
        Profile::pit => fn(&Profile) -> Pit;
        Profile::heights => fn(&Profile) -> &[u8];
        Profile::cells => fn(&Profile) -> usize;
        Hand::new => fn(Vec<Piece>) -> Result<Hand, HandError>;
        Hand::parse_with => fn(&str, PieceOrder) -> Result<Hand, HandError>;
        Hand::pieces => fn(&Hand) -> &[Piece];
        Game::new => fn(Profile) -> Game;
        Game::profile => fn(&Game) -> Profile;
        Game::landing => fn(&Game, Piece, u8, usize) -> Result<[(usize, usize); 4], IllegalMove>;
        Game::play => fn(&mut Game, Piece, u8, usize) -> Result<Move, IllegalMove>;
        [Reader::new, Reader::strict] => [fn(Bytes) -> Reader<Bytes>; 2];
        Reader::with_pit => fn(Reader<Bytes>, Pit) -> Reader<Bytes>;
        Reader::with_order => fn(Reader<Bytes>, PieceOrder) -> Reader<Bytes>;
        Reader::take_notices => fn(&mut Reader<Bytes>) -> Vec<Notice>;
        Reader::check_rest => fn(&mut Reader<Bytes>) -> Result<(), ReadError>;
        Table::contest => fn() -> Table;
        [Table::generate, |pit| Table::generate_with_progress(pit, |_: u8| {})] => [fn(Pit) -> Table; 2];
        Table::estimate_size => fn(Pit) -> u64;
        Table::open => fn(PathBuf) -> Result<Table, TableError>;
        Table::from_bytes => fn(Vec<u8>) -> Result<Table, TableError>;
        Table::save => fn(&Table, PathBuf) -> Result<(), TableError>;
        Table::verify => fn(&Table) -> Result<(), TableError>;
        Table::pit => fn(&Table) -> Pit;
        Table::path => fn(&Table) -> Option<&Path>;
        Table::as_bytes => fn(&Table) -> &[u8];
        Table::checksum => fn(&Table) -> u32;
        Table::transition_count => fn(&Table, Piece) -> u64;
        Table::transitions => fn(&Table, Profile, Piece) -> Result<Vec<Transition>, TableError>;
        |table| table.all_transitions().next() => fn(&Table) -> Option<Result<Transition, TableError>>;
        Table::FORMAT_VERSION => u32;
        Solver::new => fn(&'static Table) -> Solver<'static>;
        Solver::with_method => fn(Solver<'static>, Method) -> Solver<'static>;
        Solver::with_start => fn(Solver<'static>, Profile) -> Result<Solver<'static>, TableError>;
        Solver::outcome => fn(&mut Solver<'static>, &Hand) -> Result<Outcome, TableError>;
        Solver::outcomes => fn(&mut Solver<'static>, &[Hand]) -> Result<Vec<Outcome>, TableError>;
        Solver::solution => fn(&mut Solver<'static>, &Hand) -> Result<Solution, TableError>;
        Solver::solutions => fn(&mut Solver<'static>, &[Hand]) -> Result<Vec<Solution>, TableError>;
        [Method::Auto, Method::Sweep] => [Method; 2];
        |it| (it.piece, it.rotation, it.column, it.cleared) => fn(Move) -> (Piece, u8, u8, u8);
        |it| (it.from, it.drop, it.to) => fn(Transition) -> (Profile, Move, Profile);
        |it| (it.outcome, it.moves) => fn(Solution) -> (Outcome, Vec<Move>);
        |it| match it { Outcome::Won { lines } => lines, Outcome::Lost => 0 } => fn(Outcome) -> u32;
        [HandError::Length(0), HandError::NotALetter { place: 1, found: '?' }, HandError::NotADigit { place: 1, found: '?' }] => [HandError; 3];
        [IllegalMove::Rotation(4), IllegalMove::OutsideWalls, IllegalMove::AboveTop, IllegalMove::Gap(1)] => [IllegalMove; 4];
        [PitError::Syntax, PitError::FullRow, PitError::Size { width: 0, height: 0 }, PitError::TooHigh { limit: 7, found: 8 }] => [PitError; 4];
        [PitError::ColumnCount { expected: 6, found: 5 }, PitError::TooManyProfiles { width: 9, height: 9, profiles: 0 }] => [PitError; 2];
        [Damage::NotATable, Damage::Layout, Damage::Entry, Damage::Pit(PitError::Syntax), Damage::AgainstRules(String::new())] => [Damage; 5];
        [Damage::NoHeader { size: 0 }, Damage::Version { expected: 1, found: 0 }, Damage::Size { expected: 1, found: 0 }, Damage::Checksum { expected: 1, found: 0 }] => [Damage; 4];
        [|path, source| TableError::Read { path, source }, |path, source| TableError::Write { path, source }] => [fn(PathBuf, io::Error) -> TableError; 2];
        |path, damage| TableError::Damaged { path, damage } => fn(Option<PathBuf>, Damage) -> TableError;
        |table, profile| TableError::OtherPit { table, profile } => fn(Pit, Pit) -> TableError;
    }
    bounded! {
        [Copy + Debug + Eq + Hash] Piece, Pit, Profile, Move, Outcome;
        [Copy + Debug + Eq + Default] PieceOrder, Method;
        [Clone + Debug + Eq] Hand, Solution, Transition;
        [Clone + Debug] Game;
        [Debug] Table, Solver<'static>;
        [FromStr] Piece, PieceOrder, Pit, Hand;
        [Display] Piece, Pit, Profile, Hand, Outcome;
        [Clone + Eq + Error] PieceError, PitError, HandError, IllegalMove, Damage;
        [Error] TableError;
        [Iterator<Item = Result<Hand, ReadError>>] Reader<Bytes>;
    }
    assert_eq!((Hand::MAX_PIECES, Pit::CONTEST.to_string()), (100_000, "6x7".to_owned()));
    assert_eq!(Piece::ALL, [Piece::I, Piece::J, Piece::L, Piece::O, Piece::S, Piece::T, Piece::Z]);
}

#[test]
fn bubble() {
    use dropsolve::bubble::*;
    typed! {
        Colour::name => fn(Colour) -> &'static str;
        [Colour::letter, Colour::digit] => [fn(Colour) -> char; 2];
        Colour::from_symbol => fn(char) -> Option<Colour>;
        Order::fixed => fn([Colour; 5]) -> Option<Order>;
        Order::colours => fn(Order) -> Option<[Colour; 5]>;
        Rules::new => fn(Order, Scoring) -> Rules;
        Board::new => fn(usize, &[Option<Colour>], Slide) -> Result<Board, BoardError>;
        Board::from_rows => fn(&[String], Slide) -> Result<Board, BoardError>;
        [Board::rows, Board::columns] => [fn(&Board) -> usize; 2];
        Board::slide => fn(&Board) -> Slide;
        Board::get => fn(&Board, usize, usize) -> Option<Colour>;
        Game::new => fn(Board, Rules) -> Game;
        Game::board => fn(&Game) -> &Board;
        Game::group => fn(&Game, usize, usize) -> Vec<(usize, usize)>;
        Game::play => fn(&mut Game, usize, usize) -> Result<Move, IllegalMove>;
        Game::final_score => fn(&Game) -> Option<i32>;
        [Reader::new, Reader::strict, Reader::grid] => [fn(Bytes) -> Reader<Bytes>; 3];
        Reader::with_slide => fn(Reader<Bytes>, Slide) -> Reader<Bytes>;
        Reader::take_notices => fn(&mut Reader<Bytes>) -> Vec<Notice>;
        Reader::check_rest => fn(&mut Reader<Bytes>) -> Result<(), ReadError>;
        Solver::new => fn(Rules) -> io::Result<Solver>;
        Solver::with_memory => fn(Rules, usize) -> io::Result<Solver>;
        Solver::with_time_limit => fn(Solver, Duration) -> Solver;
        Solver::monitor => fn(&Solver) -> Monitor;
        Solver::solve => fn(&mut Solver, &Board) -> Solution;
        |solver, boards| solver.solve_each(boards).collect() => fn(&mut Solver, &[Board]) -> Vec<Solution>;
        Monitor::cancel => fn(&Monitor);
        Monitor::is_cancelled => fn(&Monitor) -> bool;
        Monitor::positions => fn(&Monitor) -> u64;
        Monitor::best_score => fn(&Monitor) -> Option<i32>;
        [Score::points, |it| match it { Score::Proven(points) | Score::BestFound(points) => points }] => [fn(Score) -> i32; 2];
        Score::is_proven => fn(Score) -> bool;
        Solver::set_rules => fn(&mut Solver, Rules) -> io::Result<()>;
        Solver::add_known_play => fn(&mut Solver, &Board, &[Move]) -> Result<(), IllegalMove>;
        Monitor::has_lacked_memory => fn(&Monitor) -> bool;
        Solver::solve_all => fn(&mut Solver, &[Board], fn(Solution) -> ControlFlow<()>);
        Solver::solve_all_with_hints => fn(&mut Solver, &[Board], fn(Solution, Vec<Hint>) -> ControlFlow<()>);
        |it| match it { Slide::Right => 0, Slide::Left => 1 } => fn(Slide) -> u8;
        |it| (it.order, it.scoring) => fn(Rules) -> (Order, Scoring);
        |it| (it.row, it.column, it.colour, it.size, it.points) => fn(Move) -> (u8, u8, Colour, u16, i32);
        |it| (it.score, it.moves, it.stats) => fn(Solution) -> (Score, Vec<Move>, Stats);
        |it| (it.positions, it.memo_hits, it.time, it.memory) => fn(Stats) -> (u64, u64, Duration, usize);
        [IllegalMove::NoBubble, IllegalMove::LoneBubble, IllegalMove::OutOfOrder { due: Colour::Red, found: Colour::Blue }] => [IllegalMove; 3];
        [BoardError::Size { rows: 0, columns: 0 }, BoardError::RowLength { row: 1, expected: 1, found: 0 }, BoardError::Floating { row: 1, column: 1 }] => [BoardError; 3];
        [BoardError::Symbol { row: 1, column: 1, found: '?' }, BoardError::OpenColumn { column: 1, slide: Slide::Left }] => [BoardError; 2];
    }
    bounded! {
        [Copy + Debug + Eq + Hash + Default + Display + FromStr<Err = RuleError>] Order, Scoring, Slide;
        [Copy + Debug + Eq + Hash] Rules, Move, Score;
        [Copy + Debug + Ord + Hash + Display] Colour;
        [Clone + Debug + Eq + Hash + Display + FromStr<Err = BoardError>] Board;
        [Copy + Debug + Default] Stats, Rules;
        [Clone + Debug] Game, Monitor, Solution;
        [Debug] Solver;
        [Clone + Eq + Error] RuleError, BoardError, IllegalMove;
        [Iterator<Item = Result<Board, ReadError>>] Reader<Bytes>;
    }
    assert_eq!((Board::MAX_SIDE, Solver::DEFAULT_MEMORY), (16, 512 << 20));
    assert_eq!(
        Colour::ALL,
        [Colour::Red, Colour::Green, Colour::Blue, Colour::Yellow, Colour::Purple]
    );
    assert_eq!([Order::CONTEST, Order::FREE].map(|order| order.to_string()), ["rgbyp", "free"]);
    assert_eq!([Scoring::Breaker, Scoring::SameGame].map(|scoring| scoring as u8), [0, 1]);
}

#[test]
fn text() {
    typed! {
        |it| (it.line, it.column, it.case, it.message) => fn(InputError) -> (u64, u64, u64, String);
        |it| (it.help, it.excerpt) => fn(InputError) -> (Option<String>, Option<(String, Range<usize>)>);
        |it| match it { ReadError::Io(error) => Err(error), ReadError::Input(error) => Ok(error) } => fn(ReadError) -> io::Result<Box<InputError>>;
        [Notice::Title { line: 1, text: String::new() }, Notice::GridSize { rows: 1, columns: 1 }] => [Notice; 2];
    }
    bounded! {
        [Clone + Eq + Error] InputError;
        [Error + From<io::Error>] ReadError;
        [Clone + Debug + Eq + Display] Notice;
    }
    assert!(Notice::TrailingData { line: 3 }.to_string().contains("line 3"));
}
