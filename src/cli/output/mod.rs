//! Text, tables, heat maps, CSV, JSON and progress bars.

mod csv;
mod heat_map;
mod json;
mod progress;
mod screen;
mod summary;
mod sweep;
mod table;
mod text;

pub use csv::print_csv;
pub use heat_map::{HeatMapRow, print_heat_map};
pub use json::{print_json, print_pretty_json};
pub use progress::{create_progress_bar, create_spinner};
pub use screen::run_game;
pub use summary::{LevelSource, format_enemy_summary, format_hero_summary};
pub use sweep::{
    MEAN_COLUMNS, SweepFormat, SweepReport, SweepRow, format_outcome_label, list_possible_results, print_sweep,
};
pub use table::format_table;
pub use text::{format_count, format_percent, print_line, print_paragraph, print_stderr};
