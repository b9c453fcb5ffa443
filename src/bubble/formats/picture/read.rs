//! From a file to a board, or to the reason why it can't be trusted.

use std::{collections::BTreeSet, io::Read};

use super::{
    artwork,
    bitmap::Bitmap,
    cells::Spot,
    decode::decode,
    error::{MAX_MEBIBYTES, PictureError, Screenshot},
    framing::{Area, Framing, Size},
    names,
    reading::Reading,
    search::{Found, search},
};
use crate::bubble::game::{Board, Colour, Labels, Place};

/// The board in a PNG, JPEG or WebP file. It is an error if any cell is in doubt.
pub fn read(source: impl Read, framing: Framing) -> Result<Screenshot, PictureError> {
    const MAX_BYTES: usize = MAX_MEBIBYTES << 20;
    let mut file = Vec::new();
    if source.take(MAX_BYTES as u64 + 1).read_to_end(&mut file)? > MAX_BYTES {
        return Err(PictureError::LongFile);
    }
    read_bitmap(&decode(&file)?, framing)
}

fn read_bitmap(bitmap: &Bitmap, framing: Framing) -> Result<Screenshot, PictureError> {
    let crop = crop_of(bitmap, framing.crop)?;
    let found = search(bitmap, crop, framing).ok_or(PictureError::NoBoard)?;
    let reading = &found.reading;
    let area = found.area();
    if let Some(expected) = framing.size.filter(|&size| !reading.fits(size)) {
        return Err(PictureError::OtherSize { expected, found: reading.size, area });
    }
    let screenshot =
        screenshot(&found).ok_or(PictureError::LargeBoard { found: reading.size, area })?;
    let Some(gravest) = found.findings.first() else { return Ok(screenshot) };
    let alike = found.findings.iter().filter(|finding| finding.doubt == gravest.doubt);
    let places: BTreeSet<Place> = alike.map(|finding| place(reading, finding.spot)).collect();
    Err(PictureError::InDoubt {
        doubt: gravest.doubt,
        places: places.into_iter().collect(),
        is_outside: found.findings.iter().all(|it| it.is_settled_by(reading.size, reading)),
        guess: screenshot.into(),
    })
}

fn crop_of(bitmap: &Bitmap, crop: Option<Area>) -> Result<Area, PictureError> {
    let width = bitmap.width();
    let height = bitmap.height();
    let Some(crop) = crop else { return Ok(Area { width, height, left: 0, top: 0 }) };
    let is_inside = crop.left.saturating_add(crop.width) <= width
        && crop.top.saturating_add(crop.height) <= height;
    if is_inside && crop.width.min(crop.height) > 0 {
        Ok(crop)
    } else {
        Err(PictureError::CropOutside { crop, width, height })
    }
}

/// The board's nearest cell.
fn place(reading: &Reading, spot: Spot) -> Place {
    let corner = reading.corner();
    let size = reading.size;
    let row = spot.y.saturating_sub(corner.y).min(size.rows - 1);
    let column = spot.x.saturating_sub(corner.x).min(size.columns - 1);
    Place::new(row + 1, column + 1)
}

/// There is none if it is too large.
fn screenshot(found: &Found) -> Option<Screenshot> {
    let reading = &found.reading;
    let Size { rows, columns } = reading.size;
    let paints = &reading.palette.paints;
    let seen: Vec<_> = paints.iter().take(Colour::COUNT).map(|paint| paint.colour).collect();
    let names = names::name(&seen);
    let mut cells = vec![None; rows * columns];
    let mut words = vec![None; Colour::COUNT];
    for (paint, &(word, colour)) in paints.iter().zip(names.iter().cycle()) {
        words[colour as usize] = Some(word.to_owned());
        for &spot in &paint.spots {
            let Place { row, column } = place(reading, spot);
            cells[(row - 1) * columns + column - 1] = Some(colour);
        }
    }
    // A gap is in doubt, as is an eleventh colour, so any guess will do.
    for index in columns..cells.len() {
        cells[index] = cells[index].or(cells[index - columns]);
    }
    let artwork = artwork::cut_out(&found.sums, reading, names.iter().map(|name| name.1));
    let board = Board::new(columns, &cells).ok()?.with_labels(Labels::new(&words).ok()?);
    let area = found.area();
    Some(Screenshot { board: board.with_area(area), area, artwork })
}
