//! The rules that a user gives beside a record.

use std::fmt::Display;

use super::verdict::BadRecord;
use crate::{
    bubble::game::{Rules, Scoring, Slide, Variant},
    rtetris::{Pit, Profile},
};

/// The rules that a user gives beside a record. They supply those that it does not name, and must
/// agree with those that it does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asked {
    /// For a board.
    pub variant: Variant,
    /// For a hand.
    pub pit: Option<Pit>,
    /// For a hand.
    pub start: Option<Profile>,
}

/// The record's `own` value for `rule`, or else the one that was `asked` for. They must not differ.
pub fn agreed<T: Copy + PartialEq + Display>(
    rule: &'static str,
    own: Option<T>,
    asked: Option<T>,
) -> Result<Option<T>, BadRecord> {
    match own.zip(asked) {
        Some((own, asked)) if own != asked => {
            Err(BadRecord::Contradiction { rule, own: own.to_string(), asked: asked.to_string() })
        }
        _ => Ok(own.or(asked)),
    }
}

/// The rules of a board whose record names its `own`, with the rest as they were `asked` for.
pub fn agreed_rules(own: &Variant, asked: &Variant) -> Result<Rules, BadRecord> {
    let supplied = if own.order.is_some() { asked.rules() } else { asked.implied_rules()? };
    let rules = own.change(supplied);
    let mut of_game = asked.game.map_or(rules, |game| game.rules);
    // A game ID overrides a named game in these two, so the record of its board may as well.
    if rules.slide != Slide::None && of_game.slide != Slide::None {
        of_game.slide = rules.slide;
    }
    if asked.is_tatham() && rules.scoring.points == Scoring::TATHAM1.points {
        of_game.scoring.points = rules.scoring.points;
    }
    let Rules { order, smallest_group, slide, scoring, goal } = asked.change(of_game);
    agreed("order", Some(rules.order), Some(order))?;
    agreed("smallest group", Some(rules.smallest_group), Some(smallest_group))?;
    agreed("slide", Some(rules.slide), Some(slide))?;
    agreed("scoring", Some(rules.scoring), Some(scoring))?;
    agreed("goal", Some(rules.goal), Some(goal))?;
    Ok(rules)
}
