//! Plays the game by script on a fake clock, and records it for the README and the manual.
//!
//! `cargo run --example record` writes `docs/images/*.gif`, or into the directory given as its argument.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use drawsnear::campaign::{Duels, Gauntlet, Run};
use drawsnear::content::art::Pose;
use drawsnear::content::{Content, dq1};
use drawsnear::rules::dq1::Hero;
use drawsnear::tui::{App, Key, Options, Shades};
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics_unicodefonts::MONO_10X20;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

const SCREEN_AREA: Rect = Rect::new(0, 0, 80, 24);
const CELL_SIZE: Size = Size::new(10, 20);
const IMAGE_SIZE: Size =
    Size::new(CELL_SIZE.width * SCREEN_AREA.width as u32, CELL_SIZE.height * SCREEN_AREA.height as u32);
const FRAME_INTERVAL: Duration = Duration::from_millis(40);

/// RGBA bytes. What is not drawn stays transparent, and shows the frame before.
struct FrameImage(Vec<u8>);

impl OriginDimensions for FrameImage {
    fn size(&self) -> Size {
        IMAGE_SIZE
    }
}

impl DrawTarget for FrameImage {
    type Color = Rgb888;
    type Error = !;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), !> {
        for Pixel(position, color) in pixels {
            let offset = 4 * (position.y as usize * IMAGE_SIZE.width as usize + position.x as usize);
            self.0[offset..offset + 4].copy_from_slice(&[color.r(), color.g(), color.b(), 255]);
        }
        Ok(())
    }
}

struct Recorder {
    app: App,
    last_frame: Buffer,
    frames: Vec<gif::Frame<'static>>,
}

impl Recorder {
    fn new(content: &Content, seed: u64) -> Self {
        let app = App::new(content, Options { seed, ..Options::default() });
        Self { app, last_frame: Buffer::empty(SCREEN_AREA), frames: Vec::new() }
    }

    fn capture_frame(&mut self) {
        let mut screen = Buffer::empty(SCREEN_AREA);
        self.app.draw(&mut screen, Shades::Many);
        if screen != self.last_frame {
            let mut image = FrameImage(vec![0; 4 * (IMAGE_SIZE.width * IMAGE_SIZE.height) as usize]);
            for (x, y, cell) in self.last_frame.diff(&screen) {
                let cell_origin = Point::new(x.into(), y.into()).component_mul(Point::zero() + CELL_SIZE);
                let [foreground, background] = [cell.fg, cell.bg].map(|color| {
                    if let Color::Rgb(red, green, blue) = color { Rgb888::new(red, green, blue) } else { Rgb888::BLACK }
                });
                let Ok(()) = image.fill_solid(&Rectangle::new(cell_origin, CELL_SIZE), background);
                let style = MonoTextStyle::new(&MONO_10X20, foreground);
                // The font has no tick but the root sign.
                let Ok(_) = Text::with_baseline(&cell.symbol().replace('✓', "√"), cell_origin, style, Baseline::Top)
                    .draw(&mut image);
            }
            let frame =
                gif::Frame::from_rgba_speed(IMAGE_SIZE.width as u16, IMAGE_SIZE.height as u16, &mut image.0, 10);
            self.frames.push(gif::Frame { dispose: gif::DisposalMethod::Keep, ..frame });
            self.last_frame = screen;
        }
        if let Some(frame) = self.frames.last_mut() {
            frame.delay += FRAME_INTERVAL.as_millis() as u16 / 10;
        }
        self.app.tick(FRAME_INTERVAL);
    }

    fn record_for(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / FRAME_INTERVAL.as_secs_f64()) as u32 {
            self.capture_frame();
        }
        self
    }

    fn is_text_visible(&self, text: &str) -> bool {
        self.last_frame.content.iter().map(|cell| cell.symbol()).collect::<String>().contains(text)
    }

    /// Records until one of `expected_texts` is on the screen.
    fn record_until(&mut self, expected_texts: &[&str]) -> &mut Self {
        for _ in 0..2000 {
            self.capture_frame();
            if expected_texts.iter().any(|text| self.is_text_visible(text)) {
                return self;
            }
        }
        panic!("timed out waiting for one of {expected_texts:?}");
    }

    fn press_keys(&mut self, keys: &[Key], seconds: f64) -> &mut Self {
        for &key in keys {
            self.app.key(key);
            self.record_for(seconds);
        }
        self
    }

    fn discard_frames(&mut self) -> &mut Self {
        self.last_frame = Buffer::empty(SCREEN_AREA);
        self.frames.clear();
        self
    }

    fn save(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        let mut gif = gif::Encoder::new(File::create(path)?, IMAGE_SIZE.width as u16, IMAGE_SIZE.height as u16, &[])?;
        gif.set_repeat(gif::Repeat::Infinite)?;
        Ok(self.frames.iter().try_for_each(|frame| gif.write_frame(frame))?)
    }
}

/// The keys that choose the usual answer to `pose`.
fn get_answer_keys(pose: Pose) -> &'static [Key] {
    use Key::{Confirm, Down};
    match pose {
        Pose::Windup => &[Down, Down, Confirm],
        Pose::Chant | Pose::Flee => &[Down, Confirm, Confirm],
        Pose::Exposed => &[Down, Confirm, Down, Confirm],
        Pose::Airborne => &[Down, Confirm, Down, Down, Confirm],
        Pose::Shield => &[Down, Confirm, Down, Down, Down, Confirm],
        _ => &[Confirm],
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    use Key::{Confirm, Down, Right};
    let content = &Content::built_in()?;
    let output_directory = std::env::args().nth(1).unwrap_or("docs/images".into());
    let output_directory = Path::new(&output_directory);

    let mut duel = Recorder::new(content, 1);
    let dragon_id = content.names.find("moss-dragon")?;
    let hero = Hero::at_level(&content.dq1, 15, None);
    duel.app.start(Run::Duels(Duels::new(content, &[dq1::Fight::against(dragon_id)], None, hero, false, 3)));
    duel.record_until(&["Command"]).press_keys(&[Key::Other], 0.0).discard_frames();
    while !duel.record_until(&["Command", "Enter go on"]).is_text_visible("Enter go on") {
        let mut stances = content.dq1.iter_stances(&content.dq1.enemies[dragon_id]);
        let pose = stances.find(|stance| duel.is_text_visible(&stance.tell)).map_or_default(|stance| stance.pose);
        duel.record_for(1.6).press_keys(get_answer_keys(pose), 0.25);
    }
    duel.record_for(2.5).save(&output_directory.join("duel.gif"))?;

    let mut party = Recorder::new(content, 1);
    party.app.start(Run::Gauntlet(Gauntlet::new(content, content.names.find("gauntlet")?, Some(9), None, 1)));
    party
        .press_keys(&[Confirm], 0.1)
        .record_until(&["Guard"])
        .press_keys(&[Key::Other], 0.0)
        .discard_frames()
        .record_for(1.5);
    party.press_keys(
        &[Confirm, Right, Confirm, Down, Confirm, Down, Confirm, Confirm, Confirm, Confirm, Confirm, Confirm],
        0.6,
    );
    party.record_until(&["Guard"]).record_for(1.5).save(&output_directory.join("party.gif"))?;

    let mut journey = Recorder::new(content, 1);
    journey
        .press_keys(&[Down, Confirm, Confirm, Confirm, Confirm, Confirm, Confirm, Key::Back], 0.1)
        .discard_frames()
        .record_for(1.5);
    while !journey.is_text_visible("Enter skip") {
        journey.press_keys(&[Right], 0.2);
        if journey.frames.len() > 60 {
            break;
        }
    }
    journey.record_for(2.5).save(&output_directory.join("journey.gif"))
}
