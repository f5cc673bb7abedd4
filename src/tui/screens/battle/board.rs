//! The party layout's board: the grid cells of every faction, and who occupies them.

use super::command_input::{SelectionCursor, StepOption, TargetSelection, iter_step_options};
use super::screen::BattleScreen;
use crate::battle::{Allegiance, BattlerId, FactionId, Roster};
use crate::content::art::Rgb;
use crate::content::{Cell, Column, TextKey};
use crate::tui::geometry::Area;
use crate::tui::input::keys::Key;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{BLACK, CYAN, DANGER_COLOR, DARK_GRAY, GRAY, ORANGE, VIOLET, WHITE};
use crate::tui::render::text_layout::measure_width;

const PLAYER_FACTION_ID: FactionId = FactionId(0);
const LANE_COUNT: i64 = 3;

/// One grid column of one faction, at offset `x` from the board's left edge.
struct BoardColumn {
    faction_id: FactionId,
    column: Column,
    x: i32,
}

/// From left to right: the heroes' side, the aisle, then each hostile side. All sides face the aisle.
struct BoardLayout {
    columns: Vec<BoardColumn>,
    cell_width: i32,
    aisle_x: i32,
    width: i32,
}

impl BoardLayout {
    fn new(roster: &Roster) -> Self {
        let hostile_faction_ids: Vec<_> = roster
            .factions()
            .iter()
            .enumerate()
            .filter(|(_, faction)| faction.allegiance == Allegiance::Hostile)
            .map(|(index, _)| FactionId(index))
            .collect();
        // The spacing shrinks as the number of hostile factions grows.
        let hostile_count = hostile_faction_ids.len();
        let cell_width = match hostile_count {
            0..=1 => 3,
            2 => 2,
            _ => 1,
        };
        let side_gap = match hostile_count {
            0..=2 => 2,
            3..=4 => 1,
            _ => 0,
        };
        let side_width = 2 * cell_width + 1;
        let aisle_x = side_width + 1 + i32::from(hostile_count < 3);

        let mut columns = Vec::new();
        for (depth, column) in (0..).zip(Column::SIDE_COLUMNS) {
            columns.push(BoardColumn { faction_id: PLAYER_FACTION_ID, column, x: (2 - depth) * cell_width });
        }
        columns.push(BoardColumn { faction_id: PLAYER_FACTION_ID, column: Column::Aisle, x: aisle_x });
        let mut width = aisle_x + 2;
        for faction_id in hostile_faction_ids {
            for (depth, column) in (0..).zip(Column::SIDE_COLUMNS) {
                columns.push(BoardColumn { faction_id, column, x: width + side_gap + depth * cell_width });
            }
            width += side_gap + side_width;
        }
        Self { columns, cell_width, aisle_x, width }
    }
}

/// The state of the target cursor and the step cursor.
struct BoardCursors {
    target_selection: Option<TargetSelection>,
    step_destination: Option<Cell>,
    step_options: Vec<StepOption>,
}

/// The visible battler in `cell`. An active battler takes precedence over one that is knocked out.
fn find_visible_occupant(roster: &Roster, faction_id: FactionId, cell: Cell) -> Option<BattlerId> {
    let is_in_cell = |&battler_id: &BattlerId| {
        let battler = &roster[battler_id];
        battler.cell == Some(cell)
            && !battler.is_hidden
            && (cell.column == Column::Aisle || battler.faction == faction_id)
    };
    roster.iter_ids().filter(is_in_cell).min_by_key(|&battler_id| roster[battler_id].is_knocked_out)
}

fn get_lane_offset_symbol(lane_offset: Option<i64>) -> &'static str {
    match lane_offset {
        Some(..0) => "↑",
        Some(0) => "•",
        Some(1..) => "↓",
        None => "?",
    }
}

impl BattleScreen<'_> {
    /// Draws the board, or the turn order if the battle has no grid.
    pub(super) fn draw_board_window(&self, canvas: &mut Canvas, window: Area) {
        let has_grid = self.timeline.roster[BattlerId(0)].cell.is_some();
        if has_grid {
            self.draw_board(canvas, window);
        } else {
            self.draw_turn_order(canvas, window);
        }
    }

    fn draw_turn_order(&self, canvas: &mut Canvas, window: Area) {
        let text_area = canvas.draw_window(window, self.content.text.get(TextKey::StatusNext)).inset(1, 0);
        for (y, battler_id) in (0..text_area.height).zip(self.list_upcoming_actors()) {
            let name = self.create_narrator().get_battler_name(battler_id);
            canvas.draw_text(text_area.get_row(y), &name, self.get_battler_color(battler_id));
        }
    }

    fn draw_board(&self, canvas: &mut Canvas, window: Area) {
        let inner_area = canvas.draw_window(window, self.content.text.get(TextKey::StatusBoard));
        let layout = BoardLayout::new(&self.timeline.roster);
        let board_area = inner_area.center_subarea(layout.width, inner_area.height);
        let cursors = self.get_board_cursors();
        for &BoardColumn { faction_id, column, x } in &layout.columns {
            for lane in 0..LANE_COUNT {
                let cell_area = board_area.get_subarea(x, lane as i32, layout.cell_width, 1);
                self.draw_board_cell(canvas, cell_area, faction_id, Cell { column, lane }, &cursors);
            }
        }
        let caption_area = board_area.get_subarea(layout.aisle_x - 6, LANE_COUNT as i32, 14, 1);
        canvas.draw_centered(caption_area, self.content.text.get(TextKey::StatusFronts), GRAY);
    }

    fn get_board_cursors(&self) -> BoardCursors {
        let mut cursors = BoardCursors {
            target_selection: self.get_target_selection(),
            step_destination: None,
            step_options: Vec::new(),
        };
        if let Some(input) = &self.command_input
            && let Some(SelectionCursor::Step { destination }) = input.cursor
        {
            cursors.step_destination = Some(destination);
            if let Some(origin) = self.timeline.roster[input.actor].cell {
                cursors.step_options.extend(iter_step_options(origin));
            }
        }
        cursors
    }

    /// Draws the symbol of `cell` in the first column of `area`.
    fn draw_board_cell(
        &self,
        canvas: &mut Canvas,
        area: Area,
        faction_id: FactionId,
        cell: Cell,
        cursors: &BoardCursors,
    ) {
        let roster = &self.timeline.roster;
        let is_aisle = cell.column == Column::Aisle;
        let is_player_side = faction_id == PLAYER_FACTION_ID;
        let is_step_cursor_active = cursors.step_destination.is_some();
        let occupant_id = find_visible_occupant(roster, faction_id, cell);
        let (symbol, color) = match occupant_id {
            Some(battler_id) if !roster[battler_id].is_knocked_out => {
                (self.get_board_symbol(battler_id), self.get_battler_color(battler_id))
            }
            Some(battler_id) if roster.allegiance(battler_id) == Allegiance::Player => ("×".to_owned(), DANGER_COLOR),
            _ if is_aisle => ("┊".to_owned(), DARK_GRAY),
            _ => ("·".to_owned(), DARK_GRAY),
        };

        let is_occupant_highlighted = occupant_id.is_some_and(|battler_id| match &cursors.target_selection {
            Some(selection) => selection.affected_ids.contains(&battler_id),
            None => !is_step_cursor_active && self.timeline.actor == Some(battler_id),
        });
        let is_highlighted = is_occupant_highlighted || is_player_side && cursors.step_destination == Some(cell);
        if is_highlighted {
            let foreground = if canvas.is_monochrome() { color } else { BLACK };
            let background = if color == DARK_GRAY { WHITE } else { color };
            canvas.put_symbol(area.x, area.y, &symbol, foreground, background);
        } else {
            canvas.put_symbol(area.x, area.y, &symbol, color, BLACK);
        }

        let click_area = Area { x: area.x - area.width / 3, ..area };
        if let Some(battler_id) = occupant_id {
            self.add_target_click_region(canvas, click_area, battler_id);
        }
        if is_player_side && let Some(step) = cursors.step_options.iter().find(|step| step.destination == cell) {
            canvas.add_click_region(click_area, vec![step.key, Key::Confirm]);
        }
        if is_highlighted && (is_step_cursor_active || is_aisle && cursors.target_selection.is_some()) {
            canvas.draw_focus_arrow(area.x - 1, area.y, "▶", true);
        }
        if is_aisle && let Some(idol_id) = occupant_id {
            let lane_offset = self.session.battle.rules.get_lane_offset(roster, idol_id);
            canvas.put_symbol(area.x + 1, area.y, get_lane_offset_symbol(lane_offset), color, BLACK);
        }
    }

    /// Makes a click on `area` select `battler_id`, if the target menu lists it.
    pub(super) fn add_target_click_region(&self, canvas: &mut Canvas, area: Area, battler_id: BattlerId) {
        if let Some(input) = &self.command_input
            && let Some(target_menu) = input.get_target_menu()
            && let Some(row_index) = target_menu.rows.iter().position(|row| row.value == battler_id)
        {
            canvas.add_click_region(area, Key::build_row_selection(row_index));
        }
    }

    /// Heroes are cyan, idols have their own color, and hostile factions alternate between two colors.
    pub(super) fn get_battler_color(&self, battler_id: BattlerId) -> Rgb {
        let roster = &self.timeline.roster;
        let FactionId(faction_index) = roster[battler_id].faction;
        match roster.allegiance(battler_id) {
            Allegiance::Player => CYAN,
            Allegiance::Neutral => {
                self.session.battle.rules.get_battler_info(battler_id).idol.map_or(WHITE, |idol| idol.colour)
            }
            Allegiance::Hostile if faction_index.is_multiple_of(2) => VIOLET,
            Allegiance::Hostile => ORANGE,
        }
    }

    /// An idol's symbol, a monster's letter, or the name's initial. If that is not one column wide, the battler's number.
    pub(super) fn get_board_symbol(&self, battler_id: BattlerId) -> String {
        let battler = &self.timeline.roster[battler_id];
        let idol = self.session.battle.rules.get_battler_info(battler_id).idol;
        let idol_symbol = idol.map(|idol| char::from(idol.symbol.0));
        let mut initial = battler.name.chars().next();
        if !self.create_narrator().is_hero(battler_id) {
            // Lowercase distinguishes a monster without a letter from a hero with the same initial.
            initial = initial.and_then(|character| character.to_lowercase().next());
        }
        match idol_symbol.or(battler.letter).or(initial).map(String::from) {
            Some(symbol) if measure_width(&symbol) == 1 => symbol,
            _ => (battler_id.0 + 1).to_string(),
        }
    }
}
