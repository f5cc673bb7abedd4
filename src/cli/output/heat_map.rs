//! Win rates by level, as a grid of colored or shaded cells.

use std::collections::{BTreeMap, BTreeSet};

use anstyle::{Ansi256Color, AnsiColor, Color};
use termprofile::TermProfile;

use super::text::{get_terminal_width, print_line};
use crate::cli::error::CliResult;
use crate::document::measure_text;
use crate::tui::environment;

const CELL_WIDTH: usize = 5;
/// The number of equal ranges into which win rates are divided.
const BAND_COUNT: usize = 5;
/// Replaces each band's color on a terminal that has none.
const BAND_SHADES: [char; BAND_COUNT] = ['·', '░', '▒', '▓', '█'];
const LEVEL_LABEL: &str = "level";

type BandColors = [Color; BAND_COUNT];

pub struct HeatMapRow {
    pub label: String,
    pub win_rate_by_level: BTreeMap<i64, f64>,
    /// The level whose cell is in brackets.
    pub highlighted_level: Option<i64>,
}

impl HeatMapRow {
    fn format_cell(&self, level: i64, band_colors: Option<BandColors>) -> String {
        let Some(win_rate) = self.win_rate_by_level.get(&level) else { return " ".repeat(CELL_WIDTH) };
        let band_index = ((win_rate * BAND_COUNT as f64) as usize).min(BAND_COUNT - 1);
        let percent = format!("{:>3.0}", 100.0 * win_rate);
        let text = if self.highlighted_level == Some(level) {
            format!("[{percent}]")
        } else if band_colors.is_some() {
            format!(" {percent} ")
        } else {
            format!("{}{percent} ", BAND_SHADES[band_index])
        };
        let Some(band_colors) = band_colors else { return text };
        let style = AnsiColor::Black.on(band_colors[band_index]);
        format!("{style}{text}{style:#}")
    }
}

/// Backgrounds from red to green. `None` if the terminal has no color.
fn select_band_colors() -> Option<BandColors> {
    use AnsiColor::{BrightGreen, BrightRed, BrightYellow, Green, Yellow};
    match environment::detect_color_profile() {
        TermProfile::TrueColor | TermProfile::Ansi256 => {
            Some([203, 209, 221, 149, 77].map(|color_index| Ansi256Color(color_index).into()))
        }
        TermProfile::Ansi16 => Some([BrightRed, Yellow, BrightYellow, Green, BrightGreen].map(Color::from)),
        _ => None,
    }
}

/// Levels that do not fit the terminal's width continue in another block below.
pub fn print_heat_map(rows: &[HeatMapRow]) -> CliResult {
    let band_colors = select_band_colors();
    let distinct_levels: BTreeSet<_> = rows.iter().flat_map(|row| row.win_rate_by_level.keys().copied()).collect();
    let levels = Vec::from_iter(distinct_levels);
    let label_width = rows.iter().map(|row| measure_text(&row.label)).fold(LEVEL_LABEL.len(), usize::max) + 1;
    let levels_per_block =
        get_terminal_width().map_or(usize::MAX, |width| (width.saturating_sub(label_width) / CELL_WIDTH).max(1));
    for (block_index, block_levels) in levels.chunks(levels_per_block).enumerate() {
        let separator = if block_index > 0 { "\n" } else { "" };
        let header: String = block_levels.iter().map(|level| format!("{level:>4} ")).collect();
        print_line(format!("{separator}{LEVEL_LABEL:label_width$}{}", header.trim_end()))?;
        for row in rows {
            let padding = " ".repeat(label_width - measure_text(&row.label));
            let cells: String = block_levels.iter().map(|&level| row.format_cell(level, band_colors)).collect();
            print_line(format!("{}{padding}{cells}", row.label).trim_end())?;
        }
    }
    Ok(())
}
