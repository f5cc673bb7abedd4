//! Drives an in-process `App` on a fake clock, and renders it into a buffer.

use std::time::Duration;

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use drawsnear::campaign::{Duels, Gauntlet, Run};
use drawsnear::content::{Content, dq1};
use drawsnear::rules::dq1::Hero;
use drawsnear::tui::preview::{Preview, PreviewSource};
use drawsnear::tui::{App, Key, Options, Shades, Speed};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::fixtures::{BATTLE_CONTENT, ISLE_CONTENT};
use super::sandbox::Sandbox;
use super::screen::{
    MAX_MENU_ROWS, SCREEN_HEIGHT, SCREEN_WIDTH, find_text_position, format_buffer, has_word_prefix, read_menu_label,
};

/// Shorter than any animation frame, and than the delay between two streamed characters.
pub const TICK_DURATION: Duration = Duration::from_millis(10);
/// Longer than any animation.
pub const ONE_MINUTE: Duration = Duration::from_secs(60);
/// The number of frames that a wait renders before it fails.
const MAX_WAIT_FRAMES: usize = 3000;

pub const LEFT_CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);
pub const RIGHT_CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Right);

pub fn create_mouse_event(kind: MouseEventKind, position: Position) -> MouseEvent {
    MouseEvent { kind, column: position.x, row: position.y, modifiers: KeyModifiers::NONE }
}

pub fn create_instant_options() -> Options {
    Options { speed: Speed::Instant, ..Options::default() }
}

/// Instant text speed, with saves and settings stored in `sandbox`.
pub fn create_storage_options(sandbox: &Sandbox) -> Options {
    Options { storage_paths: Some(sandbox.create_storage_paths()), ..create_instant_options() }
}

struct Frame {
    buffer: Buffer,
    focus_position: Option<Position>,
}

pub struct AppDriver {
    pub app: App,
}

impl AppDriver {
    /// Starts on the title screen.
    pub fn new(content: &'static Content, options: Options) -> Self {
        Self { app: App::new(content, options) }
    }

    pub fn start_duel(enemy_id: &str, hero: Hero, options: Options) -> Self {
        let fights = [dq1::Fight::against(BATTLE_CONTENT.names.find(enemy_id).unwrap())];
        let duels = Duels::new(&BATTLE_CONTENT, &fights, None, hero, false, options.seed);
        Self::start_run(Run::Duels(duels), options)
    }

    /// Starts the whole set, or only the fight at the zero-based `fight_index`.
    pub fn start_party_set(set_id: &str, fight_index: Option<usize>, options: Options) -> Self {
        let set = BATTLE_CONTENT.names.find(set_id).unwrap();
        let gauntlet = Gauntlet::new(&BATTLE_CONTENT, set, fight_index, None, options.seed);
        Self::start_run(Run::Gauntlet(gauntlet), options)
    }

    fn start_run(run: Run<'static>, options: Options) -> Self {
        let mut game = Self::new(&BATTLE_CONTENT, options);
        game.app.start(run);
        game
    }

    /// Starts a new isle journey at instant text speed, and stops at the town menu.
    #[track_caller]
    pub fn start_journey(options: Options) -> Self {
        let has_save_slots = options.storage_paths.is_some();
        let mut game = Self::new(&ISLE_CONTENT, Options { speed: Speed::Instant, ..options });
        game.select("The Isle");
        if has_save_slots {
            game.select("Slot 1");
        }
        game.dismiss_page("Your name").select("Brisk").dismiss_page("steps off the boat");
        game
    }

    /// Opens the preview of all built-in content.
    pub fn start_preview() -> Self {
        let source = PreviewSource { pack_paths: Vec::new(), base_pack_count: 0, language: "en".into() };
        let mut game = Self::new(&BATTLE_CONTENT, Options::default());
        game.app.show_preview(Preview::open(source, None, Content::built_in().unwrap()).unwrap());
        game
    }

    fn render_frame(&mut self, width: u16, height: u16) -> Frame {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let focus_position = self.app.draw(&mut buffer, Shades::Many).map(Position::from);
        Frame { buffer, focus_position }
    }

    pub fn render_at_size(&mut self, width: u16, height: u16) -> Buffer {
        self.render_frame(width, height).buffer
    }

    pub fn render_buffer(&mut self) -> Buffer {
        self.render_at_size(SCREEN_WIDTH, SCREEN_HEIGHT)
    }

    pub fn render_text(&mut self) -> String {
        format_buffer(&self.render_buffer())
    }

    pub fn is_text_visible(&mut self, text: &str) -> bool {
        self.render_text().contains(text)
    }

    #[track_caller]
    pub fn locate_text(&mut self, text: &str) -> Position {
        let screen = self.render_text();
        let Some(position) = find_text_position(&screen, text) else { panic!("`{text}` not found in:\n{screen}") };
        position
    }

    /// Renders a frame before the key, as the event loop does.
    pub fn press_key(&mut self, key: Key) -> &mut Self {
        self.render_buffer();
        self.app.key(key);
        self
    }

    pub fn press_keys(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.press_key(key);
        }
        self
    }

    /// Moves the focus down the active menu to the row whose label starts with the words of `label`.
    #[track_caller]
    pub fn focus_row(&mut self, label: &str) -> &mut Self {
        for _ in 0..MAX_MENU_ROWS {
            let frame = self.render_frame(SCREEN_WIDTH, SCREEN_HEIGHT);
            let Some(arrow_position) = frame.focus_position else { break };
            if has_word_prefix(&read_menu_label(&format_buffer(&frame.buffer), arrow_position), label) {
                return self;
            }
            self.app.key(Key::Down);
        }
        panic!("no active menu has the row `{label}`:\n{}", self.render_text());
    }

    /// Focuses the menu row `label`, and confirms it.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        self.focus_row(label).press_key(Key::Confirm)
    }

    /// Commands the current party member to attack the target that the cursor starts on.
    #[track_caller]
    pub fn attack_default_target(&mut self) -> &mut Self {
        self.select("Fight").press_key(Key::Confirm)
    }

    /// Walks back and forth west of the isle's town until a random encounter starts.
    #[track_caller]
    pub fn walk_until_encounter(&mut self) -> &mut Self {
        for _ in 0..MAX_WAIT_FRAMES {
            if self.is_text_visible("Dummy") {
                return self;
            }
            self.press_keys(&[Key::Left, Key::Left, Key::Right]);
        }
        panic!("no encounter started:\n{}", self.render_text());
    }

    /// Asserts that `expected_text` is visible, and presses Confirm.
    #[track_caller]
    pub fn dismiss_page(&mut self, expected_text: &str) -> &mut Self {
        self.locate_text(expected_text);
        self.press_key(Key::Confirm)
    }

    /// Presses Confirm, without advancing the clock, until `text` is visible. Fails after `max_press_count` presses.
    #[track_caller]
    pub fn confirm_until_visible(&mut self, text: &str, max_press_count: usize) -> &mut Self {
        for _ in 0..max_press_count {
            if self.is_text_visible(text) {
                break;
            }
            self.press_key(Key::Confirm);
        }
        let screen = self.render_text();
        assert!(screen.contains(text), "`{text}` is not visible after {max_press_count} key presses:\n{screen}");
        self
    }

    /// Renders a frame before the event, as the event loop does.
    pub fn send_mouse_event(&mut self, kind: MouseEventKind, position: Position) -> &mut Self {
        self.render_buffer();
        self.app.handle_mouse_event(create_mouse_event(kind, position));
        self
    }

    #[track_caller]
    pub fn click_text(&mut self, text: &str) -> &mut Self {
        let position = self.locate_text(text);
        self.send_mouse_event(LEFT_CLICK, position)
    }

    pub fn advance_clock(&mut self, elapsed: Duration) -> &mut Self {
        self.app.tick(elapsed);
        self
    }

    /// Advances the clock by `TICK_DURATION` until a frame satisfies `predicate`. Returns all frames up to that one.
    #[track_caller]
    pub fn wait_until(&mut self, predicate: impl Fn(&str) -> bool) -> Vec<String> {
        let mut frames = vec![self.render_text()];
        while let Some(frame) = frames.last().filter(|frame| !predicate(frame)) {
            assert!(frames.len() < MAX_WAIT_FRAMES, "timed out after {MAX_WAIT_FRAMES} frames; last frame:\n{frame}");
            frames.push(self.advance_clock(TICK_DURATION).render_text());
        }
        frames
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str) -> Vec<String> {
        self.wait_until(|frame| frame.contains(text))
    }

    #[track_caller]
    pub fn wait_for_command_menu(&mut self) -> Vec<String> {
        self.wait_for_text("Fight")
    }
}
