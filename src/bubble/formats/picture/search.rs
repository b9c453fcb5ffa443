//! Looks for the board in a picture: at a glance first, and more closely if that leaves a doubt.

use super::{
    audit::{Finding, audit},
    bitmap::Bitmap,
    framing::{Area, Framing},
    pitch::LEAST_PITCH,
    reading::Reading,
    sums::Sums,
    survey::Survey,
};

/// A picture is shrunk to at most this many pixels, and then to the second figure if that shows no board.
const MOST_PIXELS: [usize; 2] = [1_100_000, 4_400_000];
/// Cells smaller than this are looked at again, if the picture was shrunk.
const CLEAR_PITCH: f32 = 16.0;
/// A board with this many bubbles, few of them in doubt, is not passed over for another.
const LARGE: usize = 30;

/// A reading, in the pixels of a part of the picture that was shrunk.
pub struct Found {
    pub reading: Reading,
    pub findings: Vec<Finding>,
    pub sums: Sums,
    crop: Area,
    factor: usize,
}

impl Found {
    /// Where the board is in the whole picture.
    pub fn area(&self) -> Area {
        let Area { width, height, left, top } = self.reading.area();
        Area {
            width: width * self.factor,
            height: height * self.factor,
            left: self.crop.left + left * self.factor,
            top: self.crop.top + top * self.factor,
        }
    }

    fn is_clear(&self) -> bool {
        self.findings.is_empty() && self.reading.lattice[0].pitch >= CLEAR_PITCH
    }
}

pub fn search(bitmap: &Bitmap, crop: Area, framing: Framing) -> Option<Found> {
    let [coarse, fine] = MOST_PIXELS
        .map(|most| ((crop.width * crop.height) as f64 / most as f64).sqrt().ceil() as usize);
    let first = search_shrunk(bitmap, crop, framing, coarse);
    if fine == coarse || first.as_ref().is_some_and(Found::is_clear) {
        return first;
    }
    let second = search_shrunk(bitmap, crop, framing, fine);
    let better = |first: Found, second: Found| {
        // Finer pixels show more, so they are passed over only for a reading that is clearly better.
        let zoom = fine as f32 / coarse as f32;
        let advantage = first.reading.advantage_over(&second.reading, zoom);
        if advantage > 1.1 { first } else { second }
    };
    first.into_iter().chain(second).reduce(better)
}

fn search_shrunk(bitmap: &Bitmap, crop: Area, framing: Framing, factor: usize) -> Option<Found> {
    if (crop.width.min(crop.height) / factor) as f32 <= LEAST_PITCH {
        return None;
    }
    let survey = Survey::new(&bitmap.shrunk(crop, factor), framing.size);
    let audited = |reading: Option<Reading>| reading.map(|it| (audit(&it, framing), it));
    let best_in = |part: Area| {
        survey.best_in(part).filter(|it| it.is_convincing || Some(it.size) == framing.size)
    };
    let is_the_board = |(findings, reading): &(Vec<Finding>, Reading)| {
        let bubbles = reading.heap.len();
        findings.is_empty() || bubbles >= LARGE && 4 * findings.len() <= bubbles
    };
    let first = best_in(survey.whole).into_iter().chain(survey.framed());
    let mut best = audited(survey.best_of(first));
    if !best.as_ref().is_some_and(is_the_board) {
        let first = best.into_iter().map(|(_, reading)| reading);
        let others = survey.quarters().filter_map(best_in);
        best = audited(survey.best_of(first.chain(others)));
    }
    let (findings, reading) = best?;
    Some(Found { reading, findings, sums: survey.sums, crop, factor })
}
