//! Hands to test with. A seed must deal the same ones in every release, which a test pins.

mod kind;
mod player;
mod setter;
mod uniform;

pub use self::{
    kind::{DealError, Kind},
    setter::{deal_kind, deal_kinds},
    uniform::{deal, deal_winnable, every_hand},
};
