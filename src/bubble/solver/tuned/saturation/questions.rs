//! The keys and answers in the caches of breaks and of unions.

use bitfield_struct::bitfield;
use bytemuck::{Pod, Zeroable};

use super::{
    cache::Question,
    node::{Node, Set},
};

/// All that finishing a break depends on.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BreakKey {
    pub group: GroupSoFar,
    /// As `Front::key` gives it.
    pub shape: u64,
    /// Only the first four ranks come before another.
    pub avoided: u64,
}

#[bitfield(u64)]
#[derive(PartialEq, Eq, Pod, Zeroable)]
pub struct GroupSoFar {
    #[bits(28)]
    pub node: Node,
    pub cells: u16,
    #[bits(3)]
    pub rank: usize,
    #[bits(17)]
    pub size: u32,
}

#[bitfield(u64)]
#[derive(Pod, Zeroable)]
pub struct CachedBreak {
    #[bits(32)]
    pub node: Node,
    pub points: i32,
}

impl Question for BreakKey {
    type Answer = CachedBreak;
}

/// Two nodes, of which the second lags by some points.
#[bitfield(u64)]
#[derive(PartialEq, Eq, Pod, Zeroable)]
pub struct UnionKey {
    #[bits(28)]
    pub ahead: Node,
    #[bits(28)]
    pub behind: Node,
    /// There is no room for more of the lag, so the answer has all of it.
    pub low_lag: u8,
}

#[bitfield(u64)]
#[derive(Pod, Zeroable)]
pub struct CachedUnion {
    #[bits(32)]
    pub both: Node,
    pub lag: u32,
}

impl UnionKey {
    #[inline(always)]
    pub fn of(ahead: Node, behind: Set) -> Self {
        Self::new().with_ahead(ahead).with_behind(behind.node).with_low_lag(behind.points as u8)
    }

    /// Where the least lag at which `behind` adds nothing is kept.
    #[inline(always)]
    pub fn of_any_lag(ahead: Node, behind: Node) -> Self {
        Self::of(ahead, Set { node: behind, points: 1 })
    }
}

impl Question for UnionKey {
    type Answer = CachedUnion;
}
