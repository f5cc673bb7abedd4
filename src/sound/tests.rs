use std::sync::{Arc, LazyLock, mpsc};

use super::AudioPlayer;
use super::mixer::{Mixer, MixerCommand};
use super::synth::Synth;
use crate::content::Content;
use crate::content::sound::Sound;

const SAMPLE_RATE: u32 = 48_000;
const EFFECT_NAMES: &str =
    "cursor confirm hit hurt miss critical spell heal escape victory level-up defeat chest buy inn encounter";
const MUSIC_NAMES: &str = "title field town cave battle boss ending";

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Arc::new(Content::built_in().unwrap()));

fn get_built_in_sound(sound_name: &str) -> &'static Sound {
    &CONTENT.sounds[CONTENT.names.find(sound_name).unwrap()]
}

fn create_sound(step_ms: u32, melody: &str) -> Arc<Sound> {
    Arc::new(toml::from_str(&format!("step = {step_ms}\nmelody = '{melody}'")).unwrap())
}

/// Creates an enabled player whose commands go to the returned mixer, with no audio thread or device.
fn create_player_and_mixer() -> (AudioPlayer, Mixer) {
    let (command_sender, command_receiver) = mpsc::channel();
    let mut player = AudioPlayer::new(Arc::clone(&CONTENT));
    player.command_sender = Some(command_sender);
    (player, Mixer::new(command_receiver, SAMPLE_RATE))
}

fn render_samples(mixer: &mut Mixer, duration_ms: u32) -> Vec<f32> {
    let mut samples = vec![0.0; (SAMPLE_RATE * duration_ms / 1000) as usize];
    mixer.fill_buffer(&mut samples);
    samples
}

fn compute_peak_amplitude(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak_amplitude, sample| sample.abs().max(peak_amplitude))
}

fn count_cycles(samples: &[f32]) -> usize {
    samples.array_windows().filter(|&&[previous, current]| previous > 0.0 && current <= 0.0).count()
}

#[test]
fn note_has_expected_frequency_and_duration() {
    for sample_rate in [44_100, 48_000] {
        for (melody, expected_hz) in [("a4 - - -", 440), ("c4 - - -", 262), ("f#6 - - -", 1480), ("bb1 - - -", 58)] {
            let samples: Vec<_> = Synth::new(create_sound(250, melody), sample_rate).collect();
            let cycle_count = count_cycles(&samples);
            assert_eq!(samples.len(), sample_rate as usize);
            assert!(cycle_count.abs_diff(expected_hz) <= 1, "{melody}: {cycle_count}");
        }
    }
}

#[test]
fn note_envelope_starts_and_ends_near_zero() {
    let samples: Vec<_> = Synth::new(create_sound(10, "a4 x5 c7"), SAMPLE_RATE).collect();
    for note_samples in samples.chunks(480) {
        assert!(compute_peak_amplitude(&note_samples[..5]) < 0.02);
        assert!(compute_peak_amplitude(&note_samples[475..]) < 0.02);
        assert!(compute_peak_amplitude(note_samples) > 0.2);
    }
}

#[test]
fn built_in_sounds_have_peak_amplitude_in_range() {
    for sound_name in EFFECT_NAMES.split(' ').chain(MUSIC_NAMES.split(' ')) {
        let (player, mut mixer) = create_player_and_mixer();
        player.play_effect(sound_name);
        assert!((0.03..0.25).contains(&compute_peak_amplitude(&render_samples(&mut mixer, 1000))), "{sound_name}");
    }
    assert!(MUSIC_NAMES.split(' ').all(|music_name| get_built_in_sound(music_name).bass.step_count > 0));
}

#[test]
fn mixer_output_never_clips() {
    let (mut player, mut mixer) = create_player_and_mixer();
    for (iteration, music_name) in (0..200).zip(MUSIC_NAMES.split(' ').cycle()) {
        player.set_music(Some(music_name));
        for effect_name in EFFECT_NAMES.split(' ').cycle().skip(iteration).take(20) {
            player.play_effect(effect_name);
        }
        assert!(compute_peak_amplitude(&render_samples(&mut mixer, 1 + iteration as u32 % 30)) < 0.9);
    }
}

#[test]
fn music_loops_and_effect_plays_once() {
    let (player, mut mixer) = create_player_and_mixer();
    player.send_command(MixerCommand::PlayEffect(create_sound(50, "a4 .")));
    assert!(compute_peak_amplitude(&render_samples(&mut mixer, 100)) > 0.0);
    assert_eq!(compute_peak_amplitude(&render_samples(&mut mixer, 100)), 0.0);

    player.send_command(MixerCommand::SetMusic(Some(create_sound(50, "a4 ."))));
    let first_loop_samples = render_samples(&mut mixer, 100);
    assert!(compute_peak_amplitude(&first_loop_samples) > 0.0);
    assert!(first_loop_samples == render_samples(&mut mixer, 100));
}

#[test]
fn repeated_music_name_and_unknown_effect_name_are_ignored() {
    let [expected_samples, actual_samples] = [false, true].map(|has_redundant_calls| {
        let (mut player, mut mixer) = create_player_and_mixer();
        player.set_music(Some("town"));
        render_samples(&mut mixer, 100);
        if has_redundant_calls {
            player.set_music(Some("town"));
            player.play_effect("kazoo");
        }
        render_samples(&mut mixer, 100)
    });
    assert!(actual_samples == expected_samples);
}

#[test]
fn disabling_audio_fades_out_then_finishes_mixer() {
    let (mut player, mut mixer) = create_player_and_mixer();
    player.set_music(Some("title"));
    render_samples(&mut mixer, 100);
    player.set_enabled(false);
    let fade_samples = render_samples(&mut mixer, 20);
    assert!(compute_peak_amplitude(&fade_samples[..240]) > 2.0 * compute_peak_amplitude(&fade_samples[480..]));
    assert!(!mixer.is_finished());
    assert_eq!(compute_peak_amplitude(&render_samples(&mut mixer, 200)), 0.0);
    assert!(mixer.is_finished());
}

#[test]
fn music_keeps_frequency_after_sample_rate_change() {
    let (player, mut mixer) = create_player_and_mixer();
    player.send_command(MixerCommand::SetMusic(Some(create_sound(250, "a4 - - -"))));
    render_samples(&mut mixer, 100);
    mixer.set_sample_rate(SAMPLE_RATE / 2);
    let cycle_count = count_cycles(&render_samples(&mut mixer, 250));
    assert!(cycle_count.abs_diff(220) <= 2, "{cycle_count}");
}
