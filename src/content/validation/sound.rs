//! Validates sounds.

use super::context::ValidationContext;

pub fn validate_sounds(context: &mut ValidationContext) {
    for (id, sound) in context.content.sounds.iter() {
        let melody_step_count = sound.melody.step_count;
        let bass_step_count = sound.bass.step_count;
        let is_valid = bass_step_count == 0 || bass_step_count == melody_step_count;
        let message = format_args!("the bass has {bass_step_count} steps, but the melody has {melody_step_count}");
        context.loader.create_validator(id).require_condition(is_valid, "bass", message);
    }
}
