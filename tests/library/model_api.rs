//! The API of the model, the session and typed verdicts, pinned as `released_api.rs` pins the rest.
#![allow(clippy::type_complexity)]

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    io,
    num::NonZero,
    ops::ControlFlow,
    str::FromStr,
    time::Duration,
};

use dropsolve::{
    bubble::{formats::*, game::*, solver::*},
    rtetris,
    session::*,
    text::{Cause, InputError, Notice, ReadError},
};

use crate::pins::{Bytes, bounded, typed};

#[test]
fn the_model() {
    typed! {
        Board::new => fn(usize, &[Option<Colour>]) -> Result<Board, BoardError>;
        Board::from_rows => fn(&[String]) -> Result<Board, BoardError>;
        [Board::rows, Board::columns, Board::bubbles] => [fn(&Board) -> usize; 3];
        Board::get => fn(&Board, Place) -> Option<Colour>;
        Board::group => fn(&Board, Place) -> Group;
        Board::with_labels => fn(Board, Labels) -> Board;
        Board::labels => fn(&Board) -> Option<&Labels>;
        Board::name_of => fn(&Board, Colour) -> &str;
        Labels::new => fn(&[Option<String>]) -> Result<Labels, LabelError>;
        Group::size => fn(&Group) -> usize;
        Group::contains => fn(&Group, Place) -> bool;
        |group| group.places().collect() => fn(&Group) -> Vec<Place>;
        [Place::new, |row, column| Place { row, column }] => [fn(usize, usize) -> Place; 2];
        Rules::of_game => fn(&str) -> Result<Rules, RuleError>;
        Rules::GAMES => &[(&str, Rules)];
        |it| (it.order, it.smallest_group, it.slide, it.scoring, it.goal) => fn(Rules) -> (Order, NonZero<u16>, Slide, Scoring, Goal);
        |it| (it.points, it.bonus, it.penalty) => fn(Scoring) -> (Polynomial, Bonus, Penalty);
        [Scoring::BREAKER, Scoring::TATHAM, Scoring::CLEAR] => [Scoring; 3];
        Scoring::name => fn(&Scoring) -> Option<&'static str>;
        Scoring::formulas => fn(&Scoring) -> String;
        Polynomial::at => fn(&Polynomial, u32) -> i64;
        [Bonus::Clearing(0), Bonus::PopStar] => [Bonus; 2];
        [Penalty::InAll(Polynomial::default()), Penalty::SameGame, Penalty::Schadd] => [Penalty; 3];
        [Slide::Right, Slide::Left, Slide::None] => [Slide; 3];
        [Goal::Score, Goal::MustClear, Goal::FewestMoves] => [Goal; 3];
        [Outcome::Points(0), Outcome::Moves(0), Outcome::Uncleared] => [Outcome; 3];
        Game::new => fn(Board, Rules) -> Result<Game, GameError>;
        Game::board => fn(&Game) -> &Board;
        Game::rules => fn(&Game) -> &Rules;
        Game::points => fn(&Game) -> i32;
        Game::moves_made => fn(&Game) -> u32;
        Game::legal_moves => fn(&Game) -> Vec<Move>;
        Game::play => fn(&mut Game, Place) -> Result<Move, IllegalMove>;
        Game::motion => fn(&Game, Place) -> Result<Motion, IllegalMove>;
        Game::final_score => fn(&Game) -> Option<i32>;
        Game::outcome => fn(&Game) -> Option<Outcome>;
        |it| (it.broken, it.moved) => fn(Motion) -> (Group, Vec<(Place, Place)>);
        |it| (it.place(), it.row, it.column, it.colour, it.size, it.points) => fn(Move) -> (Place, u8, u8, Colour, u16, i32);
    }
    bounded! {
        [Copy + Debug + Eq + Hash + Display + FromStr<Err = RuleError>] Order, Slide, Goal, Scoring, Polynomial, Bonus, Penalty;
        [Copy + Debug + Ord + Hash + Display] Colour, Outcome, Rated<Outcome>;
        [Copy + Debug + Eq + Hash] Rules, Move, Place;
        [Clone + Debug + Eq + Hash] Board, Game;
        [Clone + Eq + Error] BoardError, GameError, IllegalMove, LabelError;
    }
    assert_eq!(Colour::ALL.iter().map(|colour| colour.letter()).collect::<String>(), "RGBYPCILSO");
}

#[test]
fn text_and_the_solver() {
    typed! {
        [Reader::new, Reader::strict, Reader::grid, Reader::grids] => [fn(Bytes, Rules) -> Reader<Bytes>; 4];
        [Reader::with_tatham_colours, Reader::keeping_smallest_group] => [fn(Reader<Bytes>) -> Reader<Bytes>; 2];
        Reader::with_labels => fn(Reader<Bytes>, Labels) -> Reader<Bytes>;
        Reader::with_empty_mark => fn(Reader<Bytes>, &str) -> Reader<Bytes>;
        Reader::take_notices => fn(&mut Reader<Bytes>) -> Vec<Notice>;
        Reader::check_rest => fn(&mut Reader<Bytes>) -> Result<(), ReadError>;
        Writer::new => fn(Vec<u8>, Rules) -> Writer<Vec<u8>>;
        Writer::write => fn(&mut Writer<Vec<u8>>, &Game) -> io::Result<()>;
        is_game_id => fn(&str) -> bool;
        describe => fn(&Game, &[Move]) -> Vec<String>;
        Move::describe => fn(&Move, &Game) -> String;
        Hint::describe => fn(&Hint<Game>, &Game) -> String;
        Solver::new => fn() -> io::Result<Solver>;
        Method::Eliminate => Method;
        Solver::with_memory => fn(usize) -> io::Result<Solver>;
        Solver::with_time_limit => fn(Solver, Duration) -> Solver;
        Solver::add_known_play => fn(&mut Solver, &Game, &[Move]) -> Result<(), IllegalMove>;
        Solver::forget_known_plays => fn(&mut Solver);
        Solver::solve => fn(&mut Solver, &Game) -> Solution;
        Solver::solve_with_hints => fn(&mut Solver, &Game) -> (Solution, Vec<Hint<Game>>);
        |solver, games| solver.solve_each(games).collect() => fn(&mut Solver, &[Game]) -> Vec<Solution>;
        Solver::solve_all => fn(&mut Solver, &[Game], fn(Solution) -> ControlFlow<()>);
        Solver::solve_all_with_hints => fn(&mut Solver, &[Game], fn(Solution, Vec<Hint<Game>>) -> ControlFlow<()>);
        |it| (it.outcome, it.moves, it.stats) => fn(Solution) -> (Rated<Outcome>, Vec<Move>, Stats);
        Solution::shows_clearable => fn(&Solution, &Game) -> Option<bool>;
        Monitor::best_play => fn(&Monitor) -> Option<(Outcome, Vec<Move>)>;
    }
    let cause = |text: &'static [u8]| match Reader::new(text, Rules::default()).next() {
        Some(Err(ReadError::Input(error))) => InputError::clone(&error).cause,
        other => panic!("{other:?}"),
    };
    assert_eq!(cause(b"x y"), Cause::Layout);
    assert_eq!(cause(b"1 1\n\xff\n"), Cause::Encoding);
    assert_eq!(cause(b"99 1\n"), Cause::Size);
    assert_eq!(cause(b"1 1\n7\n"), Cause::Symbol);
    assert_eq!(cause(b"2 2 0 0"), Cause::Count);
    assert_eq!(cause(b"2 2\n0 0\n0\n"), Cause::RowLength { row: 2 });
    assert_eq!(cause(b"1 2\n0,,0\n"), Cause::EmptyCell);
    assert_eq!(cause(b"2 1\n0\n.\n"), Cause::Unplayable);
}

#[test]
fn the_session() {
    use rtetris::{OwnedSolver, Round, TableError};
    typed! {
        Session::new => fn(Game) -> Session<Game>;
        [Session::start, Session::game] => [fn(&Session<Game>) -> &Game; 2];
        Session::moves => fn(&Session<Game>) -> &[Move];
        Session::turn => fn(&Session<Game>) -> Turn;
        Session::choices => fn(&Session<Game>) -> &[Choice<Game>];
        Session::best => fn(&Session<Game>) -> Option<&Hint<Game>>;
        Session::learn => fn(&mut Session<Game>, Turn, Vec<Hint<Game>>);
        Session::play => fn(&mut Session<Game>, Move) -> Result<(), NotLegal>;
        [Session::undo, Session::redo] => [fn(&mut Session<Game>) -> bool; 2];
        |it| (it.outcome(), it.first, it.hint) => fn(Choice<Game>) -> (Option<Rated<Outcome>>, Move, Option<Hint<Game>>);
        |it| (it.plan(), it.first, it.outcome, it.rest) => fn(Hint<Game>) -> (Vec<Move>, Move, Rated<Outcome>, Vec<Move>);
        Round::new => fn(rtetris::Hand, rtetris::Profile) -> Round;
        Round::outcome => fn(&Round) -> Option<rtetris::Outcome>;
        |it| (it.hand(), it.pieces_left(), it.lines(), it.game()) => fn(&Round) -> (&rtetris::Hand, &[rtetris::Piece], u32, &rtetris::Game);
        rtetris::Solver::plans => fn(&mut rtetris::Solver<'static>, &Round) -> Result<Vec<Hint<Round>>, TableError>;
        rtetris::Game::motion => fn(&rtetris::Game, rtetris::Piece, u8, usize) -> Result<rtetris::Motion, rtetris::IllegalMove>;
        |it| (it.landed, it.vanished, it.after) => fn(rtetris::Motion) -> ([(usize, usize); 4], Vec<usize>, rtetris::Profile);
        rtetris::Move::placement => fn(&rtetris::Move) -> String;
        OwnedSolver::new => fn(rtetris::Table) -> OwnedSolver;
        OwnedSolver::table => fn(&OwnedSolver) -> &rtetris::Table;
    }
    bounded! {
        [Clone + Debug] Session<Game>, Session<Round>;
        [Debug + 'static] OwnedSolver;
    }
    assert!(Rated::Proven(1) > Rated::BestFound(1) && Rated::BestFound(2) > Rated::Proven(1));
}

#[cfg(feature = "deal")]
#[test]
fn dealing_several_kinds() {
    use rtetris::{DealError, Hand, Kind, Table, deal_kinds};
    typed! {
        |table, kinds, seed, lengths| deal_kinds(table, kinds, seed, lengths)?.next().transpose()
            => fn(&Table, &[Kind], u64, std::ops::RangeInclusive<usize>) -> Result<Option<(Kind, Hand)>, DealError>;
    }
    assert_eq!(deal_kinds(&Table::contest(), &[], 1, 1..=5).unwrap().count(), 0);
}

#[cfg(feature = "record")]
#[test]
fn verdicts() {
    use dropsolve::record::{BadField, Checked, Fault, MoveFault, Played, Reader, Record, Verdict};
    typed! {
        Record::of_game => fn(u64, &Game, &[Move]) -> Record;
        Record::of_solved_game => fn(u64, &Game, &Solution) -> Record;
        Record::with_game_hints => fn(Record, &[Hint<Game>]) -> Record;
        Record::check => fn(&Record) -> Result<Checked, BadField>;
        |it| (it.played, it.verdict, it.has_claim) => fn(Checked) -> (Played, Result<Verdict, Fault>, bool);
    }
    let record = |fields: &str| {
        let text = format!(r#"{{"game":"bubble","board":["001"],{fields}}}"#);
        Reader::new(text.as_bytes()).next().unwrap().unwrap()
    };
    let verdict = |fields: &str| record(fields).check().unwrap().verdict;
    let pair = r#""moves":[{"row":1,"column":1}]"#;
    assert_eq!(verdict(r#""score":2,"moves":[]"#), Err(Fault::MissingMove { number: 1 }));
    assert!(matches!(
        verdict(&format!(r#""smallest_group":3,{pair}"#)),
        Err(Fault::Break {
            number: 1,
            fault: MoveFault::IllegalBreak(IllegalMove::SmallGroup { .. }),
            ..
        })
    ));
    let must_clear = format!(r#""goal":"must-clear",{pair}"#);
    assert_eq!(verdict(&must_clear), Ok(Verdict::Finished(Outcome::Uncleared)));
    let claimed = verdict(&format!(r#""score":2,{must_clear}"#));
    assert!(matches!(claimed, Err(Fault::Claim(mismatch)) if mismatch.field == "cleared"));
    assert_eq!(record(&must_clear).replay().unwrap_err().field(), "version");
}

#[test]
fn what_a_front_end_with_one_thread_needs() {
    use dropsolve::{
        bubble::solver::Monitor,
        session::{Rated, Session, Turn},
    };
    typed! {
        Monitor::watch => fn(&Monitor, std::time::Duration, fn(&Monitor));
        Session::outlook => fn(&Session<Game>) -> Option<Rated<Outcome>>;
        Session::can_redo => fn(&Session<Game>) -> bool;
        Session::learn_best => fn(&mut Session<Game>, Turn, Hint<Game>);
    }
    #[cfg(feature = "record")]
    assert_eq!(
        [&b" \n"[..], b"\xff\xfe{\0", b"1"].map(dropsolve::record::is_record),
        [None, Some(true), Some(false)]
    );
    #[cfg(feature = "deal")]
    {
        let table = rtetris::Table::contest();
        let mut solver = rtetris::Solver::new(&table);
        let hand = rtetris::deal_winnable(1, 40, &mut solver).unwrap();
        assert!(solver.outcome(&hand).unwrap().lines().is_some());
    }
}
