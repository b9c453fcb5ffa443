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

use dropsolve::text::{InputError, Notice, ReadError, Remedy};

use crate::pins::{Bytes, bounded, typed};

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

#[test]
fn rtetris_hints_and_table_questions() {
    use dropsolve::rtetris::*;
    typed! {
        Solver::hints => fn(&mut Solver<'static>, &Hand) -> Result<Vec<Hint>, TableError>;
        |it| (it.first, it.outcome) => fn(Hint) -> (Move, Outcome);
        |solver, hand| solver.layers(hand).collect() => fn(&Solver<'static>, &Hand) -> Vec<Layer<'static>>;
        Layer::count => fn(&Layer<'static>) -> usize;
        Layer::profiles => fn(&Layer<'static>) -> Vec<Profile>;
        Outcome::lines => fn(Outcome) -> Option<u32>;
        |moves| describe(moves).collect() => fn(&[Move]) -> Vec<String>;
        |solution, hand| solution.describe(hand).collect() => fn(&Solution, &Hand) -> Vec<String>;
        Game::play_move => fn(&mut Game, Move) -> Result<Move, IllegalMove>;
        Game::legal_moves => fn(&Game, Piece) -> Vec<Move>;
        |game, piece| game.placements(piece).collect() => fn(&Game, Piece) -> Vec<(u8, usize, Result<Move, IllegalMove>)>;
        PieceOrder::mirrored => fn(PieceOrder) -> PieceOrder;
        Reader::has_read_letters => fn(&Reader<Bytes>) -> bool;
        Writer::new => fn(Vec<u8>) -> Writer<Vec<u8>>;
        Writer::with_pit => fn(Writer<Vec<u8>>, Pit) -> Writer<Vec<u8>>;
        Writer::with_order => fn(Writer<Vec<u8>>, PieceOrder) -> Writer<Vec<u8>>;
        Writer::write => fn(&mut Writer<Vec<u8>>, &Hand) -> io::Result<()>;
        Writer::finish => fn(Writer<Vec<u8>>) -> io::Result<Vec<u8>>;
        Table::version => fn(&Table) -> u32;
        |table| table.profiles().collect() => fn(&Table) -> Vec<Profile>;
        Table::predecessors => fn(&Table, Profile) -> Result<Vec<Transition>, TableError>;
        |table, pieces| table.dead_ends(pieces).collect() => fn(&Table, &[Piece]) -> Vec<Profile>;
        Table::paths => fn(&'static Table) -> Paths<'static>;
        Table::survival => fn(&'static Table) -> Survival<'static>;
        Survival::chance => fn(&Survival<'static>, Profile) -> Option<f64>;
        Paths::reachable_count => fn(&Paths<'static>) -> u64;
        Paths::greatest_distance => fn(&Paths<'static>) -> usize;
        Paths::distance => fn(&Paths<'static>, Profile) -> Option<usize>;
        Paths::path_to => fn(&Paths<'static>, Profile) -> Option<Vec<Transition>>;
        Profile::parse_in => fn(Pit, &str) -> Result<Profile, PitError>;
        read_answers => fn(Bytes) -> Result<Vec<Outcome>, ReadError>;
        orders::closest => fn(&Table, &[(Hand, Outcome)]) -> Result<Vec<orders::Fit>, TableError>;
        orders::separating_hands => fn(&Table, &[PieceOrder]) -> Result<Vec<Hand>, TableError>;
    }
    bounded! {
        [Copy + Debug + Eq + Display] Hint, Move;
        [Debug] Layer<'static>, Paths<'static>, Survival<'static>, Writer<Vec<u8>>;
    }
    assert_eq!(Survival::PIECES, 10);
}

#[test]
fn bubble_hints_presets_and_labels() {
    use dropsolve::bubble::*;
    typed! {
        Solver::solve_with_hints => fn(&mut Solver, &Board) -> (Solution, Vec<Hint>);
        Solver::set_time_limit => fn(&mut Solver, Duration);
        Solver::with_method => fn(Solver, Method) -> Solver;
        Solver::with_instruction_set => fn(Solver, InstructionSet) -> Result<Solver, UnavailableKernel>;
        Solver::renew_monitor => fn(&mut Solver) -> Monitor;
        Monitor::nodes => fn(&Monitor) -> u64;
        |it| (it.first, it.score, it.rest) => fn(Hint) -> (Move, Score, Vec<Move>);
        Hint::describe => fn(&Hint, &Board) -> String;
        Move::describe => fn(&Move, &Board) -> String;
        describe => fn(&Board, Rules, &[Move]) -> Vec<String>;
        Solution::shows_clearable => fn(&Solution, &Board, Scoring) -> Option<bool>;
        |it| (it.nodes, it.method, it.instruction_set) => fn(Stats) -> (u64, Method, InstructionSet);
        [Method::Auto, Method::Search, Method::Saturate] => [Method; 3];
        [InstructionSet::Portable, InstructionSet::Avx2, InstructionSet::Avx512, InstructionSet::Neon] => [InstructionSet; 4];
        InstructionSet::ALL => &[InstructionSet];
        InstructionSet::fastest => fn() -> InstructionSet;
        InstructionSet::is_available => fn(InstructionSet) -> bool;
        InstructionSet::name => fn(InstructionSet) -> &'static str;
        |it| (it.rules, it.slide) => fn(Preset) -> (Rules, Slide);
        Scoring::name => fn(Scoring) -> &'static str;
        Game::points => fn(&Game) -> i32;
        Game::legal_moves => fn(&Game) -> Vec<Move>;
        Game::play_move => fn(&mut Game, Move) -> Result<Move, IllegalMove>;
        Board::with_labels => fn(Board, Labels) -> Board;
        Board::labels => fn(&Board) -> Option<&Labels>;
        Board::name_of => fn(&Board, Colour) -> &str;
        Board::rules_under => fn(&Board, Rules) -> Rules;
        Labels::new => fn([Option<String>; 5]) -> Result<Labels, LabelError>;
        Labels::get => fn(&Labels, Colour) -> Option<&str>;
        [Labels::name, Labels::symbol] => [fn(&Labels, Colour) -> &str; 2];
        Reader::grids => fn(Bytes) -> Reader<Bytes>;
        [Reader::with_any_symbols, Reader::with_tatham_colours] => [fn(Reader<Bytes>) -> Reader<Bytes>; 2];
        Reader::with_labels => fn(Reader<Bytes>, Labels) -> Reader<Bytes>;
        Reader::with_empty_mark => fn(Reader<Bytes>, &str) -> Reader<Bytes>;
        Writer::new => fn(Vec<u8>) -> Writer<Vec<u8>>;
        Writer::with_slide => fn(Writer<Vec<u8>>, Slide) -> Writer<Vec<u8>>;
        Writer::write => fn(&mut Writer<Vec<u8>>, &Board) -> io::Result<()>;
        Writer::finish => fn(Writer<Vec<u8>>) -> io::Result<Vec<u8>>;
        |it| match it { Colour::Red | Colour::Green | Colour::Blue | Colour::Yellow | Colour::Purple => () } => fn(Colour);
    }
    bounded! {
        [Copy + Debug + Eq + Hash + Default] Method, InstructionSet, Preset;
        [Clone + Debug + Eq] Hint, Labels;
        [Display] Move, Score, InstructionSet;
        [FromStr<Err = RuleError>] Preset;
        [FromStr<Err = LabelError>] Labels;
        [Clone + Eq + Error] LabelError, UnavailableKernel;
        [Debug] Writer<Vec<u8>>;
    }
    assert_eq!((Board::MAX_ROWS, Board::MAX_COLUMNS), (16, 32));
    let preset = |name: &&str| {
        let Preset { rules, slide, .. } = name.parse().unwrap();
        format!("{name} {} {} {slide}", rules.order, rules.scoring)
    };
    assert_eq!(
        Preset::NAMES.iter().map(preset).collect::<Vec<_>>().join(", "),
        "contest rgbyp breaker right, breaker free breaker right, samegame free samegame left, \
         jsgames free jsgames left, codingame free codingame left, swell-foop free codingame left, \
         ksame free codingame left, tatham free tatham left, popstar free popstar left, \
         clear free clear left"
    );
    use Scoring::*;
    assert_eq!(
        Scoring::ALL,
        [Breaker, SameGame, JsGames, CodinGame, Tatham, Tatham1, PopStar, Clear]
    );
    let names: Vec<_> = Scoring::ALL.iter().map(|scoring| scoring.name()).collect();
    assert_eq!(names.join(" "), "breaker samegame jsgames codingame tatham tatham1 popstar clear");
}

#[test]
fn boards_that_score_differently_are_not_equal() {
    use dropsolve::bubble::Reader;
    let ids = "2x1c3s1:1,1\n2x1c3s2:1,1\n";
    let boards: Vec<_> = Reader::new(ids.as_bytes()).map(Result::unwrap).collect();
    assert_ne!(boards[0], boards[1]);
}

#[test]
fn advice_on_bad_input() {
    typed! {
        |it| (it.remedy, it.is_cut_short) => fn(InputError) -> (Option<Remedy>, bool);
        [Remedy::Grid, Remedy::Grids, Remedy::Colours, Remedy::Headers] => [Remedy; 4];
        [Remedy::SlideLeft, Remedy::SlideRight, Remedy::Pit { width: 6, height: 7 }] => [Remedy; 3];
    }
    bounded! { [Copy + Debug + Eq] Remedy; }
    assert!(Notice::GameId { line: 3 }.to_string().contains("line 3"));
}

#[cfg(feature = "record")]
#[test]
#[allow(clippy::result_large_err)]
fn records() {
    use dropsolve::{bubble, record::*, rtetris};
    typed! {
        Record::of_hand => fn(u64, rtetris::Profile, &rtetris::Hand, &rtetris::Solution) -> Record;
        Record::of_drops => fn(u64, rtetris::Profile, &rtetris::Hand, &[rtetris::Move]) -> Record;
        Record::of_board => fn(u64, &bubble::Board, bubble::Rules, &bubble::Solution) -> Record;
        Record::of_breaks => fn(u64, &bubble::Board, bubble::Rules, &[bubble::Move]) -> Record;
        Record::with_hand_hints => fn(Record, &[rtetris::Hint]) -> Record;
        Record::with_board_hints => fn(Record, &[bubble::Hint]) -> Record;
        Record::case => fn(&Record) -> Option<u64>;
        Record::write_line => fn(&Record, Vec<u8>) -> io::Result<()>;
        Record::replay => fn(&Record) -> Result<Replay, BadField>;
        |it| (it.play, it.verdict, it.has_claim) => fn(Replay) -> (Play, Result<String, String>, bool);
        |it| match it { Play::Rtetris { start, hand, moves } => Ok((start, hand, moves)), Play::Bubble { board, rules, moves } => Err((board, rules, moves)) }
            => fn(Play) -> Result<(rtetris::Profile, rtetris::Hand, Vec<rtetris::Move>), (bubble::Board, bubble::Rules, Vec<bubble::Move>)>;
        Reader::new => fn(Bytes) -> Reader<Bytes>;
        Reader::place => fn(&Reader<Bytes>) -> (usize, usize);
        Reader::take_unknown_keys => fn(&mut Reader<Bytes>) -> Vec<String>;
        |it| match it { RecordError::Io(error) => Err(error), RecordError::Invalid { line, column, message } => Ok((line, column, message)) }
            => fn(RecordError) -> io::Result<(usize, usize, String)>;
    }
    bounded! {
        [Clone + Debug + Eq + serde::Serialize + serde::de::DeserializeOwned] Record;
        [Clone + Debug] Replay, Play;
        [Clone + Eq + Error] BadField;
        [Error + From<io::Error>] RecordError;
        [Iterator<Item = Result<Record, RecordError>>] Reader<Bytes>;
    }
    let board = "RR".parse().unwrap();
    let rules = bubble::Rules::default();
    let solution = bubble::Solver::new(rules).unwrap().solve(&board);
    let replay = Record::of_board(1, &board, rules, &solution).replay().unwrap();
    assert_eq!(replay.verdict.as_deref(), Ok("scores 2"));
    assert!(
        matches!(replay.play, Play::Bubble { board: own, moves, .. } if own == board && moves == solution.moves)
    );
}

#[cfg(feature = "draw")]
#[test]
fn drawing() {
    use dropsolve::{bubble, draw::*, rtetris};
    type Strip = Filmstrip<'static>;
    typed! {
        Strip::of_board => fn(&'static bubble::Board, bubble::Rules, &'static [bubble::Move], bubble::Score) -> Strip;
        Strip::of_hand => fn(rtetris::Profile, &'static rtetris::Hand, &'static [rtetris::Move]) -> Strip;
        Strip::of_transitions => fn(&'static [rtetris::Transition]) -> Strip;
        Strip::with_case => fn(Strip, u64) -> Strip;
        Strip::to_text => fn(&Strip, Screen) -> String;
        Strip::write_svg => fn(&Strip, Vec<u8>) -> io::Result<()>;
        Screen::new => fn(usize) -> Screen;
        Screen::with_colour => fn(Screen, bool) -> Screen;
        write_dot => fn(rtetris::Profile, &[rtetris::Transition], Vec<u8>) -> io::Result<()>;
    }
    bounded! { [Copy + Debug] Screen; }
    let board = "RG".parse().unwrap();
    let strip = Filmstrip::of_board(&board, bubble::Rules::default(), &[], 0);
    assert!(strip.to_text(Screen::new(80)).contains("| r g |"));
}

#[cfg(feature = "deal")]
#[test]
fn dealing() {
    use std::ops::RangeInclusive as Range;

    use dropsolve::{bubble, rtetris::*};
    typed! {
        |seed, lengths| Ok(deal(seed, lengths)?.next()) => fn(u64, Range<usize>) -> Result<Option<Hand>, HandError>;
        |lengths| Ok(every_hand(lengths)?.next()) => fn(Range<usize>) -> Result<Option<Hand>, HandError>;
        |table, kind, seed, lengths| deal_kind(table, kind, seed, lengths)?.next().transpose()
            => fn(&Table, Kind, u64, Range<usize>) -> Result<Option<Hand>, DealError>;
        Kind::ALL => &[Kind];
        Kind::name => fn(Kind) -> &'static str;
    }
    bounded! { [Error] DealError; }
    let colours = bubble::Colour::Blue..=bubble::Colour::Blue;
    let board: bubble::Board = bubble::deal(3, 2..=2, 4..=4, colours).unwrap().next().unwrap();
    assert_eq!(board.to_string(), "0220\n1201");
}
