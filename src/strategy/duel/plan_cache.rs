//! A thread-safe cache of plans, for simulating many battles.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::plan::{Plan, Strategy, quantize_hp_and_mp};
use crate::content::dq1::{Armor, Enemy, Item, Shield, Weapon};
use crate::document::Id;
use crate::rules::dq1::{Hero, Matchup};
use crate::solver::SolverError;

/// Everything that [`Plan::choose_action`] depends on, except the strategy.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PlanKey {
    enemy_id: Id<Enemy>,
    can_run: bool,
    weapon_id: Option<Id<Weapon>>,
    armor_id: Option<Id<Armor>>,
    shield_id: Option<Id<Shield>>,
    hero_stats: [i64; 9],
    item_counts: Vec<(Id<Item>, i64)>,
}

impl PlanKey {
    fn new(matchup: &Matchup, hero: &Hero, enemy_id: Id<Enemy>) -> Self {
        let attack = hero.compute_attack(matchup.data);
        let defense = hero.compute_defense(matchup.data);
        let &Hero { level, strength, agility, hp, max_hp, mp, max_mp, .. } = hero;
        Self {
            enemy_id,
            can_run: matchup.can_run,
            weapon_id: hero.weapon,
            armor_id: hero.armor,
            shield_id: hero.shield,
            hero_stats: [level, strength, agility, attack, defense, hp, max_hp, mp, max_mp],
            item_counts: hero.items.iter().map(|(&item_id, &item_count)| (item_id, item_count)).collect(),
        }
    }
}

/// The first thread that needs the plan builds it, and the others block until it is ready.
type LazyPlan = OnceLock<Result<Arc<Plan>, SolverError>>;

/// The plans of one strategy. Use them only to choose commands: similar heroes share a plan, so its `initial_hp` and
/// `initial_resources` may differ from the hero's.
pub struct PlanCache<'s> {
    strategy: &'s Strategy,
    plans: Mutex<BTreeMap<PlanKey, Arc<LazyPlan>>>,
}

impl<'s> PlanCache<'s> {
    /// Creates an empty cache for `strategy`.
    pub fn new(strategy: &'s Strategy) -> Self {
        Self { strategy, plans: Mutex::default() }
    }

    /// Returns the plan for `matchup`, building it on first use. `enemy_id` identifies the matchup's enemy.
    pub fn get_plan(&self, matchup: &Matchup, enemy_id: Id<Enemy>) -> Result<Arc<Plan>, SolverError> {
        let hero = self.normalize_hero(&matchup.hero);
        let key = PlanKey::new(matchup, &hero, enemy_id);
        let lazy_plan = Arc::clone(self.plans.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
        lazy_plan.get_or_init(|| Plan::new(&Matchup { hero, ..matchup.clone() }, self.strategy).map(Arc::new)).clone()
    }

    /// Removes the differences between heroes that do not affect the strategy's policy.
    fn normalize_hero(&self, hero: &Hero) -> Hero {
        match self.strategy {
            Strategy::Rules(_) => {
                let mut normalized_hero = hero.clone();
                normalized_hero.restore_hp_and_mp();
                for item_count in normalized_hero.items.values_mut() {
                    *item_count = (*item_count).min(1);
                }
                normalized_hero
            }
            Strategy::Auto | Strategy::Basic => quantize_hp_and_mp(hero),
            Strategy::Optimal => hero.clone(),
        }
    }
}
