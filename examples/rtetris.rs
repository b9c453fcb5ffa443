//! Solves a hand, and plays the solution by the plain rules: `cargo run --example rtetris JOSLIIL`

use std::{env, error::Error};

use dropsolve::rtetris::{Game, Hand, Profile, Solver, Table};

fn main() -> Result<(), Box<dyn Error>> {
    let hand: Hand = env::args().nth(1).as_deref().unwrap_or("JOSLIIL").parse()?;
    let table = Table::contest();
    let solution = Solver::new(&table).solution(&hand)?;
    println!("{}", solution.outcome);

    let mut game = Game::new(Profile::empty(table.pit()));
    for best in solution.moves {
        let choices = game.legal_moves(best.piece).len();
        game.play_move(best)?;
        println!("{best} (one of {choices}), leaving {}", game.profile());
    }
    Ok(())
}
