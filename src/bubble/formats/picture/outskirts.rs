//! Looks round a board for signs that it is not the whole of it.

use std::collections::BTreeSet;

use super::{
    cells::{Side, Spot},
    error::Doubt,
    kinds::Likeness,
    look::{BLOCKS, INSIDE, Look},
    palette::{Paint, Palette, SAME_HUE},
    rgb::{Rgb, hue_distance},
    stacks::Stacks,
};

/// Blocks that differ by less are the same.
const SAME_BLOCK: f32 = 32.0;
/// A cell that is this near to the colour of some bubbles may be one of them.
const SAME_COLOUR: f32 = 40.0;

pub fn doubts(stacks: &Stacks<'_>, palette: &Palette) -> Vec<(Doubt, Spot)> {
    let cut = cut_side(stacks, palette).into_iter().map(|spot| (Doubt::Cut, spot));
    let gaps = stacks.gaps().into_iter().chain(under_strays(stacks)).map(|spot| (Doubt::Gap, spot));
    let frontier = stacks.frontier();
    let empties = stacks.empties();
    let unsure = frontier.iter().copied().filter(|&spot| is_unsure(stacks, palette, spot));
    let suspects = [
        blot(stacks, &frontier).into_iter().collect(),
        smudges(stacks, &empties),
        stacks.ornaments(),
        false_sky(stacks, &empties),
        lookalikes(stacks, palette, &frontier, &empties),
    ];
    let unsure = unsure.chain(suspects.concat()).map(|spot| (Doubt::Background, spot));
    let lit = frontier
        .iter()
        .filter(|&&spot| is_lit(stacks, palette, spot))
        .map(|&spot| (Doubt::Shade, spot));
    cut.chain(gaps).chain(unsure).chain(lit).collect()
}

/// Cells that were taken for the pit, if many empty cells are of quite another colour. They may be grey
/// bubbles that all happen to be on top.
fn false_sky(stacks: &Stacks<'_>, empties: &[Spot]) -> Vec<Spot> {
    let colour = |spot: Spot| stacks.kinds.cells.at(spot).face.colour;
    let is_outnumbered = |&sky: &Spot| {
        let others = empties
            .iter()
            .filter(|&&other| colour(other).distance(colour(sky)) > 2.0 * SAME_COLOUR);
        3 * others.count() > empties.len()
    };
    let is_sky = |&spot: &Spot| stacks.kinds.id(spot).is_some_and(|id| stacks.is_sky(id));
    empties.iter().copied().filter(is_sky).filter(is_outnumbered).collect()
}

/// Cells among the stacks with something rare and distinct in them, if most others are of one flat colour.
fn smudges(stacks: &Stacks<'_>, empties: &[Spot]) -> Vec<Spot> {
    const RARE: usize = 6;
    let kinds = stacks.kinds;
    let distance = |one: Spot, other: Spot| {
        kinds.cells.at(one).face.colour.distance(kinds.cells.at(other).face.colour)
    };
    let is_ground = |&&spot: &&Spot| {
        2 * empties.iter().filter(|&&other| distance(spot, other) < SAME_BLOCK / 8.0).count()
            > empties.len()
    };
    let Some(&ground) = empties.iter().find(is_ground) else { return Vec::new() };
    let is_rare = |id: usize| kinds.all[id].spots.len() <= RARE && !stacks.is_sky(id);
    let is_smudge = |&spot: &Spot| {
        distance(spot, ground) > SAME_BLOCK
            && !kinds.is_loose(spot)
            && kinds.id(spot).is_some_and(is_rare)
    };
    empties.iter().copied().filter(is_smudge).collect()
}

/// Bubbles on top that are alone in their colour, where the background is so busy that it could pass for one.
fn lookalikes(
    stacks: &Stacks<'_>,
    palette: &Palette,
    frontier: &BTreeSet<Spot>,
    empties: &[Spot],
) -> Vec<Spot> {
    let looks: BTreeSet<_> = empties.iter().map(|&spot| stacks.kinds.id(spot)).collect();
    let is_busy = looks.len() >= 3 && 4 * looks.len() >= 3 * empties.len();
    let is_on_top = |&spot: &Spot| {
        stacks.kinds.cells.beside(spot, Side::Top).is_none_or(|it| frontier.contains(&it))
    };
    let alone = palette.paints.iter().filter(|paint| is_busy && paint.spots.len() == 1);
    alone.map(|paint| paint.spots[0]).filter(is_on_top).collect()
}

/// The one vivid cell where a bubble could be, if all the others are of one flat colour.
fn blot(stacks: &Stacks<'_>, frontier: &BTreeSet<Spot>) -> Option<Spot> {
    let cells = stacks.kinds.cells;
    let colour = |spot: Spot| cells.at(spot).face.colour;
    let whole = || frontier.iter().copied().filter(|&spot| cells.at(spot).is_whole());
    let vivid = whole().max_by_key(|&spot| colour(spot).chroma() as u32)?;
    let others = || whole().filter(|&spot| spot != vivid).map(colour);
    let ground = Rgb::mean(others());
    let is_flat = others().all(|other| other.distance(ground) < SAME_BLOCK / 4.0);
    let stands_out = colour(vivid).chroma() > ground.chroma() + 2.0 * SAME_COLOUR;
    let is_rare = stacks.kinds.id(vivid).is_some_and(|id| stacks.kinds.all[id].spots.len() <= 2);
    (is_flat && stands_out && is_rare && !stacks.is_full()).then_some(vivid)
}

/// Whether a cell that was taken for the pit may be of a group on top that a highlight has made pale.
fn is_lit(stacks: &Stacks<'_>, palette: &Palette, spot: Spot) -> bool {
    const PALE: f32 = 170.0;
    const TINTED: f32 = 26.0;
    let Some(id) = stacks.kinds.id(spot).filter(|&id| stacks.is_sky(id)) else { return false };
    let kind = &stacks.kinds.all[id];
    let own = kind.face.colour;
    let is_its_base = |paint: &Paint| hue_distance(own.hue(), paint.face.colour.hue()) < SAME_HUE;
    let is_small = 3 * kind.spots.len() < stacks.bubbles.len();
    is_small
        && own.brightness() > PALE
        && own.chroma() > TINTED
        && palette.paints.iter().any(is_its_base)
}

/// The bubbles along a side of the board, if most have part of another beyond them. The rest of that is
/// past the picture's edge, or under a banner.
fn cut_side(stacks: &Stacks<'_>, palette: &Palette) -> Vec<Spot> {
    const BESIDE_BANNER: usize = 3;
    let cells = stacks.kinds.cells;
    let is_within = stacks.within();
    let along = |side: Side| {
        let beyond =
            |&spot: &Spot| Some((spot, cells.beside(spot, side).filter(|next| !is_within(next))?));
        let outer: Vec<(Spot, Spot)> = stacks.bubbles.iter().filter_map(beyond).collect();
        let way = usize::from(matches!(side, Side::Top | Side::Bottom));
        let paint_in = |next: Spot| {
            let cell = cells.at(next);
            let seen = if cell.is_whole() { BESIDE_BANNER } else { cell.seen[way] };
            palette
                .paints
                .iter()
                .position(|paint| is_start_of(&paint.look, &cell.look, side.opposite(), seen))
        };
        let (cut, colours): (Vec<Spot>, BTreeSet<usize>) =
            outer.iter().filter_map(|&(spot, next)| Some((spot, paint_in(next)?))).unzip();
        let is_at_edge = outer.iter().all(|&(_, next)| !cells.at(next).is_whole());
        // A bar of one colour is only a bar.
        (2 * cut.len() > outer.len() && (is_at_edge || colours.len() > 1)).then_some(cut)
    };
    Side::ALL.into_iter().find_map(along).unwrap_or_default()
}

/// Whether the blocks of `part` that are within `seen` of its `side` show `bubble`, and not only its ground.
fn is_start_of(bubble: &Look, part: &Look, side: Side, seen: usize) -> bool {
    let places = (1..seen).flat_map(|depth| (2..BLOCKS - 2).map(move |along| (depth, along)));
    let blocks =
        places.map(|(depth, along)| [bubble, part].map(|look| side.block(look, depth, along)));
    let telling =
        blocks.filter(|[own, _]| bubble.is_plain() || own.distance(bubble.ground()) > SAME_BLOCK);
    let errors: Vec<f32> = telling.map(|[own, seen]| own.distance(seen)).collect();
    errors.iter().sum::<f32>() < SAME_BLOCK * errors.len() as f32
}

/// The empty cells under bubbles that are over the board, but don't touch it.
fn under_strays(stacks: &Stacks<'_>) -> Vec<Spot> {
    let kinds = stacks.kinds;
    let columns = stacks.columns();
    let floor = stacks.floor();
    let is_stray = |&spot: &Spot| {
        let is_over = spot.y < floor && columns.contains(&spot.x);
        is_over
            && stacks.has_colour(spot)
            && !kinds.is_loose(spot)
            && !stacks.bubbles.contains(&spot)
    };
    let strays: Vec<Spot> = kinds.cells.spots().filter(is_stray).collect();
    // One alone, above a full board, is a picture of a bubble beside the score.
    let is_ornament = stacks.is_full() && strays.len() == 1;
    let under = strays.iter().map(|&Spot { y, x }| Spot { y: y + 1, x });
    under.filter(|spot| !is_ornament && !strays.contains(spot)).collect()
}

/// Whether a cell that was taken for empty has something in it that may be a bubble.
fn is_unsure(stacks: &Stacks<'_>, palette: &Palette, spot: Spot) -> bool {
    let kinds = stacks.kinds;
    let Some(id) = kinds.id(spot).filter(|&id| !stacks.is_sky(id)) else { return false };
    let cell = kinds.cells.at(spot);
    let is_apart = kinds.all[id].is_bounded && !kinds.is_loose(spot);
    let is_vivid = cell.face.colour.chroma() > SAME_COLOUR;
    let is_near = |paint: &Paint| {
        let is_near = paint.look.face().colour.distance(cell.face.colour) < SAME_COLOUR;
        is_near && (is_vivid || paint.look.mismatch(&cell.look, INSIDE) < SAME_COLOUR)
    };
    // Above a full board is the score, or a menu.
    let is_in_pit = !stacks.is_full() || stacks.rows().contains(&spot.y);
    let is_like_one = cell.look.is_centred() || palette.paints.iter().any(is_near);
    (is_in_pit || is_vivid) && stacks.likeness(id) == Likeness::Unsure
        || is_in_pit && is_apart && is_like_one
}
