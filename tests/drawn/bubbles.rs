//! The ways in which games draw a bubble.

use super::{BLACK, Paint, WHITE, mix};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    ShinyBalls,
    StripedBalls,
    /// Another for each colour.
    Shapes,
    ShadedTiles,
    /// A disc on a pale square.
    Buttons,
    /// One flat tile for each group, with a line round it.
    OutlinedGroups,
    FlatGroups,
}

/// A point in a cell, with its middle at 0 and its sides at ±1.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Style {
    pub const ALL: [Self; 7] = [
        Self::ShinyBalls,
        Self::StripedBalls,
        Self::Shapes,
        Self::ShadedTiles,
        Self::Buttons,
        Self::OutlinedGroups,
        Self::FlatGroups,
    ];

    /// What a bubble shows at `point`, if it covers that. `is_joined` says whether it has its own
    /// colour on the nearest side across, and on the nearest side down.
    pub fn paint(
        self,
        colour: usize,
        own: Paint,
        point: Point,
        is_joined: [bool; 2],
    ) -> Option<Paint> {
        let Point { x, y } = point;
        let round = (x * x + y * y).sqrt();
        let square = x.abs().max(y.abs());
        match self {
            Self::ShinyBalls => (round < 0.92).then(|| {
                let from_light = ((x + 0.35).powi(2) + (y + 0.35).powi(2)).sqrt();
                mix(mix(own, BLACK, 0.3 * from_light), WHITE, (0.7 - 2.0 * from_light).max(0.0))
            }),
            Self::StripedBalls => {
                let is_stripe = (x + y + 3.0) % 0.9 < 0.3;
                (round < 0.82).then_some(if is_stripe { WHITE } else { own })
            }
            Self::Shapes => {
                let is_inside = match colour % 4 {
                    0 => round < 0.84,
                    1 => square < 0.78,
                    2 => x.abs() + y.abs() < 1.0 && square < 0.9,
                    _ => y.abs() < 0.8 && (x - 0.3 * y).abs() < 0.62,
                };
                is_inside.then_some(own)
            }
            Self::ShadedTiles => {
                let is_inside = square < 0.93 && round < 1.22;
                let emblem = if (round - 0.5).abs() < 0.06 { 0.25 } else { 0.0 };
                is_inside.then(|| mix(own, BLACK, 0.12 + 0.12 * y + emblem))
            }
            Self::Buttons if round < 0.6 => Some(own),
            Self::Buttons => (square < 0.88).then(|| mix(own, WHITE, 0.6)),
            Self::OutlinedGroups => {
                let is_line = x.abs() > 0.93 && !is_joined[0] || y.abs() > 0.93 && !is_joined[1];
                (!is_line).then_some(own)
            }
            Self::FlatGroups => Some(own),
        }
    }
}
