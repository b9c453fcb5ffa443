//! Sets of profiles as bits round a ring, and the step that takes a whole set through a piece.

use std::iter;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch, prelude::*};

use super::ring::{BLOCK_SLOTS, Block, Graph, Ring, Turn};
use crate::rtetris::Profile;

/// Those of J, L or T in the widest pit.
const MOST_PLACEMENTS: usize = 34;
/// Up to this size a whole layer is so quick to step that its slots are not worth counting.
const MOST_CACHED_WORDS: usize = 512;
const BLOCK_WORDS: usize = BLOCK_SLOTS / 64;

/// A bit for each slot of a ring, in whole blocks. Those past its end are zero.
pub type Layer = [u64];

pub fn empty_layer(ring: &Ring) -> Vec<u64> {
    vec![0; ring.blocks() * BLOCK_WORDS]
}

pub fn contains(layer: &Layer, slot: usize) -> bool {
    layer[slot / 64] >> (slot % 64) & 1 != 0
}

pub fn insert(layer: &mut Layer, slot: usize) {
    layer[slot / 64] |= 1 << (slot % 64);
}

pub fn layer_of(ring: &Ring, profile: &Profile) -> Vec<u64> {
    let mut layer = empty_layer(ring);
    insert(&mut layer, ring.slot(profile));
    layer
}

pub fn count(layer: &Layer) -> usize {
    layer.iter().map(|word| word.count_ones() as usize).sum()
}

fn slots(layer: &Layer) -> impl Iterator<Item = usize> {
    layer.iter().enumerate().filter(|&(_, &word)| word != 0).flat_map(|(index, &word)| {
        let rests =
            iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0));
        rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

#[derive(Clone, Copy)]
pub enum Direction {
    /// To all that some move leads to.
    Forward,
    /// To all from which some move leads into the layer.
    Backward,
}

/// A block's words, on cache lines of their own.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Aligned([u64; BLOCK_WORDS]);

/// A stack of layers, each one step on from the one below.
pub struct Layers<'t> {
    pub graph: Graph<'t>,
    level: Level,
    /// The first `height` layers are in use.
    blocks: Vec<Aligned>,
    height: usize,
    layer_words: usize,
    /// The top layer twice over, so that any stretch of the ring can be read in one piece.
    unrolled: Vec<Aligned>,
}

impl<'t> Layers<'t> {
    pub fn new(graph: Graph<'t>) -> Self {
        let layer_words = graph.ring.blocks() * BLOCK_WORDS;
        Self {
            graph,
            level: Level::new(),
            blocks: Vec::new(),
            height: 0,
            layer_words,
            unrolled: vec![Aligned::zeroed(); 2 * graph.ring.blocks() + 1],
        }
    }

    pub fn layer_words(&self) -> usize {
        self.layer_words
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn layer(&self, index: usize) -> &Layer {
        &cast_slice(&self.blocks)[index * self.layer_words..][..self.layer_words]
    }

    pub fn top(&self) -> &Layer {
        self.layer(self.height - 1)
    }

    /// Starts again, with `first` as the only layer.
    pub fn restart(&mut self, first: &Layer) {
        self.height = 1;
        self.make_room();
        cast_slice_mut(&mut self.blocks)[..self.layer_words].copy_from_slice(first);
    }

    pub fn keep_only_top(&mut self) {
        let blocks = self.graph.ring.blocks();
        self.blocks.copy_within((self.height - 1) * blocks..self.height * blocks, 0);
        self.height = 1;
    }

    /// Pushes the layer that `turn` makes of the top one, unless that is empty. Says whether it did.
    pub fn step(&mut self, direction: Direction, turn: Turn) -> bool {
        self.make_room();
        let is_alive = if self.is_sparse() {
            self.step_each(direction, turn)
        } else {
            self.step_all(direction, turn)
        };
        self.height += usize::from(is_alive);
        is_alive
    }

    /// Whether the top layer is so thin that its slots are quicker to move one by one.
    fn is_sparse(&self) -> bool {
        let mut in_use = self.top().iter().filter(|&&word| word != 0);
        self.layer_words > MOST_CACHED_WORDS && in_use.nth(self.layer_words / 16).is_none()
    }

    fn step_each(&mut self, direction: Direction, turn: Turn) -> bool {
        let (graph, (top, next)) =
            (self.graph, top_and_next(&mut self.blocks, self.height, self.layer_words));
        let mut is_alive = false;
        next.fill(0);
        for slot in slots(top) {
            let add = |(_, other)| {
                insert(next, other);
                is_alive = true;
            };
            match direction {
                Direction::Forward => graph.moves_from(turn, slot).for_each(add),
                Direction::Backward => graph.moves_to(turn, slot).for_each(add),
            }
        }
        is_alive
    }

    fn step_all(&mut self, direction: Direction, turn: Turn) -> bool {
        let (ring, words) = (self.graph.ring, self.layer_words);
        let (top, next) = top_and_next(&mut self.blocks, self.height, words);
        let (mut starts, shifts) = ([0; MOST_PLACEMENTS], ring.shifts(turn));
        let starts = &mut starts[..shifts.len()];
        let masks = match direction {
            Direction::Forward => {
                starts
                    .iter_mut()
                    .zip(shifts)
                    .for_each(|(start, shift)| *start = ring.slots as u32 - shift);
                self.graph.arrivals(turn)
            }
            Direction::Backward => {
                starts.copy_from_slice(shifts);
                self.graph.departures(turn)
            }
        };
        let unrolled = cast_slice_mut(&mut self.unrolled);
        dispatch!(self.level, simd => {
            unroll(top, ring.slots, unrolled);
            gather(simd, cast_slice(unrolled), starts, masks.blocks, next)
        })
    }

    fn make_room(&mut self) {
        let needed = (self.height + 1) * self.graph.ring.blocks();
        if self.blocks.len() < needed {
            self.blocks.resize(needed, Aligned::zeroed());
        }
    }
}

fn top_and_next(blocks: &mut [Aligned], height: usize, words: usize) -> (&mut Layer, &mut Layer) {
    cast_slice_mut::<_, u64>(blocks)[(height - 1) * words..][..2 * words].split_at_mut(words)
}

#[inline(always)]
fn unroll(layer: &Layer, slots: usize, unrolled: &mut [u64]) {
    let (whole_words, bits) = (slots / 64, slots as u32 % 64);
    unrolled[..layer.len()].copy_from_slice(layer);
    let second = &mut unrolled[whole_words..][..=layer.len()];
    if bits == 0 {
        return second[..layer.len()].copy_from_slice(layer);
    }
    second[0] |= layer[0] << bits;
    for (word, pair) in second[1..].iter_mut().zip(layer.windows(2)) {
        *word = pair[0] >> (64 - bits) | pair[1] << bits;
    }
    second[layer.len()] = layer[layer.len() - 1] >> (64 - bits);
}

/// Makes `next` the union, over the placements, of each one's mask and the bits of `source` from
/// its start on. Says whether that has any slot.
#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    source: &[u8],
    starts: &[u32],
    masks: &[Block],
    next: &mut Layer,
) -> bool {
    const BYTES: usize = size_of::<Block>();
    let (lanes, zero) = (S::u64s::LEN, S::u64s::splat(simd, 0));
    let mut any = zero;
    let blocks = next.chunks_exact_mut(BLOCK_WORDS).zip(masks.chunks_exact(starts.len()));
    for (index, (block, masks)) in blocks.enumerate() {
        let mut found = [zero; BLOCK_WORDS / 2];
        let found = &mut found[..BLOCK_WORDS / lanes];
        for (&start, mask) in starts.iter().zip(masks) {
            let (bytes, bits) =
                (&source[start as usize / 8 + index * BYTES..][..=BYTES], start % 8);
            for (found, at) in found.iter_mut().zip((0..).step_by(8 * lanes)) {
                // The bits that one load shifts out of its words are in the load a byte later.
                let stretch =
                    load(simd, &bytes[at..]) >> bits | load(simd, &bytes[at + 1..]) << (8 - bits);
                *found |= stretch & load(simd, &mask[at..]);
            }
        }
        for (found, words) in found.iter().zip(block.chunks_exact_mut(lanes)) {
            found.store_slice(words);
            any |= *found;
        }
    }
    any.simd_eq(zero).any_false()
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> S::u64s {
    S::u8s::from_slice(simd, &bytes[..S::u8s::LEN]).bitcast()
}

#[cfg(target_endian = "big")]
compile_error!("layers are read both as words and as the bytes of a table");
