//! Mixes effects with looping music.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use super::synth::Synth;
use crate::content::sound::Sound;

/// Gains are fractions of full scale.
const MUSIC_GAIN: f32 = 0.11;
const EFFECT_GAIN: f32 = 0.22;
/// Starting an effect beyond this limit stops the oldest.
const MAX_CONCURRENT_EFFECTS: usize = 3;
/// The fade-out duration of a track that is stopped early.
const FADE_OUT_SECONDS: f32 = 0.015;
/// The silence after the player is disabled, which flushes the fade-out through the device's buffer.
const DRAIN_SECONDS: f32 = 0.2;
/// Attenuates the high harmonics of a square wave.
const LOW_PASS_CUTOFF_HZ: f32 = 3500.0;
/// Smaller filter states are flushed to zero: they would converge on a subnormal number, which is slow to process.
const MIN_FILTER_AMPLITUDE: f32 = 1e-9;

pub enum MixerCommand {
    PlayEffect(Arc<Sound>),
    SetMusic(Option<Arc<Sound>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TrackKind {
    /// Plays once.
    Effect,
    /// Loops until stopped.
    Music,
}

struct Track {
    kind: TrackKind,
    sound: Arc<Sound>,
    synth: Synth,
    has_started: bool,
    is_stopping: bool,
    /// Starts at 1. The track is removed at 0.
    gain: f32,
}

impl Track {
    fn stop(&mut self) {
        self.is_stopping = true;
        if !self.has_started {
            self.gain = 0.0;
        }
    }

    fn restart(&mut self, sample_rate: u32) {
        self.synth = Synth::new(Arc::clone(&self.sound), sample_rate);
    }

    fn generate_sample(&mut self, sample_rate: u32) -> f32 {
        self.has_started = true;
        if self.is_stopping {
            self.gain = (self.gain - 1.0 / (FADE_OUT_SECONDS * sample_rate as f32)).max(0.0);
        }
        match (self.synth.next(), self.kind) {
            (Some(sample), TrackKind::Music) => sample * self.gain * MUSIC_GAIN,
            (Some(sample), TrackKind::Effect) => sample * self.gain * EFFECT_GAIN,
            (None, TrackKind::Music) => {
                self.restart(sample_rate);
                self.synth.next().unwrap_or(0.0)
            }
            (None, TrackKind::Effect) => {
                self.gain = 0.0;
                0.0
            }
        }
    }
}

pub struct Mixer {
    command_receiver: Receiver<MixerCommand>,
    /// In samples per second.
    sample_rate: u32,
    tracks: Vec<Track>,
    /// The previous output of the low-pass filter.
    filter_state: f32,
    /// The number of samples generated since the player was disabled, or `None` while it is enabled.
    drained_sample_count: Option<usize>,
}

impl Mixer {
    pub fn new(command_receiver: Receiver<MixerCommand>, sample_rate: u32) -> Self {
        Self { command_receiver, sample_rate, tracks: Vec::new(), filter_state: 0.0, drained_sample_count: None }
    }

    /// Switches to another device's `sample_rate`, which drops the effects and restarts the music.
    #[cfg(any(test, feature = "alsa", not(target_os = "linux")))]
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate;
        self.tracks.retain(|track| track.kind == TrackKind::Music && !track.is_stopping);
        for track in &mut self.tracks {
            track.restart(sample_rate);
        }
    }

    /// Processes pending commands, then fills `samples` with values from -1 to 1.
    pub fn fill_buffer(&mut self, samples: &mut [f32]) {
        self.process_commands();
        let smoothing_factor = 1.0 - (-TAU * LOW_PASS_CUTOFF_HZ / self.sample_rate as f32).exp();
        for sample in samples.iter_mut() {
            let mixed_sample: f32 = self.tracks.iter_mut().map(|track| track.generate_sample(self.sample_rate)).sum();
            self.filter_state += smoothing_factor * (mixed_sample - self.filter_state);
            if self.filter_state.abs() < MIN_FILTER_AMPLITUDE {
                self.filter_state = 0.0;
            }
            // Soft clipping: `tanh` is nearly linear at low amplitudes.
            *sample = self.filter_state.tanh();
        }
        self.remove_finished_tracks();
        if let Some(sample_count) = &mut self.drained_sample_count {
            *sample_count += samples.len();
        }
    }

    /// Whether the player was disabled at least `DRAIN_SECONDS` ago, so that the device can be released.
    pub fn is_finished(&self) -> bool {
        let min_sample_count = DRAIN_SECONDS * self.sample_rate as f32;
        self.drained_sample_count.is_some_and(|sample_count| sample_count as f32 >= min_sample_count)
    }

    /// Processes pending commands, and returns whether the player is still enabled.
    pub fn process_commands(&mut self) -> bool {
        loop {
            match self.command_receiver.try_recv() {
                Ok(MixerCommand::PlayEffect(sound)) => self.play_effect(sound),
                Ok(MixerCommand::SetMusic(music)) => self.set_music(music),
                Err(TryRecvError::Empty) => return true,
                Err(TryRecvError::Disconnected) => {
                    for track in &mut self.tracks {
                        track.stop();
                    }
                    self.drained_sample_count.get_or_insert(0);
                    return false;
                }
            }
        }
    }

    fn play_effect(&mut self, sound: Arc<Sound>) {
        for track in self.iter_active_tracks(TrackKind::Effect) {
            if Arc::ptr_eq(&track.sound, &sound) {
                track.stop();
            }
        }
        for track in self.iter_active_tracks(TrackKind::Effect).rev().skip(MAX_CONCURRENT_EFFECTS - 1) {
            track.stop();
        }
        self.start_track(TrackKind::Effect, sound);
    }

    fn set_music(&mut self, music: Option<Arc<Sound>>) {
        for track in self.iter_active_tracks(TrackKind::Music) {
            track.stop();
        }
        if let Some(sound) = music {
            self.start_track(TrackKind::Music, sound);
        }
    }

    /// The tracks of `kind` that have not been stopped, oldest first.
    fn iter_active_tracks(&mut self, kind: TrackKind) -> impl DoubleEndedIterator<Item = &mut Track> {
        self.tracks.iter_mut().filter(move |track| track.kind == kind && !track.is_stopping)
    }

    fn start_track(&mut self, kind: TrackKind, sound: Arc<Sound>) {
        self.remove_finished_tracks();
        let synth = Synth::new(Arc::clone(&sound), self.sample_rate);
        self.tracks.push(Track { kind, sound, synth, has_started: false, is_stopping: false, gain: 1.0 });
    }

    fn remove_finished_tracks(&mut self) {
        self.tracks.retain(|track| track.gain > 0.0);
    }
}
