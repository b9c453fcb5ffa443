//! Solves dealt boards, and draws each best play: `cargo run --example bubble`

use std::{error::Error, io, time::Duration};

use dropsolve::{
    bubble::{self, Colour, Rules, Solver},
    draw::{Filmstrip, Screen},
    record::Record,
};

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::default();
    let mut solver = Solver::new(rules)?.with_time_limit(Duration::from_secs(1));
    for (board, case) in bubble::deal(7, 4..=4, 5..=5, Colour::Blue..=Colour::Blue)?.zip(1..=2) {
        let solution = solver.solve(&board);
        println!("Case {case}: {}", solution.score);
        println!(
            "{}",
            Filmstrip::of_board(&board, rules, &solution.moves, solution.score)
                .to_text(Screen::new(80))
        );
        Record::of_board(case, &board, rules, &solution).write_line(io::stdout())?;
    }
    Ok(())
}
