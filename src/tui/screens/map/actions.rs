//! The map screen's menu pages, and what their rows do.

use crate::content::dq1::{Command, Item};
use crate::content::world::{ShopItem, Spot};
use crate::document::Id;

/// What the map screen asks its owner to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScreenRequest {
    StartBattle,
    Save,
    ShowSettings,
    Leave,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuPage {
    Town,
    Shop,
    Sell,
    Talk,
    Coach,
    ConfirmBuy(Id<ShopItem>),
    ConfirmSell(Id<Item>),
    Main,
    Spells,
    Items,
    ConfirmGoHome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PageAction {
    Open(MenuPage),
    Close,
    StayAtInn,
    Buy(Id<ShopItem>),
    Sell(Id<Item>),
    /// Holds an index into the current town's `people`.
    TalkTo(usize),
    TakeCoach(Id<Spot>),
    Use(Command),
    ShowMap,
    ShowBestiary,
    ShowStatus,
    GoHome,
    Request(ScreenRequest),
}
