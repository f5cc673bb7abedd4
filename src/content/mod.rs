//! The data model of packs, with its validation and its JSON Schema.
//!
//! `kinds.rs` lists every kind of entry. Declaring, loading, validating, counting and the schema all follow from it.

mod data;
mod inspection;
mod kind_table;
mod kinds;
mod loading;
mod model;
mod queries;
pub mod schema;
mod text;
mod validation;

pub use data::Content;
pub use inspection::{InspectionReport, Inspector, inspect_packs};
pub use model::cell::{Cell, Column};
pub use model::sound;
pub use text::{TemplateArgs, TextCatalog, TextKey, format_template};

/// Pictures: text grids with a palette, or PNG files.
pub mod art {
    pub use super::data::ArtAssets;
    pub use super::model::art::*;
}

/// The entries of the `dq1` rule set.
pub mod dq1 {
    pub use super::data::Dq1Data;
    pub use super::model::dq1::*;
}

/// The entries of the `party` rule set.
pub mod party {
    pub use super::data::PartyData;
    pub use super::model::party::*;
}

/// The world of the journey: maps, spots, and the story's goals.
pub mod world {
    pub use super::data::World;
    pub use super::model::world::*;
    pub use super::queries::ShopListing;
}
