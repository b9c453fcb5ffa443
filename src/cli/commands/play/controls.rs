//! What the keys and the mouse do.

use ratatui::{
    crossterm::event::{
        Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
    },
    layout::Position,
};

use super::{
    puzzle::Puzzle,
    screen::{Screen, Target},
    session::Session,
};

const PLAY_BEST: KeyCode = KeyCode::Char('b');

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leave {
    Quit,
    Save,
}

/// Whether `event` asks for the best move before any is known.
pub fn needs_advice<P: Puzzle>(event: &Event, session: &Session<P>) -> bool {
    event.as_key_press_event().is_some_and(|key| key.code == PLAY_BEST)
        && session.turn().best().is_none()
}

pub fn apply<P: Puzzle>(event: &Event, session: &mut Session<P>, screen: &Screen) -> Option<Leave> {
    match *event {
        Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => {}
        Event::Key(KeyEvent {
            code: KeyCode::Char('c' | 'd'),
            modifiers: KeyModifiers::CONTROL,
            ..
        }) => return Some(Leave::Quit),
        Event::Key(key) => match key.code {
            KeyCode::Up => session.choose_towards((-1, 0)),
            KeyCode::Down => session.choose_towards((1, 0)),
            KeyCode::Left => session.choose_towards((0, -1)),
            KeyCode::Right => session.choose_towards((0, 1)),
            KeyCode::Tab => session.choose_by_rank(1),
            KeyCode::BackTab => session.choose_by_rank(-1),
            KeyCode::Enter | KeyCode::Char(' ') => session.play(),
            PLAY_BEST => session.play_best(),
            KeyCode::Char('u') | KeyCode::Backspace => session.undo(),
            KeyCode::Char('r') => session.redo(),
            KeyCode::Char('s') => return Some(Leave::Save),
            KeyCode::Char('q') | KeyCode::Esc => return Some(Leave::Quit),
            _ => {}
        },
        Event::Mouse(mouse) => {
            match (mouse.kind, screen.target(Position::new(mouse.column, mouse.row))) {
                (MouseEventKind::ScrollDown, _) => session.choose_by_rank(1),
                (MouseEventKind::ScrollUp, _) => session.choose_by_rank(-1),
                (MouseEventKind::Down(MouseButton::Left), Some(target)) => match target {
                    Target::Place(place) => session.point_at(place),
                    Target::Choice(index) if session.turn().chosen_index() == Some(index) => {
                        session.play()
                    }
                    Target::Choice(index) => session.choose(index),
                },
                _ => {}
            }
        }
        _ => {}
    }
    None
}
