//! A party fight with the content of `party_fixture.toml`, run one turn at a time with scripted rolls.

use drawsnear::battle::{Battle, BattlerId, CommandError, Event, Mutation, QueuedCommand, StepStatus};
use drawsnear::campaign::{Bout, Gauntlet};
use drawsnear::content::Content;
use drawsnear::content::party::State;
use drawsnear::dice::Dice;
use drawsnear::document::{LoadError, SourceFile};
use drawsnear::rules::party::PartyRules;

use super::event_format::{EventFormatter, format_cell, format_optional};

/// The rolls of a basic attack that hits, is not critical, deals exactly 20 damage and is not evaded.
pub const ATTACK_ROLLS: [u16; 5] = [0, 99, 3, 0, 0];
/// The rolls of a skill that hits and is not evaded.
pub const SKILL_ROLLS: [u16; 2] = [0, 0];

type EventFilter = fn(&Event) -> bool;

/// Loads the set `test`. `hero_ids` is space-separated. `fight_toml` is the body of the first `[[fight]]`,
/// optionally followed by other tables.
pub fn load_test_set(hero_ids: &str, fight_toml: &str) -> Result<Content, LoadError> {
    let hero_ids: Vec<_> = hero_ids.split(' ').collect();
    let set_toml = format!(
        "rules = 'party'\nheroes = {hero_ids:?}\nturns = 'alternate'\nitems.bun = 1\nitems.tent = 1
        [[fight]]\n{fight_toml}"
    );
    Content::with_packs(vec![vec![
        SourceFile::new("fixture.toml", include_str!("party_fixture.toml")),
        SourceFile::new("test.toml", set_toml),
    ]])
}

pub struct PartyFixture {
    pub content: &'static Content,
    pub battle: Bout<'static>,
    /// The history index of the first event that no assertion has consumed.
    next_event_index: usize,
}

impl PartyFixture {
    /// Starts a battle in which Ann is the only hero.
    pub fn new(fight_toml: &str) -> Self {
        Self::with_heroes("ann", fight_toml)
    }

    /// Starts a battle and skips its start events. Starting must consume no roll.
    pub fn with_heroes(hero_ids: &str, fight_toml: &str) -> Self {
        let mut fixture = Self::start_battle(hero_ids, fight_toml, &[]);
        fixture.skip_events();
        fixture
    }

    /// Starts a battle with `rolls`, and asserts that its significant start events match `expected`.
    #[track_caller]
    pub fn with_start_events(hero_ids: &str, fight_toml: &str, rolls: &[u16], expected: &str) -> Self {
        let mut fixture = Self::start_battle(hero_ids, fight_toml, rolls);
        fixture.assert_events(expected, is_significant_event);
        fixture
    }

    #[track_caller]
    fn start_battle(hero_ids: &str, fight_toml: &str, rolls: &[u16]) -> Self {
        let content = load_test_set(hero_ids, fight_toml).unwrap_or_else(|error| panic!("{error}"));
        let content = &*Box::leak(Box::new(content));
        let run = Gauntlet::new(content, content.names.find("test").unwrap(), None, None, 0);
        let mut battle = run.setup().create_battle_with_dice(content, Dice::from_rolls(rolls));
        battle.start().unwrap();
        assert_eq!(battle.field.dice.draw_count(), rolls.len(), "draw count at battle start");
        Self { content, battle, next_event_index: 0 }
    }

    pub fn as_party_battle_mut(&mut self) -> &mut Battle<PartyRules<'static>> {
        let Bout::Party(battle) = &mut self.battle else { unreachable!() };
        battle
    }

    pub fn find_battler(&self, name: &str) -> BattlerId {
        self.battle.field.roster.iter_ids().find(|&id| self.battle.format_battler_name(id) == name).unwrap()
    }

    /// Lists the name and cell, if any, of each battler that is not hidden.
    pub fn format_roster(&self) -> String {
        let roster = &self.battle.field.roster;
        let format_entry =
            |id| self.battle.format_battler_name(id) + &format_optional(" ", roster[id].cell.map(format_cell));
        let entries: Vec<_> = roster.iter_ids().filter(|&id| !roster[id].is_hidden).map(format_entry).collect();
        entries.join(", ")
    }

    /// Sets the HP of the battler `name`, and skips the resulting events.
    pub fn set_hp(&mut self, name: &str, hp: i64) {
        let target = self.find_battler(name);
        let battle = self.as_party_battle_mut();
        battle.rules.set_hp(&mut battle.field, target, hp);
        self.battle.check_battle_end();
        self.skip_events();
    }

    /// Applies `state_id` to the battler `name`, and skips the resulting events.
    pub fn apply_state(&mut self, name: &str, state_id: &str) {
        let target = self.find_battler(name);
        let state_id = self.content.names.find::<State>(state_id).unwrap().into();
        let mutation = Mutation::ApplyState { source: None, target, state_id, duration_turns: Some(0) };
        self.battle.apply_mutation(mutation).unwrap();
        self.skip_events();
    }

    /// Advances to the next prompt, and asserts that `command` fails with `expected_error`, emits no event, draws no
    /// roll and leaves the prompt open.
    #[track_caller]
    pub fn assert_command_rejected(&mut self, command: &str, expected_error: CommandError) {
        self.battle.advance().unwrap();
        let take_snapshot =
            |battle: &Bout| (battle.field.history().len(), battle.field.dice.draw_count(), battle.prompted_actor());
        let initial_snapshot = take_snapshot(&self.battle);
        let command = self.battle.parse_command(self.content, command).unwrap();
        assert_eq!(self.battle.submit(command), Err(expected_error.into()));
        assert_eq!(take_snapshot(&self.battle), initial_snapshot);
    }

    /// Advances to the next prompt and submits `command`.
    #[track_caller]
    pub fn submit_command(&mut self, command: &str) {
        self.battle.advance().unwrap();
        let command = self.battle.parse_command(self.content, command).unwrap();
        self.battle.submit(command).unwrap();
    }

    /// Runs to the end of a turn, which must consume all `commands` and `rolls`, and asserts that the significant
    /// events match `expected`.
    #[track_caller]
    pub fn assert_turn(&mut self, commands: &[&str], rolls: &[u16], expected: &str) {
        self.assert_filtered_turn(commands, rolls, expected, is_significant_event);
    }

    /// Like [`Self::assert_turn`], but compares all events.
    #[track_caller]
    pub fn assert_full_turn(&mut self, commands: &[&str], rolls: &[u16], expected: &str) {
        self.assert_filtered_turn(commands, rolls, expected, |_| true);
    }

    /// Returns the exclusive upper bound of each draw of the last turn.
    pub fn get_draw_bounds(&self) -> Vec<i64> {
        self.battle.field.dice.get_draws().iter().map(|draw| draw.bound).collect()
    }

    #[track_caller]
    fn assert_filtered_turn(&mut self, commands: &[&str], rolls: &[u16], expected: &str, filter: EventFilter) {
        self.battle.field.dice = Dice::from_rolls(rolls).with_logging();
        let unused_command_count = self.run_turn(commands);
        self.assert_events(expected, filter);
        let dice = &self.battle.field.dice;
        assert_eq!(
            (dice.draw_count(), unused_command_count),
            (rolls.len(), 0),
            "draw count and unused command count; draws: {:?}",
            dice.get_draws()
        );
    }

    /// Runs until a turn or the battle ends, answering prompts from `commands`. Returns the number of unused commands.
    #[track_caller]
    fn run_turn(&mut self, commands: &[&str]) -> usize {
        let battle = &mut self.battle;
        let mut commands = commands.iter();
        loop {
            let status = match battle.field.current_actor() {
                Some(_) => battle.execute_turn().unwrap(),
                None => match battle.begin_turn().unwrap() {
                    StepStatus::Completed(_) => continue,
                    StepStatus::AwaitingCommand(actor) => StepStatus::AwaitingCommand(actor),
                    StepStatus::BattleEnded => StepStatus::BattleEnded,
                },
            };
            match status {
                StepStatus::Completed(()) => {
                    battle.end_turn().unwrap();
                    return commands.len();
                }
                StepStatus::BattleEnded => return commands.len(),
                StepStatus::AwaitingCommand(_) => {
                    let command = commands.next().expect("`commands` has an entry for each prompt");
                    let command = battle.parse_command(self.content, command).unwrap();
                    battle.submit(command).unwrap();
                }
            }
        }
    }

    #[track_caller]
    fn assert_events(&mut self, expected: &str, filter: EventFilter) {
        let state = &self.battle.field;
        let records = state.history()[self.next_event_index..].iter().filter(|record| filter(&record.event));
        EventFormatter { roster: &state.roster, names: &self.content.names }.assert_events(records, expected);
        self.skip_events();
    }

    fn skip_events(&mut self) {
        self.next_event_index = self.battle.field.history().len();
    }
}

/// Returns `false` for the control-flow events of every turn, which the `StubFixture` tests cover.
fn is_significant_event(event: &Event) -> bool {
    !matches!(
        event,
        Event::RoundStarted
            | Event::RoundEnded
            | Event::TurnStarted { .. }
            | Event::TurnEnded { .. }
            | Event::CommandRequested { .. }
            | Event::CommandQueued { queued_command: QueuedCommand::Decide | QueuedCommand::Command(_), .. }
            | Event::CommandDropped { queued_command: QueuedCommand::Decide, .. }
            | Event::ActionEnded { .. }
            | Event::AttributeSet { .. }
    )
}
