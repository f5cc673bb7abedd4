//! Synthesizes samples from notes.

use std::sync::Arc;

use crate::content::sound::{Note, Sound, Tone};

/// The durations of the ramps at the start and the end of a note, which prevent clicks.
const ATTACK_SECONDS: f32 = 0.003;
const RELEASE_SECONDS: f32 = 0.008;
/// A note's amplitude decays from 1 towards `SUSTAIN_LEVEL`, and is halfway there after `DECAY_SECONDS`.
const SUSTAIN_LEVEL: f32 = 0.45;
const DECAY_SECONDS: f32 = 0.15;
/// Relative to the melody.
const BASS_GAIN: f32 = 0.7;
/// The number of random values that noise takes in one period of its pitch.
const NOISE_VALUES_PER_CYCLE: f32 = 8.0;

/// An iterator over the samples of one sound, each from -1 to 1.
pub struct Synth {
    sound: Arc<Sound>,
    melody: Channel,
    bass: Channel,
    volume: f32,
}

impl Synth {
    /// `sample_rate` is in samples per second.
    pub fn new(sound: Arc<Sound>, sample_rate: u32) -> Self {
        let samples_per_step = (*sound.step as u64 * u64::from(sample_rate) / 1000).max(1);
        let channel = Channel { sample_rate: sample_rate as f32, samples_per_step, ..Channel::default() };
        let volume = *sound.volume as f32 / 100.0;
        Self { sound, melody: channel.clone(), bass: channel, volume }
    }
}

impl Iterator for Synth {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let melody_sample = self.melody.generate_sample(&self.sound.melody.notes)?;
        let bass_sample = self.bass.generate_sample(&self.sound.bass.notes).unwrap_or(0.0);
        Some(self.volume * (melody_sample + BASS_GAIN * bass_sample) / (1.0 + BASS_GAIN))
    }
}

/// The playback state of one voice.
#[derive(Clone, Default)]
struct Channel {
    sample_rate: f32,
    samples_per_step: u64,
    note_index: usize,
    /// Relative to the start of the current note.
    sample_index: u64,
    /// The position in the wave's period, from 0 to 1.
    phase: f32,
    /// The change of `phase` per sample.
    phase_increment: f32,
    /// The state of a linear congruential generator.
    noise_state: u32,
}

impl Channel {
    /// Returns `None` after the last of `notes`, which must be the same in every call.
    fn generate_sample(&mut self, notes: &[Note]) -> Option<f32> {
        let note = notes.get(self.note_index)?;
        if self.sample_index == 0 {
            self.start_tone(note.tone);
        }
        let amplitude = match note.tone {
            Tone::Rest => 0.0,
            Tone::Square(_) => sample_square_wave(self.phase, self.phase_increment),
            Tone::Noise(_) => self.noise_state as i32 as f32 / i32::MAX as f32,
        };
        self.advance_phase();

        let remaining_sample_count = u64::from(note.step_count) * self.samples_per_step - self.sample_index - 1;
        let elapsed_seconds = self.sample_index as f32 / self.sample_rate;
        let remaining_seconds = remaining_sample_count as f32 / self.sample_rate;
        if remaining_sample_count == 0 {
            self.note_index += 1;
            self.sample_index = 0;
        } else {
            self.sample_index += 1;
        }
        Some(amplitude * compute_envelope(elapsed_seconds, remaining_seconds))
    }

    fn start_tone(&mut self, tone: Tone) {
        self.phase = 0.0;
        self.phase_increment = match tone {
            Tone::Rest => 0.0,
            Tone::Square(pitch) => compute_frequency_hz(pitch) / self.sample_rate,
            Tone::Noise(pitch) => NOISE_VALUES_PER_CYCLE * compute_frequency_hz(pitch) / self.sample_rate,
        };
    }

    fn advance_phase(&mut self) {
        self.phase += self.phase_increment;
        if self.phase >= 1.0 {
            self.phase = self.phase.fract();
            self.noise_state = self.noise_state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        }
    }
}

fn compute_frequency_hz(midi_pitch: u8) -> f32 {
    440.0 * ((f32::from(midi_pitch) - 69.0) / 12.0).exp2()
}

/// Smooths each edge over two samples (PolyBLEP), because a discontinuity aliases into inharmonic frequencies.
fn sample_square_wave(phase: f32, phase_increment: f32) -> f32 {
    let half_period_phase = phase % 0.5;
    let edge_distance = (half_period_phase.min(0.5 - half_period_phase) / phase_increment).min(1.0);
    (edge_distance * (2.0 - edge_distance)).copysign(0.5 - phase)
}

/// The gain of a note that started `elapsed_seconds` ago and ends in `remaining_seconds`.
fn compute_envelope(elapsed_seconds: f32, remaining_seconds: f32) -> f32 {
    let ramp_gain = (elapsed_seconds / ATTACK_SECONDS).min(remaining_seconds / RELEASE_SECONDS).min(1.0);
    let decay_gain = SUSTAIN_LEVEL + (1.0 - SUSTAIN_LEVEL) * DECAY_SECONDS / (DECAY_SECONDS + elapsed_seconds);
    ramp_gain * decay_gain
}
