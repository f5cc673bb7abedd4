//! A battle under [`StubRules`], whose assertions compare every event.

use drawsnear::battle::{
    Allegiance, AlternatingTurns, Attribute, AttributeValue, Battle, BattleError, Battler, BattlerId, Controller, Hit,
    Mutation, Roster, StepStatus, TurnSystem,
};
use drawsnear::dice::Dice;

use super::built_in::BUILT_IN;
use super::event_format::EventFormatter;
use super::stub_rules::StubRules;

pub const ANN: BattlerId = BattlerId(0);
pub const BO: BattlerId = BattlerId(1);
pub const RAT: BattlerId = BattlerId(2);
pub const BAT: BattlerId = BattlerId(3);

/// Creates an AI battler with 10 HP.
pub fn create_battler(name: &str, agility: i64) -> Battler {
    Battler::new(name, Controller::Ai)
        .with_attribute(Attribute::Hp, AttributeValue::from_max(10))
        .with_attribute(Attribute::Agi, AttributeValue::from_max(agility))
}

/// Creates heroes Ann and Bo and monsters Rat and Bat. Ann is human-controlled and has 5 of 8 MP.
pub fn create_roster() -> Roster {
    let human_hero = Battler { controller: Controller::Human, ..create_battler("Ann", 10) }
        .with_attribute(Attribute::Mp, AttributeValue { current: 5, max: 8 });
    Roster::default().with_faction("heroes", Allegiance::Player, [human_hero, create_battler("Bo", 30)]).with_faction(
        "monsters",
        Allegiance::Hostile,
        [create_battler("Rat", 20), create_battler("Bat", 30)],
    )
}

pub fn create_damage(target: BattlerId, amount: i64) -> Mutation {
    Mutation::Damage(Hit::new(ANN, target, amount, "physical"))
}

pub fn create_heal(target: BattlerId, amount: i64) -> Mutation {
    Mutation::Heal { source: Some(ANN), target, amount }
}

pub fn create_kill(target: BattlerId) -> Mutation {
    Mutation::Kill { target, killer: None }
}

pub struct StubFixture {
    pub battle: Battle<StubRules>,
    /// The history index of the first event that no assertion has consumed.
    next_event_index: usize,
}

impl StubFixture {
    /// Starts a battle with alternating turns.
    pub fn new(roster: Roster) -> Self {
        Self::with_turns(roster, AlternatingTurns::default(), &[])
    }

    pub fn new_unstarted(roster: Roster, turn_system: impl TurnSystem + 'static, rolls: &[u16]) -> Self {
        let battle = Battle::new(StubRules::default(), roster, Box::new(turn_system), Dice::from_rolls(rolls));
        Self { battle, next_event_index: 0 }
    }

    /// Starts a battle, and asserts that starting consumes all of `rolls`.
    pub fn with_turns(roster: Roster, turn_system: impl TurnSystem + 'static, rolls: &[u16]) -> Self {
        let mut fixture = Self::new_unstarted(roster, turn_system, rolls);
        fixture.battle.start().unwrap();
        fixture.assert_events("battle starts");
        assert_eq!(fixture.battle.field.dice.draw_count(), rolls.len());
        fixture
    }

    /// Asserts that the events since the previous assertion match `expected`.
    #[track_caller]
    pub fn assert_events(&mut self, expected: &str) {
        let state = &self.battle.field;
        let formatter = EventFormatter { roster: &state.roster, names: &BUILT_IN.names };
        formatter.assert_events(&state.history()[self.next_event_index..], expected);
        assert!(!state.dice.is_script_exhausted());
        self.next_event_index = state.history().len();
    }

    #[track_caller]
    pub fn assert_mutation_events(&mut self, mutation: Mutation, expected: &str) {
        self.battle.apply_mutation(mutation).unwrap();
        self.assert_events(expected);
    }

    /// Asserts that `operation` fails with `expected_error`, changes no state and emits no event.
    #[track_caller]
    pub fn assert_rejected<T>(
        &mut self,
        expected_error: BattleError,
        operation: impl FnOnce(&mut Battle<StubRules>) -> Result<T, BattleError>,
    ) {
        let initial_snapshot = self.format_snapshot();
        assert_eq!(operation(&mut self.battle).err(), Some(expected_error));
        assert_eq!(self.format_snapshot(), initial_snapshot);
    }

    /// Begins and ends one turn for each name in `expected`, and compares the actors. `|` marks the start of a round.
    #[track_caller]
    pub fn assert_turn_order(&mut self, expected: &str) {
        let mut actual = Vec::new();
        for _ in expected.split(' ').filter(|&token| token != "|") {
            let previous_round = self.battle.field.round_number();
            let Ok(StepStatus::Completed(actor)) = self.battle.begin_turn() else {
                panic!("`begin_turn` did not complete after {actual:?}")
            };
            if self.battle.field.round_number() > previous_round {
                actual.push("|".to_owned());
            }
            actual.push(self.battle.field.roster[actor].name.clone());
            self.battle.end_turn().unwrap();
        }
        assert_eq!(actual.join(" "), expected);
        self.next_event_index = self.battle.field.history().len();
    }

    fn format_snapshot(&self) -> String {
        let state = &self.battle.field;
        let progress = (state.status(), state.phase(), state.round_number(), state.turn_count());
        let actors = (state.current_actor(), self.battle.prompted_actor(), self.battle.preview_turn_order());
        let queue: Vec<_> = state.queue().collect();
        format!("{:?}", (progress, actors, queue, &state.roster, &state.inventory, &state.dice, state.history()))
    }
}
