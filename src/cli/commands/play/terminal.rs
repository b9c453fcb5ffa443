//! Takes over the terminal for a session, and gives it back however that ends.

use std::{io, thread, time::Duration};

use ratatui::crossterm::{
    cursor::Show,
    event::{self, DisableMouseCapture, EnableMouseCapture},
    execute,
};

use super::{
    advisor::Advisor,
    controls::{self, Leave},
    puzzle::Puzzle,
    screen::Screen,
    session::Session,
};
use crate::cli::interrupt;

/// How long to wait for a key before looking for advice and signals.
const TICK: Duration = Duration::from_millis(40);

/// Restores the terminal when dropped, also by a panic.
struct Restorer;

impl Drop for Restorer {
    fn drop(&mut self) {
        // A terminal that has gone needs no restoring.
        let _ = execute!(io::stdout(), DisableMouseCapture, Show);
        let _ = ratatui::try_restore();
    }
}

pub fn run<P: Puzzle>(
    session: &mut Session<P>,
    advisor: &Advisor<P>,
    mut screen: Screen,
) -> io::Result<Leave> {
    let _restorer = Restorer;
    // Dropped, it would show the cursor again, and panic if it could not say that it had failed to.
    let mut terminal = std::mem::ManuallyDrop::new(ratatui::try_init()?);
    execute!(io::stdout(), EnableMouseCapture)?;
    let (mut asked, mut held) = (None, None);
    while interrupt::status().is_none() {
        let turn = session.turn();
        if asked.replace(turn.id) != Some(turn.id) {
            advisor.ask(turn.id, turn.game.clone());
            screen.is_searching = !turn.is_all_proven();
        }
        while let Some(advice) = advisor.advice().map_err(io::Error::other)? {
            screen.is_searching &= !(advice.is_last && asked == Some(advice.turn));
            session.learn(advice.turn, advice.ratings);
        }
        terminal.draw(|frame| screen.draw(frame, session))?;
        if held.is_none() && event::poll(TICK)? {
            held = Some(event::read()?);
        }
        // The first advice comes within moments, and the keys behind this one keep their order.
        if screen.is_searching
            && held.as_ref().is_some_and(|key| controls::needs_advice(key, session))
        {
            thread::sleep(TICK / 8);
        } else if let Some(event) = held.take()
            && let Some(leave) = controls::apply(&event, session, &screen)
        {
            return Ok(leave);
        }
    }
    Ok(Leave::Quit)
}
