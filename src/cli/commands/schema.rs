//! `drawsnear schema`

use crate::cli::error::CliResult;
use crate::cli::output::print_pretty_json;
use crate::content::schema;
use crate::document::schema::{build_root_schema, generate_schema};
use crate::lab::scenario;
use crate::storage::Settings;

#[derive(clap::Args)]
pub struct SchemaArgs {
    /// The kind of file to describe
    #[arg(id = "file", value_name = "FILE", value_enum, default_value_t)]
    kind: SchemaKind,
    /// Accepted as on every command; the output is always JSON
    #[arg(long = "json", id = "json")]
    is_json: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum SchemaKind {
    #[default]
    Pack,
    Scenario,
    Strategy,
    Settings,
}

pub fn run_command(args: SchemaArgs) -> CliResult {
    print_pretty_json(&match args.kind {
        SchemaKind::Pack => schema::build_pack_schema(),
        SchemaKind::Scenario => scenario::build_schema(),
        SchemaKind::Strategy => schema::build_strategy_schema(),
        SchemaKind::Settings => build_root_schema("The settings of drawsnear", generate_schema::<Settings>()),
    })
}
