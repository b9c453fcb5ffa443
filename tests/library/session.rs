//! What a session keeps of the plans that it is given.

use dropsolve::{
    bubble::{
        game::{Game, Outcome, Rules},
        solver::Solver,
    },
    session::{Hint, Loss, Rated, Session},
};

fn start() -> (Session<Game>, Vec<Hint<Game>>) {
    let game = Game::new("RGR RGR".parse().unwrap(), Rules::of_game("breaker").unwrap()).unwrap();
    let (_, hints) = Solver::new().unwrap().solve_with_hints(&game);
    (Session::new(game), hints)
}

fn best(session: &Session<Game>) -> Option<Rated<Outcome>> {
    session.best().map(|hint| hint.outcome)
}

#[test]
fn a_plan_is_replaced_only_by_a_better_one_and_goes_on_after_its_move() {
    let (mut session, hints) = start();
    let weak = Hint::of_plan(&[hints[0].first], Rated::BestFound(Outcome::Points(2)));
    session.learn(session.turn(), hints.clone());
    session.learn(session.turn(), weak);
    assert!(session.is_all_proven());
    session.play(hints[0].first).unwrap();
    assert_eq!(best(&session), Some(Rated::Proven(Outcome::Points(14))));
    assert!(session.play(hints[1].first).is_err());
}

#[test]
fn what_is_learned_later_counts_after_an_undo_and_the_other_way_round() {
    let (mut session, hints) = start();
    let first_turn = session.turn();
    session.play(hints[0].first).unwrap();
    session.learn(session.turn(), Hint::of_plan(&hints[0].rest, hints[0].outcome));
    assert!(session.undo() && !session.undo());
    assert_eq!(session.best().unwrap().plan(), hints[0].plan());

    session.play(hints[1].first).unwrap();
    session.learn(first_turn, hints.clone());
    assert_eq!(best(&session), None);
    assert!(session.undo() && session.redo() && !session.redo());
    assert_eq!(session.moves(), [hints[1].first]);
    assert_eq!(best(&session), Some(hints[1].outcome));
}

#[test]
fn the_outlook_is_proven_only_where_no_other_move_can_do_better() {
    let (mut session, hints) = start();
    let best = hints[0].outcome.value();
    session.learn(session.turn(), [hints[0].clone()]);
    assert_eq!(session.outlook(), Some(Rated::BestFound(best)), "other moves are unrated");
    session.learn_best(session.turn(), hints[0].clone());
    assert_eq!(session.outlook(), Some(Rated::Proven(best)));
    session.play(hints[0].first).unwrap();
    assert_eq!(session.outlook(), Some(Rated::Proven(best)));

    assert!(!session.can_redo() && session.undo() && session.can_redo());
    let worst = hints.last().unwrap();
    session.play(worst.first).unwrap();
    let guess = Rated::BestFound(worst.outcome.value());
    session.learn_best(session.turn(), Hint::of_plan(&worst.rest, guess).unwrap());
    assert_eq!(session.outlook(), Some(guess));
}

#[test]
fn a_held_plan_stays_until_a_better_one_is_taken_up() {
    let (mut session, hints) = start();
    let poor = hints[2].plan();
    session.hold(&poor).unwrap();
    session.learn(session.turn(), hints.clone());
    assert_eq!(session.held().unwrap().plan(), poor);
    assert_eq!(session.offer().unwrap().plan(), hints[0].plan());

    session.play(poor[0]).unwrap();
    assert_eq!(session.held().unwrap().plan(), poor[1..]);
    assert_eq!(session.best_play(), Some(hints[0].plan()));
    assert_eq!(session.latest_loss(), Some(Rated::Proven(Loss::Amount(8))));
    session.undo();
    session.hold_best();
    assert!(session.offer().is_none());

    session.redo();
    session.undo();
    assert_eq!(
        session.held().unwrap().plan(),
        hints[0].plan(),
        "a mistake's plan is not taken back"
    );
    assert!(session.hold(&poor[..1]).is_err(), "a plan must finish the game");
}
