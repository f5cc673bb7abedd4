//! Plays through the operating system's audio API: Core Audio, WASAPI or ALSA.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize};

use super::mixer::{Mixer, MixerCommand};

/// The requested buffer duration.
const BUFFER_MS: u32 = 20;
/// The mixer's sample rate until a device is opened.
const INITIAL_SAMPLE_RATE: u32 = 48_000;
/// The delay before a stream is reopened, during which the system selects its new default device.
const REOPEN_DELAY: Duration = Duration::from_millis(200);

#[derive(PartialEq)]
enum StreamEnd {
    /// The player was disabled, or the stream failed permanently.
    Finished,
    /// The device was changed or unplugged.
    Invalidated,
}

/// Returns when the player is disabled or no device is available.
pub fn run_playback(command_receiver: Receiver<MixerCommand>) {
    // By default ALSA prints errors to stderr, which would corrupt the screen.
    #[cfg(target_os = "linux")]
    let _error_handler = alsa::Output::local_error_handler();
    let mixer = Arc::new(Mutex::new(Mixer::new(command_receiver, INITIAL_SAMPLE_RATE)));
    while play_on_default_device(Arc::clone(&mixer)) == Some(StreamEnd::Invalidated) {
        thread::sleep(REOPEN_DELAY);
    }
}

fn play_on_default_device(mixer: Arc<Mutex<Mixer>>) -> Option<StreamEnd> {
    let device = cpal::default_host().default_output_device()?;
    let default_config = device.default_output_config().ok()?;
    let mut config = default_config.config();
    if let SupportedBufferSize::Range { min, max } = *default_config.buffer_size() {
        config.buffer_size = BufferSize::Fixed((config.sample_rate * BUFFER_MS / 1000).max(min).min(max));
    }
    match default_config.sample_format() {
        SampleFormat::I16 => run_output_stream::<i16>(&device, config, mixer),
        SampleFormat::I32 => run_output_stream::<i32>(&device, config, mixer),
        _ => run_output_stream::<f32>(&device, config, mixer),
    }
}

fn run_output_stream<Sample: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mixer: Arc<Mutex<Mixer>>,
) -> Option<StreamEnd> {
    let channel_count = usize::from(config.channels).max(1);
    mixer.lock().ok()?.set_sample_rate(config.sample_rate);
    let (end_sender, end_receiver) = mpsc::sync_channel(1);
    let error_sender = end_sender.clone();
    let mut mono_samples = Vec::new();
    let fill_buffer = move |buffer: &mut [Sample], _: &cpal::OutputCallbackInfo| {
        let Ok(mut mixer) = mixer.lock() else { return };
        mono_samples.resize(buffer.len() / channel_count, 0.0);
        mixer.fill_buffer(&mut mono_samples);
        for (frame, &sample) in buffer.chunks_mut(channel_count).zip(&mono_samples) {
            frame.fill(Sample::from_sample(sample));
        }
        if mixer.is_finished() {
            let _ = end_sender.try_send(StreamEnd::Finished);
        }
    };
    let handle_error = move |error: cpal::Error| {
        let stream_end = match error.kind() {
            ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied => return,
            ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable => StreamEnd::Invalidated,
            _ => StreamEnd::Finished,
        };
        let _ = error_sender.try_send(stream_end);
    };
    let stream = device.build_output_stream(config, fill_buffer, handle_error, None).ok()?;
    stream.play().ok()?;
    end_receiver.recv().ok()
}
