//! Ops for whole battles: scripted, simulated or solved.

use serde::{Deserialize, Serialize};

use super::battle_script::{BattleScript, ScriptReport};
use super::definition::{NoArgs, Op, PrepareFn, PreparedOp, serialize_result, take_required_arg};
use crate::analysis::simulation::{self, MAX_BATTLES};
use crate::battle::Attribute;
use crate::campaign::Gauntlet;
use crate::content::{Content, dq1, party};
use crate::document::{BoundedInt, Id, Node, deserialize_node};
use crate::lab::report::{HeroReport, OrderedMap, PerOutcome, SimulationReport};
use crate::lab::spec::{self, Diagnostics, create_diagnostics, prefix_error_paths};
use crate::rules::dq1::{Duel, ENEMY_ID, HERO_ID, Matchup};
use crate::session::{BattleSession, Bout};
use crate::strategy::duel::Plan;
use crate::strategy::party::choose_command;

pub static OPS: &[Op] = &[
    define_battle_op("dq1.battle", prepare_duel_battle),
    define_battle_op("dq1.odds", prepare_duel_odds),
    define_battle_op("dq1.sim", prepare_duel_simulation),
    define_battle_op("party.battle", prepare_party_battle),
    define_battle_op("party.sim", prepare_party_simulation),
];

const fn define_battle_op(name: &'static str, prepare: PrepareFn) -> Op {
    Op { name, description: "", arg_names: &[], result_key: "outcome", prepare }
}

#[derive(Deserialize)]
struct SamplingArgs {
    #[serde(rename = "battles")]
    sample_count: BoundedInt<1, MAX_BATTLES>,
    #[serde(default)]
    seed: u64,
}

/// The combatants, which end the result of every `dq1` battle op.
#[derive(Serialize)]
struct MatchupReport<'c> {
    hero: HeroReport<'c>,
    /// A request covers one form. Its id is `custom` if the request defines the enemy inline.
    #[serde(rename = "forms")]
    form_ids: [&'c str; 1],
    /// The forms that would follow it in the game.
    #[serde(rename = "forms_not_fought")]
    later_form_ids: Vec<&'c str>,
}

#[derive(Serialize)]
struct DuelReport<'a, T> {
    #[serde(flatten)]
    results: T,
    #[serde(flatten)]
    matchup: &'a MatchupReport<'a>,
}

#[derive(Serialize)]
struct DuelBattleReport {
    #[serde(flatten)]
    script: ScriptReport,
    hero_hp: i64,
    hero_mp: i64,
    enemy_hp: i64,
    #[serde(rename = "herbs")]
    herb_count: i64,
    exp: i64,
    gold: i64,
    /// The result of [`get_hp_and_mp`] at each prompt.
    #[serde(rename = "prompts")]
    prompt_snapshots: Vec<[i64; 3]>,
}

/// The hero's HP, the hero's MP and the enemy's HP.
fn get_hp_and_mp(battle: &Bout) -> [i64; 3] {
    let roster = &battle.field.roster;
    [
        roster[HERO_ID].get_current_value(&Attribute::Hp),
        roster[HERO_ID].get_current_value(&Attribute::Mp),
        roster[ENEMY_ID].get_current_value(&Attribute::Hp),
    ]
}

/// Takes `hero` and `enemy` from `args`.
fn read_matchup<'c>(content: &'c Content, args: &mut Node) -> Result<(Matchup<'c>, MatchupReport<'c>), Diagnostics> {
    let hero_node = take_required_arg(args, "hero")?;
    let hero = prefix_error_paths("hero", spec::read_hero(content, &hero_node, true))?;
    let enemy_node = take_required_arg(args, "enemy")?;
    let enemy_id = enemy_node.get_or_self("like").to_id().and_then(|id| content.names.find::<dq1::Enemy>(&id).ok());
    let enemy = prefix_error_paths("enemy", spec::read_enemy(content, enemy_node))?;
    let report = MatchupReport {
        hero: HeroReport::new(content, &hero),
        form_ids: [enemy_id.map_or("custom", |enemy_id| content.names.get_id_str(enemy_id))],
        later_form_ids: spec::list_later_forms(content, &enemy),
    };
    Ok((Matchup::new(&content.dq1, hero, dq1::Enemy { next_form: None, ..enemy }), report))
}

/// Takes `hero`, `enemy` and `strategy` from `args`.
fn read_plan<'c>(content: &'c Content, args: &mut Node) -> Result<(Plan, MatchupReport<'c>), Diagnostics> {
    let (matchup, matchup_report) = read_matchup(content, args)?;
    let strategy_node = take_required_arg(args, "strategy")?;
    let strategy = prefix_error_paths("strategy", spec::read_strategy(content, &strategy_node))?;
    let plan = Plan::new(&matchup, &strategy).map_err(|error| create_diagnostics(args, "", error))?;
    Ok((plan, matchup_report))
}

fn prepare_duel_battle<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    let (matchup, matchup_report) = read_matchup(content, &mut args)?;
    let script = deserialize_node::<BattleScript>(&args, &content.names)?.with_spans(&args);
    let herb_id = spec::find_item(content, "herb")?;
    Ok(Box::new(move |dice| {
        let mut session = BattleSession::new(Bout::Duel(Duel::battle(matchup.clone(), script.take_dice(dice))));
        let mut prompt_snapshots = Vec::new();
        let script_report = script.play(content, &mut session, dice, |battle, _| {
            prompt_snapshots.push(get_hp_and_mp(battle));
            None
        })?;
        let [hero_hp, hero_mp, enemy_hp] = get_hp_and_mp(&session.battle);
        let reward = session.battle.rules.get_reward();
        let results = DuelBattleReport {
            script: script_report,
            hero_hp,
            hero_mp,
            enemy_hp,
            herb_count: session.battle.field.get_item_count(herb_id),
            exp: reward.exp,
            gold: reward.gold,
            prompt_snapshots,
        };
        Ok(serialize_result(DuelReport { results, matchup: &matchup_report }))
    }))
}

fn prepare_duel_odds<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    let (plan, matchup_report) = read_plan(content, &mut args)?;
    deserialize_node::<NoArgs>(&args, &content.names)?;
    let odds = plan.odds().map_err(|error| create_diagnostics(&args, "", error))?;
    let results = PerOutcome::from_odds(&odds);
    Ok(Box::new(move |_| Ok(serialize_result(DuelReport { results, matchup: &matchup_report }))))
}

fn prepare_duel_simulation<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    let (plan, matchup_report) = read_plan(content, &mut args)?;
    let SamplingArgs { sample_count, seed } = deserialize_node(&args, &content.names)?;
    Ok(Box::new(move |_| {
        let stats = simulation::simulate_duels(&plan, *sample_count as u64, seed, &|_| ());
        Ok(serialize_result(DuelReport { results: SimulationReport::new(&stats), matchup: &matchup_report }))
    }))
}

/// The arguments that `party.battle` and `party.sim` share.
#[derive(Deserialize)]
struct FightSelection {
    #[serde(rename = "set")]
    set_id: Id<party::EnemySet>,
    /// 1-based.
    #[serde(rename = "fight")]
    fight_number: Option<BoundedInt<1, 99_999>>,
    level: Option<BoundedInt<1, 99>>,
    #[serde(rename = "strategy")]
    strategy_id: Option<Id<party::Strategy>>,
}

impl FightSelection {
    fn create_gauntlet<'c>(&self, content: &'c Content, args: &Node) -> Result<Gauntlet<'c>, Diagnostics> {
        let fight_count = content.party.sets[self.set_id].fights.len();
        let fight_index = self.fight_number.map(|fight_number| *fight_number as usize - 1);
        if fight_index.is_some_and(|fight_index| fight_index >= fight_count) {
            return Err(create_diagnostics(args, "fight", format!("the last fight of this set is {fight_count}")));
        }
        Ok(Gauntlet::new(content, self.set_id, fight_index, self.level.map(|level| *level), 0))
    }
}

#[derive(Serialize)]
struct PartyBattleReport<'c> {
    #[serde(flatten)]
    script: ScriptReport,
    #[serde(rename = "rounds")]
    round_count: u32,
    #[serde(rename = "turns")]
    turn_count: u32,
    exp: i64,
    gold: i64,
    #[serde(rename = "hp")]
    hp_by_battler: OrderedMap<i64>,
    #[serde(rename = "mp")]
    mp_by_battler: OrderedMap<i64>,
    #[serde(rename = "states")]
    state_ids_by_battler: OrderedMap<Vec<&'c str>>,
}

impl<'c> PartyBattleReport<'c> {
    fn new(content: &'c Content, battle: &Bout, script: ScriptReport) -> Self {
        let reward = battle.rules.get_reward();
        let mut report = Self {
            script,
            round_count: battle.field.round_number(),
            turn_count: battle.field.turn_count(),
            exp: reward.exp,
            gold: reward.gold,
            hp_by_battler: OrderedMap::default(),
            mp_by_battler: OrderedMap::default(),
            state_ids_by_battler: OrderedMap::default(),
        };
        for battler_id in battle.field.roster.iter_ids() {
            let battler = &battle.field.roster[battler_id];
            let Some(hp) = battler.get_attribute(&Attribute::Hp) else { continue };
            let name = battle.format_battler_name(battler_id);
            let state_ids = battler.states.iter().filter_map(|active_state| active_state.state_id.as_party());
            report.hp_by_battler.insert(&name, hp.current);
            report.mp_by_battler.insert(&name, battler.get_current_value(&Attribute::Mp));
            report.state_ids_by_battler.insert(&name, state_ids.map(|id| content.names.get_id_str(id)).collect());
        }
        report
    }
}

fn prepare_party_battle<'c>(content: &'c Content, args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        #[serde(rename = "+selection")]
        selection: FightSelection,
        #[serde(rename = "+script")]
        script: BattleScript,
    }
    let Args { selection, script } = deserialize_node(&args, &content.names)?;
    let script = script.with_spans(&args);
    let setup = selection.create_gauntlet(content, &args)?.setup();
    let strategy = selection.strategy_id.map(|strategy_id| &content.party.strategies[strategy_id]);
    Ok(Box::new(move |dice| {
        let mut session = BattleSession::new(setup.create_battle_with_dice(content, script.take_dice(dice)));
        let script_report = script.play(content, &mut session, dice, |battle, actor| {
            Some(choose_command(strategy?, battle.as_party()?, actor))
        })?;
        Ok(serialize_result(PartyBattleReport::new(content, &session.battle, script_report)))
    }))
}

fn prepare_party_simulation<'c>(content: &'c Content, args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        #[serde(rename = "+selection")]
        selection: FightSelection,
        #[serde(rename = "+sampling")]
        sampling: SamplingArgs,
    }
    let Args { selection, sampling } = deserialize_node(&args, &content.names)?;
    let strategy_id = selection.strategy_id.ok_or_else(|| create_diagnostics(&args, "", "`strategy` is missing"))?;
    let strategy = &content.party.strategies[strategy_id];
    let gauntlet = selection.create_gauntlet(content, &args)?;
    let sample_count = *sampling.sample_count as u64;
    Ok(Box::new(move |_| {
        let stats = simulation::simulate_gauntlets(&gauntlet, strategy, sample_count, sampling.seed, &|_| ());
        Ok(serialize_result(SimulationReport::new(&stats)))
    }))
}
