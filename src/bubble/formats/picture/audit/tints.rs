//! What a highlight, a shadow or a coloured glass can make of a colour.

use super::super::rgb::{Rgb, hue_distance};

/// Colours that differ by less are the same.
const NOISE: f32 = 12.0;
/// With less chroma, a colour has no hue.
const GREY: f32 = 17.0;
/// Light changes a colour's hue by fewer degrees.
const SAME_HUE: f32 = 12.0;
/// A glass that is more opaque than this is a panel.
const MOST_OPAQUE: f32 = 0.6;

/// Whether `own` could be `base` in more light, or in less.
pub fn is_shade(own: Rgb, base: Rgb) -> bool {
    let change = (own - base).0;
    let is_lighter = change.iter().all(|&part| part > -NOISE);
    let is_darker = change.iter().all(|&part| part < NOISE);
    let is_same_hue = match [own, base].map(|colour| colour.chroma() < GREY) {
        [true, true] => true,
        [false, false] => hue_distance(own.hue(), base.hue()) < SAME_HUE,
        // Enough of either leaves no hue.
        [true, false] => !(50.0..200.0).contains(&own.brightness()),
        [false, true] => false,
    };
    // A channel that can get no brighter changes the hue.
    let brightened =
        |tenths: u8| Rgb((base * (f32::from(tenths) / 10.0)).0.map(|it| it.min(255.0)));
    let is_brightened = (11..18).any(|tenths| brightened(tenths).distance(own) < NOISE);
    is_same_hue && (is_lighter || is_darker) || is_brightened
}

/// Whether `own` could be `base` under a glass of black, grey, white or a pure colour.
pub fn is_tint(own: Rgb, base: Rgb) -> bool {
    let levels = |code: u8| [code % 3, code / 3 % 3, code / 9];
    let glasses = (0..27).map(|code| Rgb(levels(code).map(|level| f32::from(level) * 127.5)));
    let gives_it = |glass: Rgb| {
        let opacity = own.distance(base) / glass.distance(base);
        opacity < MOST_OPAQUE && own.distance(base + (glass - base) * opacity) < NOISE
    };
    glasses.filter(|glass| [0.0, 255.0].contains(&glass.chroma())).any(gives_it)
}
