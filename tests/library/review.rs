//! Reviews, against the best results that trying every play gives.

use std::time::Duration;

use dropsolve::{
    bubble::{
        game::{Colour, Game, Rules, deal},
        solver::Solver,
    },
    rtetris::{self, Hand, Piece, Pit, Profile, Round, Table},
    session::{Loss, Puzzle, Rated, Review},
};
use oorandom::Rand32;

fn best_by_brute_force<P: Puzzle>(game: &P) -> P::Outcome {
    let after = game.legal_moves().into_iter().map(|next| game.after(next).unwrap());
    after.map(|next| best_by_brute_force(&next)).max().or(game.outcome()).unwrap()
}

/// One in four is left unfinished.
fn random_play<P: Puzzle>(start: &P, random: &mut Rand32) -> Vec<P::Move> {
    let mut game = start.clone();
    let mut moves = Vec::new();
    while let legal = game.legal_moves()
        && !legal.is_empty()
    {
        let next = legal[random.rand_range(0..legal.len() as u32) as usize];
        game = game.after(next).unwrap();
        moves.push(next);
    }
    if random.rand_range(0..4) == 0 {
        moves.truncate(moves.len() / 2);
    }
    moves
}

/// Gives the number of mistakes.
fn assert_is_exact<P: Puzzle>(review: &Review<P>, moves: &[P::Move]) -> usize {
    let best = |game: &P| Rated::Proven(best_by_brute_force(game));
    let mut game = review.start().clone();
    assert_eq!(review.best(), best(&game));
    let mut mistakes = review.mistakes();
    for (&next, loss) in moves.iter().zip(review.losses()) {
        let after = game.after(next).unwrap();
        assert_eq!(loss, Loss::between::<P>(best(&game), best(&after)), "{game:?}");
        if loss.value() != Loss::Amount(0) {
            let better = mistakes.next().unwrap().better;
            assert_eq!(best(&game.after(better).unwrap()), best(&game));
        }
        game = after;
    }
    assert!(mistakes.next().is_none() && review.is_proven());
    review.mistakes().count()
}

#[test]
fn the_losses_of_small_boards_are_exact_in_every_game() {
    let mut random = Rand32::new(1);
    let mut solver = Solver::with_memory(16 << 20).unwrap();
    for &(name, rules) in Rules::GAMES {
        // The games with more moves to choose from get smaller boards.
        let side = match name {
            "former" => 3,
            "contest" => 6,
            _ => 4,
        };
        let boards = deal(1, side..=side, side..=side, Colour::Green..=Colour::Blue).unwrap();
        let mistakes = boards.take(30).map(|board| {
            let game = Game::new(board, rules).unwrap();
            let moves = random_play(&game, &mut random);
            assert_is_exact(&solver.review(&game, &moves).unwrap(), &moves)
        });
        assert!(mistakes.sum::<usize>() > 0, "{name}");
    }
}

#[test]
fn the_losses_of_short_hands_are_exact() {
    let mut random = Rand32::new(1);
    let table = Table::contest();
    let mut solver = rtetris::Solver::new(&table);
    let mistakes = (0..60).map(|_| {
        let pieces = (0..5).map(|_| Piece::ALL[random.rand_range(0..7) as usize]).collect();
        let round = Round::new(Hand::new(pieces).unwrap(), Profile::empty(Pit::CONTEST));
        let moves = random_play(&round, &mut random);
        assert_is_exact(&solver.review(&round, &moves).unwrap(), &moves)
    });
    assert!(mistakes.sum::<usize>() > 20);
}

#[test]
fn with_no_proof_each_gain_has_its_move_and_they_add_up() {
    let board = deal(1, 15..=15, 15..=15, Colour::Purple..=Colour::Purple).unwrap().next().unwrap();
    let game = Game::new(board, Rules::of_game("samegame").unwrap()).unwrap();
    let moves = random_play(&game, &mut Rand32::new(2));
    let mut solver = Solver::new().unwrap().with_time_limit(Duration::from_secs(1));
    let review = solver.review(&game, &moves).unwrap();
    let gains: u32 = review.mistakes().map(|it| it.loss.value().amount().unwrap()).sum();
    assert_eq!(review.shortfall(), Rated::BestFound(Loss::Amount(gains)));
    assert!(gains > 0 && review.mistakes().all(|it| it.better != it.made));
}
