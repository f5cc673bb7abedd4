//! The handle through which the game controls the audio thread.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use foldhash::HashMap;

use super::mixer::MixerCommand;
#[cfg(any(all(target_os = "linux", feature = "alsa"), target_os = "macos", windows))]
use super::native;
#[cfg(target_os = "linux")]
use super::pulse::PulseStream;
use crate::content::Content;
use crate::content::sound::Sound;
use crate::document::Id;

/// Plays effects over looping music. No call blocks or fails: without an audio device it is silent.
pub struct AudioPlayer {
    content: Arc<Content>,
    /// One shared copy of each sound played so far, because the mixer compares sounds by pointer.
    sound_cache: RefCell<HashMap<Id<Sound>, Arc<Sound>>>,
    music_id: Option<Id<Sound>>,
    /// `Some` while enabled. When it is dropped, the audio thread fades out and exits.
    pub(super) command_sender: Option<Sender<MixerCommand>>,
}

impl AudioPlayer {
    /// Creates a disabled player.
    pub fn new(content: impl Into<Arc<Content>>) -> Self {
        Self { content: content.into(), sound_cache: RefCell::default(), music_id: None, command_sender: None }
    }

    /// Each change from disabled to enabled reconnects, so it also finds a sound server that has restarted.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        if !is_enabled {
            self.command_sender = None;
        } else if self.command_sender.is_none() {
            let (command_sender, command_receiver) = mpsc::channel();
            self.command_sender = Some(command_sender);
            self.send_music_command();
            let _ = thread::Builder::new().name("sound".into()).spawn(move || run_audio_thread(command_receiver));
        }
    }

    /// Plays an effect once, over the music. An unknown `sound_name` is ignored.
    pub fn play_effect(&self, sound_name: &str) {
        if let Some(sound_id) = self.find_sound_id(sound_name) {
            self.send_command(MixerCommand::PlayEffect(self.get_sound(sound_id)));
        }
    }

    /// Loops music, now or when next enabled. Repeating `sound_name` has no effect; an unknown one stops the music.
    pub fn set_music(&mut self, sound_name: Option<&str>) {
        let music_id = sound_name.and_then(|name| self.find_sound_id(name));
        if music_id != self.music_id {
            self.music_id = music_id;
            self.send_music_command();
        }
    }

    fn find_sound_id(&self, sound_name: &str) -> Option<Id<Sound>> {
        self.content.names.find(sound_name).ok()
    }

    fn get_sound(&self, sound_id: Id<Sound>) -> Arc<Sound> {
        let mut sound_cache = self.sound_cache.borrow_mut();
        Arc::clone(sound_cache.entry(sound_id).or_insert_with(|| Arc::new(self.content.sounds[sound_id].clone())))
    }

    fn send_music_command(&self) {
        self.send_command(MixerCommand::SetMusic(self.music_id.map(|music_id| self.get_sound(music_id))));
    }

    pub(super) fn send_command(&self, command: MixerCommand) {
        if let Some(command_sender) = &self.command_sender {
            // Fails if the audio thread found no device and has dropped the receiver.
            let _ = command_sender.send(command);
        }
    }
}

/// Plays on the first available device, until the player is disabled or the device disconnects.
#[allow(clippy::needless_return, reason = "the statement after it is compiled in some configurations only")]
fn run_audio_thread(command_receiver: Receiver<MixerCommand>) {
    #[cfg(target_os = "linux")]
    if let Some(stream) = PulseStream::open() {
        let _ = stream.run_playback(command_receiver);
        return;
    }
    #[cfg(any(all(target_os = "linux", feature = "alsa"), target_os = "macos", windows))]
    native::run_playback(command_receiver);
}
