//! Selects the fights to analyze, and builds their report.

use foldhash::HashSet;

use super::estimator::{BattleSpec, EstimatorOptions, WinRateEstimator};
use super::fight_case::{FightCase, iter_monster_ids};
use super::report::{BalanceReport, FightAnalysis, SetLabel};
use crate::analysis::fair_level;
use crate::campaign::Gauntlet;
use crate::campaign::journey::{Journey, Pace};
use crate::content::{Content, dq1, party};
use crate::document::{Id, LoadError};
use crate::lab::pack_index::PackIndex;
use crate::pack::RuleSet;
use crate::solver::SolverError;

/// A fight is a spike if its success rate is at least this far below that of the previous fight.
const SPIKE_THRESHOLD: f64 = 0.3;
/// The number of levels to report below and above the fights' own and fair levels.
const LEVEL_MARGIN: i64 = 2;

/// The fights of one [`BalanceReport`].
#[derive(Clone, Debug)]
pub enum BalanceTarget {
    DuelSet(Id<dq1::EnemySet>),
    PartySet(Id<party::EnemySet>),
    /// Each enemy is weighed at its own `level`, or else at its fair level.
    Enemies {
        title: &'static str,
        enemy_ids: Vec<Id<dq1::Enemy>>,
    },
    /// A set from [`PackIndex::add_single_monster_set`].
    Monsters(Id<party::EnemySet>),
}

impl BalanceTarget {
    pub fn from_enemies(enemy_ids: Vec<Id<dq1::Enemy>>) -> Self {
        Self::Enemies { title: "Single enemies", enemy_ids }
    }

    /// The guards of the journey at the brisk pace, and then its other enemies. Empty if there is no journey.
    pub fn list_journey_targets(content: &Content) -> Vec<Self> {
        let Some(journey) = Journey::new(content, None, Pace::Brisk, 0) else { return Vec::new() };
        let groups = [
            ("The journey's guards", journey.list_guards()),
            ("The journey's monsters", journey.list_roaming_enemies()),
        ];
        let create_target = |(title, enemy_ids)| {
            let mut enemy_ids = Vec::from_iter(enemy_ids);
            enemy_ids.sort_by_key(|&enemy_id| content.dq1.enemies[enemy_id].level);
            (!enemy_ids.is_empty()).then_some(Self::Enemies { title, enemy_ids })
        };
        groups.into_iter().filter_map(create_target).collect()
    }
    /// For each rule set: the pack's sets, then its enemies that are in none of them.
    pub fn collect_all(pack_index: &PackIndex, content: &mut Content) -> Result<Vec<Self>, LoadError> {
        let duel_set_ids = pack_index.list_ids::<dq1::EnemySet>(content);
        let duel_fights = duel_set_ids.iter().flat_map(|&set_id| &content.dq1.sets[set_id].fights);
        let unused_enemy_ids = find_unused_ids(
            pack_index.list_ids(content),
            duel_fights.flat_map(dq1::Fight::get_possible_enemies).copied().collect(),
            |enemy_id| content.dq1.enemies[enemy_id].next_form,
        );
        let party_set_ids = pack_index.list_ids::<party::EnemySet>(content);
        let party_fights = party_set_ids.iter().flat_map(|&set_id| &content.party.sets[set_id].fights);
        let unused_monster_ids = find_unused_ids(
            pack_index.list_ids(content),
            party_fights.flat_map(iter_monster_ids).collect(),
            |monster_id| content.party.monsters[monster_id].next_form,
        );

        let mut targets = Vec::from_iter(duel_set_ids.into_iter().map(Self::DuelSet));
        if !unused_enemy_ids.is_empty() {
            targets.push(Self::from_enemies(unused_enemy_ids));
        }
        targets.extend(party_set_ids.into_iter().map(Self::PartySet));
        if !unused_monster_ids.is_empty() {
            targets.push(Self::Monsters(pack_index.add_single_monster_set(content, &unused_monster_ids)?));
        }
        Ok(targets)
    }

    pub fn get_rule_set(&self) -> RuleSet {
        match self {
            Self::DuelSet(_) | Self::Enemies { .. } => RuleSet::Dq1,
            Self::PartySet(_) | Self::Monsters(_) => RuleSet::Party,
        }
    }

    /// The highest level that the heroes can reach.
    pub fn get_max_level(&self, content: &Content) -> i64 {
        match *self {
            Self::DuelSet(_) | Self::Enemies { .. } => content.dq1.levels.len() as i64,
            Self::PartySet(set_id) | Self::Monsters(set_id) => {
                let members = Gauntlet::new(content, set_id, None, None, 0).members;
                members.iter().map(|member| content.party.heroes[member.hero_id].levels.len() as i64).fold(1, i64::max)
            }
        }
    }

    pub fn analyze(&self, content: &Content, options: EstimatorOptions) -> Result<BalanceReport, SolverError> {
        let mut estimator = WinRateEstimator::new(content, options);
        let max_level = self.get_max_level(content);
        let cases = self.build_cases(content);
        let mut fights =
            cases.iter().map(|case| case.analyze(&mut estimator, max_level)).collect::<Result<Vec<_>, _>>()?;

        let mut levels = options.levels.map_or_else(|| select_report_levels(&fights, max_level), <[_]>::to_vec);
        levels.retain(|level| (1..=max_level).contains(level));
        for (case, fight) in cases.iter().zip(&mut fights) {
            case.fill_level_win_rates(&mut estimator, fight, &levels)?;
        }

        let clear_rate = match *self {
            Self::DuelSet(set_id) if fights.len() > 1 => {
                estimator.estimate_duel_clear_rate(&content.dq1.sets[set_id])?
            }
            Self::PartySet(set_id) if fights.len() > 1 => Some(estimator.estimate_party_clear_rate(set_id)),
            _ => None,
        };
        let set = self.build_set_label(content);
        if set.is_some() {
            mark_spikes(&mut fights);
        }
        let title = match (&set, self) {
            (Some(set), _) => format!("{} ({})", set.name, set.id),
            (None, Self::Enemies { title, .. }) => (*title).to_owned(),
            (None, _) => "Single monsters, each alone against the party".to_owned(),
        };
        Ok(BalanceReport { rule_set: self.get_rule_set(), set, title, max_level, fights, clear_rate })
    }

    fn build_set_label(&self, content: &Content) -> Option<SetLabel> {
        let (id, name) = match *self {
            Self::DuelSet(set_id) => (content.names.get_id_str(set_id), &content.dq1.sets[set_id].name),
            Self::PartySet(set_id) => (content.names.get_id_str(set_id), &content.party.sets[set_id].name),
            Self::Enemies { .. } | Self::Monsters(_) => return None,
        };
        Some(SetLabel { id: id.to_owned(), name: name.to_string() })
    }

    fn build_cases(&self, content: &Content) -> Vec<FightCase> {
        let mut cases = Vec::new();
        match *self {
            Self::DuelSet(set_id) => {
                let set = &content.dq1.sets[set_id];
                let mut level = fair_level::resolve_set_level(content, set);
                for fight in &set.fights {
                    // A fight's own level raises the hero for the rest of the set.
                    if let Some(fight_level) = fight.level {
                        level = level.max(*fight_level);
                    }
                    let enemy_ids = fight.get_possible_enemies().iter();
                    let battles = enemy_ids.map(|&enemy_id| BattleSpec::Duel { enemy_id, can_run: fight.can_run });
                    cases.push(FightCase { battles: battles.collect(), level: Some(level) });
                }
            }
            Self::Enemies { ref enemy_ids, .. } => {
                for &enemy_id in enemy_ids {
                    let level = content.dq1.enemies[enemy_id].level.map(|level| *level);
                    cases.push(FightCase { battles: vec![BattleSpec::Duel { enemy_id, can_run: true }], level });
                }
            }
            Self::PartySet(set_id) | Self::Monsters(set_id) => {
                let set = &content.party.sets[set_id];
                for (fight_index, fight) in set.fights.iter().enumerate() {
                    let level = matches!(self, Self::PartySet(_)).then(|| *fight.level.unwrap_or(set.level));
                    cases.push(FightCase { battles: vec![BattleSpec::Party { set_id, fight_index }], level });
                }
            }
        }
        cases
    }
}

/// The `defined_ids` that are not in `used_ids`, and are not a later form of an id in either.
fn find_unused_ids<T>(
    defined_ids: Vec<Id<T>>,
    used_ids: HashSet<Id<T>>,
    get_next_form: impl Fn(Id<T>) -> Option<Id<T>>,
) -> Vec<Id<T>> {
    let iter_later_forms = |&id: &Id<T>| std::iter::successors(get_next_form(id), |&form_id| get_next_form(form_id));
    let later_form_ids: HashSet<_> = defined_ids.iter().chain(&used_ids).flat_map(iter_later_forms).collect();
    defined_ids.into_iter().filter(|id| !used_ids.contains(id) && !later_form_ids.contains(id)).collect()
}

/// The range that covers each fight's own level and fair level, extended by [`LEVEL_MARGIN`].
fn select_report_levels(fights: &[FightAnalysis], max_level: i64) -> Vec<i64> {
    let levels = fights.iter().flat_map(|fight| [fight.level, fight.fair_level.unwrap_or(max_level)]);
    let first_level = levels.clone().fold(max_level, i64::min) - LEVEL_MARGIN;
    let last_level = levels.fold(1, i64::max) + LEVEL_MARGIN;
    (first_level..=last_level).collect()
}

fn mark_spikes(fights: &mut [FightAnalysis]) {
    for index in 1..fights.len() {
        let rate_drop = fights[index - 1].win_rate.get_success_rate() - fights[index].win_rate.get_success_rate();
        fights[index].is_spike = rate_drop >= SPIKE_THRESHOLD;
    }
}
