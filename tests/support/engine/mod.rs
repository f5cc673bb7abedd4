//! Fixtures, event formatting and pack generators for the `headless` tests.

mod built_in;
mod command;
mod event_format;
mod extreme_pack;
mod party_fixture;
mod random_pack;
mod stub_fixture;
mod stub_rules;
mod template;

pub use built_in::BUILT_IN;
pub use command::create_command;
pub use event_format::EventFormatter;
pub use extreme_pack::generate_extreme_pack;
pub use party_fixture::{ATTACK_ROLLS, PartyFixture, SKILL_ROLLS, load_test_set};
pub use random_pack::{RANDOM_FIGHT_COUNT, generate_random_pack};
pub use stub_fixture::{
    ANN, BAT, BO, RAT, StubFixture, create_battler, create_damage, create_heal, create_kill, create_roster,
};
