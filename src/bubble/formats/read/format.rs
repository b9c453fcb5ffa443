//! How a file of boards is to be read.

use std::num::NonZero;

use super::alphabet::{Alphabet, Symbols};
use crate::bubble::game::{Labels, NamedGame, Order, Rules, Variant, VariantError};

/// How a file of boards is to be read. The default is the contest's format and rules.
#[derive(Clone, Debug, Default)]
pub struct Format {
    /// The rules, as far as the user has given them.
    pub variant: Variant,
    /// What marks out a board.
    pub layout: Layout,
    /// The only symbols to take for colours. With none, a board in free order may have any ten.
    pub labels: Option<Labels>,
    /// A mark for an empty cell, beside `.`, `-` and `-1`.
    pub empty_mark: Option<String>,
    /// Whether the boards are only to be written out again, and so need no game to be named.
    pub is_unplayed: bool,
}

/// What marks out a board in a file. Game IDs and `.bgf` files are read under all but the strict one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Each board has a header of its rows and columns.
    #[default]
    Headers,
    /// The contest's exact layout and limits.
    Strict,
    /// There is one board, with no header.
    Grid,
    /// Boards have no header, and blank lines between them.
    Grids,
}

impl Format {
    /// The format of boards in this `layout`, under some [`Rules`] or a [`Variant`].
    pub fn new(variant: impl Into<Variant>, layout: Layout) -> Self {
        Self { variant: variant.into(), layout, ..Self::default() }
    }

    /// The rules for a grid, a `.bgf` file or a screenshot.
    pub fn named_rules(&self) -> Result<Rules, VariantError> {
        if self.is_unplayed { Ok(self.variant.rules()) } else { self.variant.named_rules() }
    }

    /// The rules for a board with a header.
    pub(super) fn implied_rules(&self) -> Result<Rules, VariantError> {
        if self.is_unplayed { Ok(self.variant.rules()) } else { self.variant.implied_rules() }
    }

    /// A game ID is of Tatham's game, unless another game or another scoring is named.
    pub(super) fn variant_of_game_id(&self) -> Variant {
        let mut variant = self.variant;
        if variant.game.is_none() && variant.scoring.is_none() {
            variant.game = Some(NamedGame::TATHAM);
        }
        variant
    }

    /// The smallest group that holds whatever a `.bgf` file says. A game that has the usual one
    /// leaves it to the file.
    pub(super) fn firm_smallest_group(&self) -> Option<NonZero<u16>> {
        let of_game = self.variant.rules().smallest_group;
        let is_usual = of_game == Rules::default().smallest_group;
        self.variant.smallest_group.or((!is_usual).then_some(of_game))
    }

    pub(super) fn alphabet(&self) -> Alphabet {
        if self.layout == Layout::Strict {
            return Alphabet::default();
        }
        let rules = self.variant.rules();
        let symbols = match &self.labels {
            Some(labels) => Symbols::Given(labels.clone()),
            None if rules.order == Order::FREE => Symbols::Any,
            None => Symbols::Standard,
        };
        Alphabet { symbols, empty: self.empty_mark.clone(), is_tatham: self.variant.is_tatham() }
    }
}
