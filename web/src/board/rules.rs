//! Rules as the page's form and its address have them: a game, and changes to it.

use std::fmt::Display;

use dropsolve::bubble::game::{Rules, Variant};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::problem::{Problem, answer, optional};

/// A blank field keeps the game's own rule. A blank game has not been chosen yet.
#[derive(Clone, Default, Serialize, Deserialize, Tsify)]
pub struct RuleChoices {
    pub game: String,
    order: String,
    smallest: String,
    slide: String,
    goal: String,
    points: String,
    bonus: String,
    penalty: String,
}

impl RuleChoices {
    pub fn variant(&self) -> Result<Variant, Problem> {
        let out_of_range = |_| {
            Problem::new(format_args!("smallest group: expected a number from 1 to {}", u16::MAX))
        };
        // These rules take any board, so it can be read before its game is known.
        let game = if self.game.is_empty() { "former" } else { &self.game };
        Ok(Variant {
            game: Some(game.parse().map_err(Problem::of("game"))?),
            order: optional("colour order", &self.order)?,
            smallest_group: optional("", &self.smallest).map_err(out_of_range)?,
            slide: optional("columns slide", &self.slide)?,
            scoring: None,
            points: optional("points", &self.points)?,
            bonus: optional("bonus", &self.bonus)?,
            penalty: optional("penalty", &self.penalty)?,
            goal: optional("goal", &self.goal)?,
        })
    }

    /// `rules` as the first game that has them, or else as changes to the `preferred` one. That wins a tie.
    pub fn of(rules: Rules, preferred: &str) -> Self {
        let preferred =
            Rules::GAMES.iter().find(|(name, _)| *name == preferred).unwrap_or(&Rules::GAMES[0]);
        let exact = [preferred].into_iter().chain(Rules::GAMES).find(|(_, own)| *own == rules);
        let (game, usual) = exact.unwrap_or(preferred);
        Self {
            game: (*game).to_owned(),
            order: change(usual.order, rules.order),
            smallest: change(usual.smallest_group, rules.smallest_group),
            slide: change(usual.slide, rules.slide),
            goal: change(usual.goal, rules.goal),
            points: change(usual.scoring.points, rules.scoring.points),
            bonus: change(usual.scoring.bonus, rules.scoring.bonus),
            penalty: change(usual.scoring.penalty, rules.scoring.penalty),
        }
    }
}

fn change<T: PartialEq + Display>(usual: T, own: T) -> String {
    if own == usual { String::new() } else { own.to_string() }
}

/// The name of every game, with its rules written out in full.
#[wasm_bindgen]
pub fn games() -> Result<Vec<Ts<RuleChoices>>, Problem> {
    let in_full = |&(game, rules): &(&str, Rules)| RuleChoices {
        game: game.to_owned(),
        order: rules.order.to_string(),
        smallest: rules.smallest_group.to_string(),
        slide: rules.slide.to_string(),
        goal: rules.goal.to_string(),
        points: rules.scoring.points.to_string(),
        bonus: rules.scoring.bonus.to_string(),
        penalty: rules.scoring.penalty.to_string(),
    };
    Rules::GAMES.iter().map(in_full).map(answer).collect()
}
