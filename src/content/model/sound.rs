//! Effects and tunes: notes for two square-wave voices, written as one token per step.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::document::BoundedInt;

/// The maximum number of steps in one voice.
const MAX_STEP_COUNT: u32 = 4096;

/// An effect or a tune. Only the way it is played tells them apart.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Sound {
    /// The length of one step, in milliseconds.
    pub step: BoundedInt<10, 2000>,
    /// How loud it is, in percent.
    #[serde(default = "BoundedInt::<0, 100>::from_const::<100>")]
    pub volume: BoundedInt<0, 100>,
    /// One word a step: a note such as `c4`, noise such as `x4`, `-` to hold or `.` to rest. `|` ends a bar.
    pub melody: Voice,
    /// A second voice, as long as the melody.
    #[serde(default)]
    pub bass: Voice,
}

/// The output of a voice during one note. Pitches are MIDI numbers: `c4` is 60.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Rest,
    Square(u8),
    Noise(u8),
}

impl Tone {
    /// Parses a `token` such as `c4`, `f#5`, `bb3` or `x4`.
    fn parse(token: &str) -> Option<Self> {
        let (&octave_digit, name) = token.as_bytes().split_last()?;
        if !(b'1'..=b'7').contains(&octave_digit) {
            return None;
        }
        let c_pitch = 12 * (octave_digit - b'0' + 1);
        let compute_pitch = |letter: u8| Some(c_pitch + get_semitone_offset(letter)?);
        match *name {
            [b'x'] => Some(Self::Noise(c_pitch)),
            [letter] => Some(Self::Square(compute_pitch(letter)?)),
            [letter, b'#'] => Some(Self::Square(compute_pitch(letter)? + 1)),
            [letter, b'b'] => Some(Self::Square(compute_pitch(letter)? - 1)),
            _ => None,
        }
    }
}

/// The number of semitones from C to the natural note `letter`.
fn get_semitone_offset(letter: u8) -> Option<u8> {
    match letter {
        b'c' => Some(0),
        b'd' => Some(2),
        b'e' => Some(4),
        b'f' => Some(5),
        b'g' => Some(7),
        b'a' => Some(9),
        b'b' => Some(11),
        _ => None,
    }
}

/// A tone, and how many steps it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub tone: Tone,
    pub step_count: u32,
}

/// Notes, one after another.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Voice {
    pub notes: Vec<Note>,
    pub step_count: u32,
}

impl TryFrom<String> for Voice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut voice = Self::default();
        let mut first_bar_length = None;
        let bars = text.split(['|', '\n']).filter(|bar| !bar.trim().is_empty());
        for (bar_number, bar) in (1..).zip(bars) {
            let mut step_count = 0;
            for token in bar.split_whitespace() {
                step_count += 1;
                voice.add_step(token).map_err(|error| format!("bar {bar_number}, step {step_count}: {error}"))?;
            }
            let expected_count = *first_bar_length.get_or_insert(step_count);
            if step_count != expected_count {
                return Err(format!("bar {bar_number} has {step_count} steps, but the first bar has {expected_count}"));
            }
        }
        if voice.notes.is_empty() { Err("this needs at least one note, like \"c4\"".into()) } else { Ok(voice) }
    }
}

impl Voice {
    fn add_step(&mut self, token: &str) -> Result<(), String> {
        self.step_count += 1;
        if self.step_count > MAX_STEP_COUNT {
            return Err(format!("too many steps: the maximum is {MAX_STEP_COUNT}"));
        }
        if token == "-" {
            let previous_note = self.notes.last_mut().ok_or("`-` holds the note before it, but there is none")?;
            previous_note.step_count += 1;
            return Ok(());
        }
        let tone =
            if token == "." { Tone::Rest } else { Tone::parse(token).ok_or_else(|| format_token_error(token))? };
        self.notes.push(Note { tone, step_count: 1 });
        Ok(())
    }
}

fn format_token_error(token: &str) -> String {
    let escaped_token: String = token.chars().take(12).flat_map(char::escape_debug).collect();
    format!(
        "`{escaped_token}` is not a note: write one like c4, f#5 or bb3 (octaves 1 to 7), \
         x4 for noise, `-` to hold or `.` to rest"
    )
}

#[cfg(test)]
mod tests {
    use super::Tone::{Noise, Rest, Square};
    use super::*;

    #[test]
    fn voice_parses_tokens_into_notes() {
        let voice = Voice::try_from("c4 - f#5 | bb3 . b3 |\nx2 - -".to_owned()).unwrap();
        let notes: Vec<_> = voice.notes.iter().map(|note| (note.tone, note.step_count)).collect();
        assert_eq!(
            notes,
            [(Square(60), 2), (Square(78), 1), (Square(58), 1), (Rest, 1), (Square(59), 1), (Noise(36), 3)]
        );
    }

    #[test]
    fn voice_parse_error_reports_cause_and_position() {
        for (text, expected_message) in [
            ("c4 d4 | e4 h4", "bar 2, step 2: `h4` is not a note"),
            ("c9", "`c9` is not a note"),
            ("é", "`é` is not a note"),
            ("- c4", "there is none"),
            ("c4 d4 | e4", "bar 2 has 1 steps, but the first bar has 2"),
            (" | ", "at least one note"),
            (&"c4 ".repeat(4097), "too many steps"),
        ] {
            let error = Voice::try_from(text.to_owned()).unwrap_err();
            assert!(error.contains(expected_message), "{error}");
        }
    }
}
