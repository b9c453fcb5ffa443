//! The player on ratatui's test back end.

use std::time::Duration;

use dropsolve::{
    bubble::{self, Colour, Order, Rules, Scoring},
    rtetris::{Pit, Profile, Table},
};
use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind},
    style::Color,
};

use super::{puzzle::Rating, *};

/// A session whose advice comes at once.
struct Player<P: Puzzle, S> {
    session: Session<P>,
    search: S,
    screen: Screen,
    terminal: Terminal<TestBackend>,
}

impl<P: Puzzle, S: Search<P>> Player<P, S> {
    fn new(game: P, search: S) -> Self {
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        Self {
            session: Session::new(game),
            search,
            screen: Screen::new("Test".to_owned(), false),
            terminal,
        }
    }

    fn think(&mut self, time: Duration) {
        let turn = self.session.turn();
        self.session.learn(turn.id, self.search.rate(&turn.game, time).unwrap());
    }

    fn look(&mut self) -> String {
        self.terminal.draw(|frame| self.screen.draw(frame, &self.session)).unwrap();
        self.terminal.backend().to_string()
    }

    fn press(&mut self, keys: &[KeyCode]) -> String {
        keys.iter().for_each(|&key| {
            assert_eq!(
                controls::apply(&Event::Key(key.into()), &mut self.session, &self.screen),
                None
            )
        });
        self.look()
    }

    fn click(&mut self, column: u16, row: u16) -> String {
        let click = MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column,
            row,
            modifiers: KeyModifiers::NONE,
        };
        controls::apply(&Event::Mouse(click), &mut self.session, &self.screen);
        self.look()
    }
}

fn free_play(board: Board, scoring: Scoring) -> Player<Bubbles, Solver> {
    let rules = Rules::new(Order::FREE, scoring);
    Player::new(Bubbles::new(board, rules), Solver::new(rules).unwrap())
}

const AMPLE: Duration = Duration::from_secs(100);

#[test]
fn a_board_shows_the_best_move_and_each_cost_without_colour() {
    let mut player = free_play("RGR RGR".parse().unwrap(), Scoring::Breaker);
    assert!(player.look().contains("not rated yet"));
    player.think(AMPLE);
    insta::assert_snapshot!(player.press(&[KeyCode::Left]));
    assert!(
        player.terminal.backend().buffer().content().iter().all(|cell| cell.fg == Color::Reset)
    );
}

#[test]
fn the_mouse_plays_and_keys_undo_and_redo() {
    let mut player = free_play("RGR RGR".parse().unwrap(), Scoring::Breaker);
    player.look();
    assert!(player.click(7, 4).contains("Chosen: green x2"));
    assert!(player.click(7, 3).contains("Score 2"));
    assert!(player.press(&[KeyCode::Enter]).contains("total of 14"));
    assert!(player.press(&[KeyCode::Char('u'); 3]).contains("Score 0"));
    assert!(player.press(&[KeyCode::Right, KeyCode::Char('r')]).contains("Score 2"));
    let verdict = player.session.record(1).replay().unwrap().verdict;
    assert_eq!(verdict.unwrap(), "is unfinished, with 2 points so far");
    assert!(player.press(&[KeyCode::Enter]).contains("total of 14"));
}

#[test]
fn following_the_best_never_does_worse_than_promised_on_the_widest_board() {
    let board =
        bubble::deal(1, 16..=16, 32..=32, Colour::Blue..=Colour::Blue).unwrap().next().unwrap();
    let mut player = free_play(board, Scoring::SameGame);
    player.think(Duration::from_millis(200));
    let best = player.session.turn().best().unwrap().clone();
    assert!(player.look().contains("16 | ") && player.look().contains("(not proven)"));
    player.session.learn(0, vec![Rating { total: Some(0), rest: Vec::new(), ..best }]);
    player.press(&[KeyCode::Char('b')]);
    player.think(Duration::ZERO);
    player.press(&[KeyCode::Char('b'); 256]);
    let verdict = player.session.record(1).replay().unwrap().verdict.unwrap();
    assert!(verdict.strip_prefix("scores ").unwrap().parse().ok() >= best.total);
}

#[test]
fn a_hand_is_played_to_its_best_result() {
    let mut player = Player::new(
        Drops::new("JOSLI".parse().unwrap(), Profile::empty(Pit::CONTEST)),
        Table::contest(),
    );
    player.think(AMPLE);
    insta::assert_snapshot!(player.press(&[KeyCode::BackTab]));
    for _ in 0..5 {
        player.think(AMPLE);
        player.press(&[KeyCode::Char('b')]);
    }
    assert!(player.look().contains("Won. Lines removed: 3"));
}

#[test]
fn a_screen_of_any_size_can_be_drawn() {
    let mut player = free_play("RGR RGR".parse().unwrap(), Scoring::Breaker);
    for (width, height) in (1..60).flat_map(|width| (0..12).map(move |height| (width, height))) {
        player.terminal.backend_mut().resize(width, height);
        assert_eq!(player.look().contains("1 | r"), width >= 12 && height >= 9);
    }
}

#[test]
fn the_advisor_answers_the_latest_question() {
    let (rules, large) = (
        Rules::new(Order::FREE, Scoring::Breaker),
        bubble::deal(1, 15..=15, 15..=15, Colour::Purple..=Colour::Purple).unwrap().next().unwrap(),
    );
    let advisor = Advisor::start(Solver::new(rules).unwrap()).unwrap();
    advisor.ask(1, Bubbles::new(large, rules));
    advisor.ask(2, Bubbles::new("RGR RGR".parse().unwrap(), rules));
    let mut advice = std::iter::repeat_with(|| advisor.advice().unwrap()).flatten();
    let last = advice.find(|advice| advice.is_last).unwrap();
    assert_eq!((last.turn, last.ratings[0].total), (2, Some(14)));
}
