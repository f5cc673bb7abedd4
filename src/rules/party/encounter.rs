//! Builds a party battle: its battlers, their cells and its turn system.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{BattlerRole, BattlerStats, PartyMember, PartyRules};
use crate::battle::{
    Allegiance, AlternatingTurns, Battle, Battler, BattlerId, ChargeTurns, Controller, FactionTurns, Roster,
    SpeedTurns, TurnSystem, Verdict,
};
use crate::content::party::{BattlerProperties, Fight, Item, MonsterSpawn, PartyData, Stat, TurnSystemKind};
use crate::content::{Cell, Column};
use crate::dice::Dice;
use crate::document::Id;

static IDOL_PROPERTIES: LazyLock<BattlerProperties> = LazyLock::new(BattlerProperties::default);

/// A fight, and the party that enters it.
#[derive(Clone, Copy, Debug)]
pub struct Encounter<'a, 'c> {
    pub data: &'c PartyData,
    pub fight: &'c Fight,
    /// The turn system, unless the fight specifies one.
    pub default_turn_system: TurnSystemKind,
    pub members: &'a [PartyMember],
    pub inventory: &'a BTreeMap<Id<Item>, i64>,
}

impl<'c> Encounter<'_, 'c> {
    /// Rolls the monster counts, and returns a battle that is ready to start.
    pub fn into_battle(self, mut dice: Dice) -> Battle<PartyRules<'c>> {
        let fight = self.fight;
        let (battler_stats, roster) = self.build_roster(&mut dice);
        let turn_system = create_turn_system(fight.turns.unwrap_or(self.default_turn_system));
        let rules = PartyRules {
            can_run: fight.can_run,
            can_slip_kill: fight.slip_death,
            ..PartyRules::new(self.data, battler_stats)
        };
        let mut battle = Battle::new(rules, roster, turn_system, dice);
        assign_monster_letters(&battle.rules.battler_stats, &mut battle.field.roster);
        battle.field.inventory = self.inventory.iter().map(|(&item_id, &count)| (item_id.into(), count)).collect();
        if fight.grid {
            battle.field.before_damage(|roster, hit| {
                hit.amount = PartyRules::apply_distance_penalty(roster, hit);
                Verdict::Proceed
            });
        }
        battle
    }

    fn build_roster(self, dice: &mut Dice) -> (Vec<BattlerStats<'c>>, Roster) {
        let (mut battler_stats, heroes) = self.build_heroes();
        let mut roster = Roster::default().with_faction("heroes", Allegiance::Player, heroes);
        for faction in self.fight.iter_factions() {
            let mut monsters = Vec::new();
            for spawn in faction.spawns {
                let monster_count = dice.roll_between("count", spawn.count.min, spawn.count.max);
                for copy_index in 0..monster_count {
                    self.add_monster(spawn, copy_index as usize, &mut battler_stats, &mut monsters);
                }
            }
            let allegiance = if faction.is_neutral { Allegiance::Neutral } else { Allegiance::Hostile };
            roster = roster.with_faction(faction.name, allegiance, monsters);
        }
        if !self.fight.idols.is_empty() {
            roster = roster.with_faction("idols", Allegiance::Neutral, self.build_idols(&mut battler_stats));
        }
        if self.fight.grid {
            assign_initial_cells(&mut roster);
        }
        (battler_stats, roster)
    }

    fn build_heroes(self) -> (Vec<BattlerStats<'c>>, Vec<Battler>) {
        let (battler_stats, mut heroes): (_, Vec<_>) =
            self.members.iter().map(|member| member.build_battler(self.data)).unzip();
        if self.fight.grid {
            for (member_index, member) in self.members.iter().enumerate() {
                let is_free = |cell: &Cell| {
                    !self.fight.hero_cells.contains(cell) && heroes.iter().all(|hero| hero.cell != Some(*cell))
                };
                let default_cell = self.data.heroes[member.hero_id].cell.filter(is_free);
                heroes[member_index].cell = self.fight.hero_cells.get(member_index).copied().or(default_cell);
            }
        }
        (battler_stats, heroes)
    }

    /// Returns the fight's idols, and appends their stats to `battler_stats`.
    fn build_idols(self, battler_stats: &mut Vec<BattlerStats<'c>>) -> Vec<Battler> {
        let mut battlers = Vec::new();
        for placement in &self.fight.idols {
            let idol = &self.data.idols[placement.idol];
            let mut base_stats = [0; 12];
            base_stats[Stat::Agi as usize] = *idol.agi;
            let mut stats = BattlerStats::new(BattlerRole::Idol(placement.idol), base_stats, &IDOL_PROPERTIES);
            let battler = stats.build_battler(self.data, &idol.name, Controller::Ai);
            battlers.push(Battler { cell: Some(Cell { column: Column::Aisle, lane: *placement.lane }), ..battler });
            battler_stats.push(stats);
        }
        battlers
    }

    /// Appends one monster of `spawn`, followed by its later forms as hidden battlers.
    fn add_monster(
        self,
        spawn: &'c MonsterSpawn,
        copy_index: usize,
        battler_stats: &mut Vec<BattlerStats<'c>>,
        battlers: &mut Vec<Battler>,
    ) {
        let monsters = &self.data.monsters;
        let forms = std::iter::successors(Some(spawn.monster), |&monster_id| monsters[monster_id].next_form);
        for (form_index, monster_id) in forms.enumerate() {
            let monster = &monsters[monster_id];
            let is_first_form = form_index == 0;
            let mut stats =
                BattlerStats::new(BattlerRole::Monster(monster_id), monster.stats.to_array(), &monster.properties);
            stats.spawn = is_first_form.then_some(spawn);
            stats.next_form_id = monster.next_form.map(|_| BattlerId(battler_stats.len() + 1));
            let battler = stats.build_battler(self.data, &monster.name, Controller::Ai);
            battlers.push(Battler {
                cell: spawn.cells.get(copy_index).copied(),
                is_hidden: !is_first_form || spawn.hidden.is_some(),
                ..battler
            });
            battler_stats.push(stats);
        }
    }
}

/// Builds the turn system that a pack selects with `kind`.
fn create_turn_system(kind: TurnSystemKind) -> Box<dyn TurnSystem> {
    match kind {
        TurnSystemKind::Alternate => Box::new(AlternatingTurns::default()),
        TurnSystemKind::Speed => Box::new(SpeedTurns::default()),
        TurnSystemKind::Faction => Box::new(FactionTurns::default()),
        TurnSystemKind::Charge => Box::new(ChargeTurns::default()),
    }
}

fn assign_initial_cells(roster: &mut Roster) {
    roster.assign_cells();
    // A hidden battler gets the first cell. If that is occupied when it appears, it takes the first free one.
    for battler_id in roster.iter_ids() {
        if roster.allegiance(battler_id) != Allegiance::Neutral && roster[battler_id].cell.is_none() {
            roster[battler_id].cell = Cell::iter_side_cells().next();
        }
    }
}

/// With several monsters, each gets a letter even if its name is unique, so that a letter identifies it on the grid.
fn assign_monster_letters(battler_stats: &[BattlerStats], roster: &mut Roster) {
    let has_multiple_monsters = battler_stats.iter().filter(|stats| stats.is_first_form()).count() > 1;
    let mut letters = 'A'..='Z';
    let mut letter = None;
    for (battler_id, stats) in roster.iter_ids().zip(battler_stats) {
        // A later form keeps the letter of the first.
        if has_multiple_monsters && stats.is_first_form() {
            letter = letters.next();
        }
        if matches!(stats.role, BattlerRole::Monster(_)) {
            roster[battler_id].letter = letter;
        }
    }
}
