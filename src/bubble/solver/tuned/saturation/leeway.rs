//! The forms that each column may take, when saturation is held near a known play.

use super::{
    column::{Bubbles, ColumnId, Columns, Heights},
    limit::Limit,
};

/// What one column of the starting board may become.
pub struct Leeway {
    /// Any form with no more bubbles than this.
    pub free_height: u32,
    /// And these.
    pub forms: Vec<Bubbles>,
}

/// The [`Leeway`] of each level, for looking up. By default every form is allowed.
#[derive(Default)]
pub struct Leeways {
    free_heights: Vec<u32>,
    /// For each column's index, a bit for each level that may take that form.
    levels: Vec<u32>,
}

impl Leeways {
    pub fn new(by_level: &[Leeway], columns: &Columns<'_>) -> Result<Self, Limit> {
        let mut levels = Vec::new();
        for (level, leeway) in by_level.iter().enumerate() {
            for &form in &leeway.forms {
                let index = columns.id(form)?.index();
                levels.resize(levels.len().max(index + 1), 0);
                levels[index] |= 1 << level;
            }
        }
        let free_heights = by_level.iter().map(|leeway| leeway.free_height).collect();
        Ok(Self { free_heights, levels })
    }

    /// Whether a move may break `broken` bubbles of `column`, at `level`. What it would leave is
    /// worked out only if that matters.
    #[inline(always)]
    pub fn allow(
        &self,
        level: u32,
        column: ColumnId,
        broken: Heights,
        columns: &Columns<'_>,
    ) -> Result<bool, Limit> {
        // A move breaks a bubble at least.
        if self.free_heights.get(level as usize).is_none_or(|&free| column.height() <= free + 1) {
            return Ok(true);
        }
        let left = columns.without(column, broken)?;
        let is_held = self.levels.get(left.index()).is_some_and(|levels| levels >> level & 1 == 1);
        Ok(is_held || left.height() <= self.free_heights[level as usize])
    }
}
