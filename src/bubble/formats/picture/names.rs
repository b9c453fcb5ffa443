//! Everyday names for the colours of a picture, and which of a board's colours stands for each.

use super::rgb::{Rgb, hue_distance};
use crate::bubble::game::Colour;

/// With less chroma, a colour begins to pass for grey.
const CLEAR_CHROMA: f32 = 50.0;

struct Name {
    word: &'static str,
    /// In degrees. White, grey and black have none.
    hue: Option<f32>,
    /// The mean of its lightest and darkest channels, from 0 to 100.
    lightness: f32,
    /// How much nearer it must be than a plainer word.
    rarity: f32,
    colour: Option<Colour>,
}

const fn hued(word: &'static str, hue: f32, lightness: f32, rarity: f32, colour: Colour) -> Name {
    Name { word, hue: Some(hue), lightness, rarity, colour: Some(colour) }
}

const fn neutral(word: &'static str, lightness: f32, rarity: f32) -> Name {
    Name { word, hue: None, lightness, rarity, colour: None }
}

const NAMES: [Name; 20] = [
    hued("red", 0.0, 52.0, 0.0, Colour::Red),
    hued("orange", 30.0, 58.0, 0.0, Colour::Orange),
    hued("yellow", 55.0, 52.0, 0.0, Colour::Yellow),
    hued("green", 122.0, 42.0, 0.0, Colour::Green),
    hued("cyan", 182.0, 55.0, 10.0, Colour::Cyan),
    hued("blue", 217.0, 50.0, 0.0, Colour::Blue),
    hued("purple", 275.0, 50.0, 0.0, Colour::Purple),
    hued("magenta", 302.0, 50.0, 8.0, Colour::Purple),
    hued("pink", 335.0, 72.0, 3.0, Colour::Salmon),
    hued("brown", 28.0, 30.0, 10.0, Colour::Orange),
    hued("teal", 174.0, 33.0, 6.0, Colour::Cyan),
    hued("lime", 98.0, 68.0, 22.0, Colour::Lime),
    hued("salmon", 8.0, 74.0, 16.0, Colour::Salmon),
    hued("indigo", 248.0, 35.0, 22.0, Colour::Indigo),
    hued("lavender", 248.0, 78.0, 14.0, Colour::Indigo),
    neutral("white", 95.0, 0.0),
    neutral("silver", 78.0, 12.0),
    neutral("grey", 55.0, 0.0),
    neutral("slate", 33.0, 12.0),
    neutral("black", 8.0, 0.0),
];

impl Name {
    fn distance(&self, seen: Rgb) -> f32 {
        let darkest = seen.0.into_iter().fold(f32::MAX, f32::min);
        let lightness = (darkest + seen.chroma() / 2.0) / 2.55;
        let by_hue = match self.hue {
            Some(hue) => {
                hue_distance(hue, seen.hue()) + 2.0 * (CLEAR_CHROMA - seen.chroma()).max(0.0)
            }
            None => seen.chroma(),
        };
        by_hue + 0.5 * (lightness - self.lightness).abs() + self.rarity
    }
}

/// A different word and a different colour for each of up to ten colours that were `seen`. Five or
/// fewer keep to the contest's, which the fastest methods take.
pub fn name(seen: &[Rgb]) -> Vec<(&'static str, Colour)> {
    let names = pair_off(seen.len(), NAMES.len(), |own, name| NAMES[name].distance(seen[own]));
    let colours = if seen.len() > Colour::CONTEST.len() { Colour::ALL } else { &Colour::CONTEST };
    let unfitness = |own: usize, colour: usize| {
        let name = &NAMES[names[own]];
        let is_its_word = name.word == colours[colour].name();
        let usual = NAMES.iter().find(|usual| usual.word == colours[colour].name());
        match usual {
            _ if is_its_word => -2.0,
            _ if name.colour == Some(colours[colour]) => -1.0,
            _ => usual.map_or(0.0, |usual| usual.distance(seen[own])),
        }
    };
    let chosen = pair_off(seen.len(), colours.len(), unfitness);
    names.iter().zip(chosen).map(|(&name, colour)| (NAMES[name].word, colours[colour])).collect()
}

/// A different one of `choices` for each of `count` things, the cheapest pairs first.
fn pair_off(count: usize, choices: usize, cost: impl Fn(usize, usize) -> f32) -> Vec<usize> {
    let mut pairs: Vec<_> =
        (0..count).flat_map(|thing| (0..choices).map(move |choice| (thing, choice))).collect();
    pairs.sort_by(|one, other| cost(one.0, one.1).total_cmp(&cost(other.0, other.1)));
    let mut chosen = vec![None; count];
    for (thing, choice) in pairs {
        if chosen[thing].is_none() && !chosen.contains(&Some(choice)) {
            chosen[thing] = Some(choice);
        }
    }
    chosen.into_iter().flatten().collect()
}
