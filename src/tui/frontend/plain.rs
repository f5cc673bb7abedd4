//! The front end for screen readers and pipes: lines of text with numbered choices. It prints each [`Prompt`], and
//! sends the same keys to the same [`App`] as the terminal front end.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::terminal::register_stop_handler;
use crate::content::TextKey;
use crate::sound::AudioPlayer;
use crate::storage::normalize_key;
use crate::tui::app::App;
use crate::tui::input::keys::{Key, expand_key_placeholders};
use crate::tui::render::ascii::transliterate;
use crate::tui::widgets::menu::MenuRow;
use crate::tui::widgets::prompt::{ExpectedInput, Prompt};

/// No valid input line is this long. The rest of a longer line is discarded.
const MAX_INPUT_BYTES: u64 = 256;
/// Auto-battle stops after this many commands, because the player cannot interrupt a battle that never ends.
const MAX_AUTO_COMMANDS: u32 = 500;
const ADVISOR_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The keys whose bound characters are accepted as input, because they do not depend on a menu's cursor.
const ACCEPTED_HOTKEYS: [Key; 9] =
    [Key::Help, Key::ReadLog, Key::Inspect, Key::Advisor, Key::Auto, Key::Map, Key::Sound, Key::SaveReplay, Key::Leave];

/// Runs `app` on standard input and output until the player quits or the input ends. Both save the game.
pub fn run_plain_mode(app: &mut App) -> io::Result<()> {
    let result =
        spawn_input_thread().and_then(|input_lines| PlainSession { app, input_lines, last_status: Vec::new() }.run());
    app.key(Key::Quit);
    result
}

/// The receiver yields each line of input, and `None` at the end of input or on a termination signal.
fn spawn_input_thread() -> io::Result<Receiver<Option<String>>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    let signal_sender = sender.clone();
    register_stop_handler(move || drop(signal_sender.send(None)))?;
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Some(line) = read_line(&mut stdin) {
            sender.send(Some(line))?;
        }
        sender.send(None)
    });
    Ok(receiver)
}

fn read_line(reader: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    let byte_count = reader.take(MAX_INPUT_BYTES).read_until(b'\n', &mut bytes).ok()?;
    if byte_count == 0 {
        return None;
    }
    if !bytes.ends_with(b"\n") {
        reader.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).trim().to_owned())
}

/// Ignores case and the amount of whitespace.
fn is_label_match(label: &str, input: &str) -> bool {
    label.to_lowercase().split_whitespace().eq(input.to_lowercase().split_whitespace())
}

struct PlainSession<'a> {
    app: &'a mut App,
    input_lines: Receiver<Option<String>>,
    /// The status lines of the previous prompt.
    last_status: Vec<String>,
}

impl PlainSession<'_> {
    fn run(&mut self) -> io::Result<()> {
        let mut audio_player = AudioPlayer::new(Arc::clone(self.app.content()));
        // The number of prompts since the last one that read input.
        let mut auto_advance_count = 0;
        let mut has_printed_welcome = false;
        while !self.app.has_quit() {
            self.app.update_audio(&mut audio_player);
            if self.app.options().should_save_after_every_key && auto_advance_count == 0 {
                self.app.save();
            }
            for message in self.app.take_new_messages() {
                self.print_text(&message)?;
            }
            let prompt = self.app.build_prompt();
            match prompt.expected_input {
                ExpectedInput::Tick => {
                    thread::sleep(ADVISOR_POLL_INTERVAL);
                    self.app.tick(ADVISOR_POLL_INTERVAL);
                }
                ExpectedInput::None => {
                    self.print_prompt(&prompt, false)?;
                    auto_advance_count += 1;
                    self.app.key(if auto_advance_count % MAX_AUTO_COMMANDS == 0 { Key::Back } else { Key::Confirm });
                }
                ExpectedInput::Choice | ExpectedInput::Text => {
                    if !has_printed_welcome {
                        self.print_text(&self.format_key_hint(TextKey::PlainWelcome))?;
                        has_printed_welcome = true;
                    }
                    auto_advance_count = 0;
                    self.prompt_until_valid(&prompt)?;
                }
            }
        }
        Ok(())
    }

    fn get_text(&self, text_key: TextKey) -> &str {
        self.app.content().text.get(text_key)
    }

    fn format_key_hint(&self, text_key: TextKey) -> String {
        expand_key_placeholders(self.get_text(text_key), &self.app.options().settings)
    }

    fn format_disabled_reason(&self, reason: &str) -> String {
        self.app.content().text.format_message(TextKey::PlainRefused, &[("why", &reason)])
    }

    /// Collapses the spaces that align text on a screen, and removes control characters and empty lines.
    fn print_text(&self, text: &str) -> io::Result<()> {
        for raw_line in text.lines() {
            let mut line = Vec::from_iter(raw_line.split_whitespace()).join(" ");
            if self.app.options().is_ascii_only {
                line = transliterate(&line);
            }
            line.retain(|character| !character.is_control());
            if !line.is_empty() {
                writeln!(io::stdout(), "{line}")?;
            }
        }
        Ok(())
    }

    /// Unless `is_verbose`, it omits unchanged status lines, and the descriptions of a brief prompt.
    fn print_prompt(&mut self, prompt: &Prompt, is_verbose: bool) -> io::Result<()> {
        let previous_status = mem::replace(&mut self.last_status, prompt.status_lines.clone());
        let status_lines = prompt.status_lines.iter().filter(|line| is_verbose || !previous_status.contains(line));
        for line in status_lines.chain(&prompt.lines) {
            self.print_text(line)?;
        }
        for (choice_number, choice) in (1..).zip(&prompt.choices) {
            self.print_text(&self.format_choice(choice_number, choice, is_verbose || !prompt.is_brief))?;
        }
        if prompt.back_key.is_some() {
            self.print_text(&format!("0. {}", self.get_text(TextKey::PlainBack)))?;
        }
        Ok(())
    }

    fn format_choice(&self, choice_number: usize, choice: &MenuRow<Vec<Key>>, should_describe: bool) -> String {
        let mut line = format!("{choice_number}. {}", choice.label);
        if !choice.annotation.is_empty() {
            line += &format!(" ({})", choice.annotation);
        }
        if should_describe && !choice.description.is_empty() {
            line += &format!(": {}", choice.description);
        }
        if let Some(reason) = &choice.disabled_reason {
            line += &format!(" [{}]", self.format_disabled_reason(reason).trim_end());
        }
        line
    }

    /// Repeats `prompt` until a line is accepted or the input ends.
    fn prompt_until_valid(&mut self, prompt: &Prompt) -> io::Result<()> {
        self.print_prompt(prompt, false)?;
        loop {
            let Some(input) = self.read_input()? else {
                self.app.key(Key::Quit);
                return Ok(());
            };
            let result = match prompt.expected_input {
                ExpectedInput::Text => self.app.submit_text_input(&input),
                _ if input.is_empty() => {
                    self.print_prompt(prompt, true)?;
                    continue;
                }
                _ => self.parse_input(&input, prompt).map(|keys| self.app.send_keys(&keys)),
            };
            let Err(error_message) = result else { return Ok(()) };
            self.print_text(&error_message)?;
            self.print_prompt(prompt, false)?;
        }
    }

    fn read_input(&mut self) -> io::Result<Option<String>> {
        let start_time = Instant::now();
        let mut stdout = io::stdout();
        write!(stdout, "> ")?;
        stdout.flush()?;
        let input = self.input_lines.recv().ok().flatten();
        self.app.tick(start_time.elapsed());
        // A terminal echoes input. Otherwise it is echoed here, so that the output is a complete transcript.
        let is_echoed = io::stdin().is_terminal() && stdout.is_terminal();
        if !is_echoed && let Some(input) = &input {
            self.print_text(input)?;
        }
        writeln!(stdout)?;
        Ok(input)
    }

    /// Accepts a choice's number or label, or a character that is bound to one of [`ACCEPTED_HOTKEYS`].
    fn parse_input(&self, input: &str, prompt: &Prompt) -> Result<Vec<Key>, String> {
        // Transliteration converts the full-width digits that a Japanese keyboard produces.
        let input_number = transliterate(input).parse::<usize>().ok();
        let is_selected = |number: usize, label: &str| input_number == Some(number) || is_label_match(label, input);
        for (choice_number, choice) in (1..).zip(&prompt.choices) {
            if is_selected(choice_number, &choice.label) {
                return match &choice.disabled_reason {
                    Some(reason) => Err(self.format_disabled_reason(reason)),
                    None => Ok(choice.value.clone()),
                };
            }
        }
        let back_key = prompt.back_key.filter(|_| is_selected(0, self.get_text(TextKey::PlainBack)));
        match back_key.or_else(|| self.parse_hotkey(input)) {
            Some(key) => Ok(vec![key]),
            None => Err(self.format_key_hint(TextKey::PlainUnknown)),
        }
    }

    fn parse_hotkey(&self, input: &str) -> Option<Key> {
        let character = input.parse().ok()?;
        let key = Key::from(self.app.options().settings.find_hotkey(normalize_key(character))?);
        ACCEPTED_HOTKEYS.contains(&key).then_some(key)
    }
}
