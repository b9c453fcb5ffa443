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
    /// That, moved down by each of 0 to 7 bits, so that any stretch also starts at a whole byte.
    shifted: Vec<Aligned>,
}

impl<'t> Layers<'t> {
    pub fn new(graph: Graph<'t>) -> Self {
        let layer_words = graph.ring.blocks() * BLOCK_WORDS;
        let (unrolled, shifted) = [2 * graph.ring.blocks() + 1, 16 * graph.ring.blocks()]
            .map(|blocks| vec![Aligned::zeroed(); blocks])
            .into();
        Self {
            graph,
            level: Level::new(),
            blocks: Vec::new(),
            height: 0,
            layer_words,
            unrolled,
            shifted,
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
        let (unrolled, shifted, mut bits_needed) =
            (cast_slice_mut(&mut self.unrolled), cast_slice_mut(&mut self.shifted), 0u8);
        for start in &mut *starts {
            bits_needed |= 1 << (*start % 8);
            *start = *start % 8 * 16 * words as u32 + *start / 8;
        }
        dispatch!(self.level, simd => {
            unroll(top, ring.slots, unrolled);
            while bits_needed != 0 {
                let bits = bits_needed.trailing_zeros();
                shift_down(simd, unrolled, bits, &mut shifted[2 * words * bits as usize..][..2 * words]);
                bits_needed &= bits_needed - 1;
            }
            gather(simd, cast_slice(shifted), starts, masks.blocks, cast_slice_mut(next))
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

#[inline(always)]
fn shift_down<S: Simd>(simd: S, words: &[u64], bits: u32, shifted: &mut [u64]) {
    // With no bits to shift, a word stands in for the one after it.
    let (lanes, following) = (S::u64s::LEN, &words[bits.min(1) as usize..]);
    for ((out, low), high) in shifted
        .chunks_exact_mut(lanes)
        .zip(words.chunks_exact(lanes))
        .zip(following.chunks_exact(lanes))
    {
        let (low, high) = (S::u64s::from_slice(simd, low), S::u64s::from_slice(simd, high));
        (low >> bits | high << (bits.wrapping_neg() % 64)).store_slice(out);
    }
}

/// Makes `next` the union, over the placements, of each one's mask and the bytes of `source` from
/// its start on. Says whether that has any slot.
#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    source: &[u8],
    starts: &[u32],
    masks: &[Block],
    next: &mut [Block],
) -> bool {
    const BYTES: usize = size_of::<Block>();
    let (lanes, zero) = (S::u8s::LEN, S::u8s::splat(simd, 0));
    let mut any = zero;
    for (index, (block, masks)) in next.iter_mut().zip(masks.chunks_exact(starts.len())).enumerate()
    {
        let mut found = [zero; BYTES / 16];
        let found = &mut found[..BYTES / lanes];
        for (&start, mask) in starts.iter().zip(masks) {
            let start = start as usize + index * BYTES;
            let pairs =
                source[start..start + BYTES].chunks_exact(lanes).zip(mask.chunks_exact(lanes));
            for (found, (bytes, mask)) in found.iter_mut().zip(pairs) {
                *found |= S::u8s::from_slice(simd, bytes) & S::u8s::from_slice(simd, mask);
            }
        }
        for (found, bytes) in found.iter().zip(block.chunks_exact_mut(lanes)) {
            found.store_slice(bytes);
            any |= *found;
        }
    }
    any.simd_eq(zero).any_false()
}

#[cfg(target_endian = "big")]
compile_error!("layers are read both as words and as the bytes of a table");
