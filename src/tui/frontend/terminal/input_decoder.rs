//! Splits a terminal's bytes into events. The game uses no Alt combinations, so Esc before a key is two keys.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};

const ESCAPE: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
/// An Esc byte that no byte follows within this time is the Esc key, and not the start of a sequence.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(25);
/// How long the rest of any other sequence, or of a paste, may take.
const SEQUENCE_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct InputDecoder {
    /// The start of an event that is not complete yet.
    pending_bytes: Vec<u8>,
}

impl InputDecoder {
    pub fn decode(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for &byte in bytes {
            let is_after_escape = self.pending_bytes == [ESCAPE] && !matches!(byte, b'[' | b'O');
            // A control character ends any sequence but a paste, so an incomplete sequence cannot consume Ctrl-C.
            let is_interruption = byte.is_ascii_control() && !self.pending_bytes.starts_with(PASTE_START);
            if is_after_escape || is_interruption {
                events.extend(self.flush());
            }
            self.pending_bytes.push(byte);
            if self.pending_bytes == [ESCAPE] {
                continue;
            }
            match terminput::Event::parse_from(&self.pending_bytes) {
                Ok(None) => continue,
                Ok(Some(event)) => events.extend(terminput_crossterm::to_crossterm(event).ok()),
                Err(_) => {}
            }
            self.pending_bytes.clear();
        }
        events
    }

    /// How long to wait for more bytes before calling [`Self::flush`]; `None` if nothing is pending.
    pub fn get_timeout(&self) -> Option<Duration> {
        match self.pending_bytes[..] {
            [] => None,
            [ESCAPE] => Some(ESCAPE_TIMEOUT),
            _ => Some(SEQUENCE_TIMEOUT),
        }
    }

    /// Discards the pending bytes. They produce an event only if they are a single Esc.
    pub fn flush(&mut self) -> Vec<Event> {
        let is_escape_key = self.pending_bytes == [ESCAPE];
        self.pending_bytes.clear();
        if is_escape_key { vec![Event::Key(KeyCode::Esc.into())] } else { Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_keys(chunks: &[&[u8]]) -> Vec<KeyCode> {
        let mut decoder = InputDecoder::default();
        let mut events = Vec::from_iter(chunks.iter().flat_map(|bytes| decoder.decode(bytes)));
        events.extend(decoder.flush());
        events.iter().filter_map(Event::as_key_event).map(|key| key.code).collect()
    }

    #[test]
    fn escape_and_the_next_key_in_one_read_are_two_keys() {
        use KeyCode::*;
        assert_eq!(decode_keys(&[b"\x1b\r"]), [Esc, Enter]);
        assert_eq!(decode_keys(&[b"\x1b\x1b"]), [Esc, Esc]);
        assert_eq!(decode_keys(&[b"\x1b\x1b[A\x1bq"]), [Esc, Up, Esc, Char('q')]);
    }

    #[test]
    fn an_event_may_be_split_over_reads() {
        assert_eq!(decode_keys(&[b"\x1b", b"[", b"B\xef\xbd", b"\x91"]), [KeyCode::Down, KeyCode::Char('ｑ')]);
    }

    #[test]
    fn ctrl_c_is_decoded_after_an_incomplete_sequence() {
        assert_eq!(decode_keys(&[b"\x1b[1;\x03"]), [KeyCode::Char('c')]);
    }

    #[test]
    fn a_paste_is_one_event() {
        let events = InputDecoder::default().decode(b"\x1b[200~q\r\x1b[A\x1b[201~");
        assert_eq!(events, [Event::Paste("q\r\x1b[A".to_owned())]);
    }
}
