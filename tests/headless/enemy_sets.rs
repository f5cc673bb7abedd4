//! The state that persists between the fights of an enemy set.

use drawsnear::analysis::simulation;
use drawsnear::battle::{Action, Attribute, BattlerId, Cost, Hit, Mutation, Outcome, StateId};
use drawsnear::campaign::{Bout, Duels, Gauntlet, RunTransition};
use drawsnear::content::dq1::Fight;
use drawsnear::dice::Dice;
use drawsnear::rules::dq1::{Duel, ENEMY_ID, HERO_ID, Hero};
use drawsnear::session::BattleSetup;

use crate::support::{BUILT_IN, create_kill, load_test_set};

fn create_duel_run(level: i64, enemy_ids: &[&str]) -> Duels<'static> {
    let fights: Vec<_> = enemy_ids.iter().map(|id| Fight::against(BUILT_IN.names.find(id).unwrap())).collect();
    Duels::new(&BUILT_IN, &fights, None, Hero::without_gear(&BUILT_IN.dq1, level, None), false, 0)
}

fn get_enemy_id(run: &Duels) -> &'static str {
    let BattleSetup::Duel { enemy_id, .. } = run.setup() else { unreachable!() };
    BUILT_IN.names.get_id_str(enemy_id)
}

/// Runs a battle in which the hero loses 5 HP and falls asleep, and `final_mutation` ends it. Every roll is 255.
fn finish_battle(run: &mut Duels, final_mutation: Mutation) -> RunTransition {
    let Bout::Duel(mut battle) = run.setup().create_battle_with_dice(&BUILT_IN, Dice::from_rolls([255; 8])) else {
        unreachable!()
    };
    battle.start().unwrap();
    assert_eq!(Duel::get_status_flags(&battle.field), Default::default());
    battle.apply_mutation(Mutation::Damage(Hit::new(ENEMY_ID, HERO_ID, 5, "melee"))).unwrap();
    battle
        .apply_mutation(Mutation::ApplyState {
            source: None,
            target: HERO_ID,
            state_id: StateId::Asleep,
            duration_turns: None,
        })
        .unwrap();
    battle.apply_mutation(final_mutation).unwrap();
    run.apply_battle_result(&battle)
}

#[test]
fn level_up_between_fights_does_not_restore_hp() {
    let mut run = create_duel_run(1, &["wolf", "slime"]);
    assert_eq!(finish_battle(&mut run, create_kill(ENEMY_ID)), RunTransition::NextFight);
    let Hero { level, exp, gold, hp, max_hp, .. } = run.hero;
    assert_eq!((get_enemy_id(&run), level, exp, gold, hp, max_hp), ("slime", 2, 16, 49, 10, 22));
    assert_eq!(finish_battle(&mut run, create_kill(ENEMY_ID)), RunTransition::Cleared);
}

#[test]
fn flee_or_escape_advances_to_next_fight_without_reward() {
    for final_mutation in [Mutation::Flee(HERO_ID), Mutation::Escape(ENEMY_ID)] {
        let mut run = create_duel_run(1, &["dragonlord-1", "slime"]);
        assert_eq!(finish_battle(&mut run, final_mutation), RunTransition::NextFight);
        assert_eq!((get_enemy_id(&run), run.hero.exp, run.hero.gold, run.hero.hp), ("slime", 0, 0, 10));
    }
}

#[test]
fn boss_advances_to_second_form_and_defeat_resets_to_first() {
    let mut run = create_duel_run(20, &["dragonlord-1"]);
    let initial_hero = run.hero.clone();
    let first_seed = run.setup().seed();
    assert_eq!(finish_battle(&mut run, create_kill(ENEMY_ID)), RunTransition::NextForm);
    assert_eq!((get_enemy_id(&run), run.hero.hp), ("dragonlord-2", initial_hero.hp - 5));
    assert_eq!(finish_battle(&mut run, create_kill(HERO_ID)), RunTransition::Lost);
    assert_eq!((get_enemy_id(&run), &run.hero), ("dragonlord-1", &initial_hero));
    assert_ne!(run.setup().seed(), first_seed);
    assert_eq!(
        [(); 2].map(|()| finish_battle(&mut run, create_kill(ENEMY_ID))),
        [RunTransition::NextForm, RunTransition::Cleared]
    );
}

#[test]
fn hp_refills_and_mp_and_items_persist_between_party_fights() {
    let content =
        load_test_set("ann bo", "foes = [{ monster = 'rewarder' }]\n[[fight]]\nfoes = [{ monster = 'rat' }]").unwrap();
    let mut run = Gauntlet::new(&content, content.names.find("test").unwrap(), None, None, 0);
    let Bout::Party(mut battle) = run.setup().create_battle_with_dice(&content, Dice::from_rolls([0])) else {
        unreachable!()
    };
    battle.advance().unwrap();
    battle.submit(Action::Wait).unwrap();
    let mp_payment = Mutation::PayCost { actor: HERO_ID, cost: Cost::Attribute(Attribute::Mp), amount: 4 };
    for mutation in [mp_payment, create_kill(BattlerId(1)), create_kill(BattlerId(2))] {
        battle.apply_mutation(mutation).unwrap();
    }
    assert_eq!(run.apply_battle_result(&battle), RunTransition::NextFight);
    let member_stats: Vec<_> = run.members.iter().map(|member| (member.hp, member.mp, member.exp)).collect();
    assert_eq!(member_stats, [(100, 6, 7), (100, 0, 0)]);
    assert_eq!((run.gold, run.inventory[&content.names.find("bun").unwrap()]), (9, 2));
}

#[test]
fn auto_strategy_outperforms_attack_only_in_gauntlet() {
    let run = Gauntlet::new(&BUILT_IN, BUILT_IN.names.find("gauntlet").unwrap(), None, None, 0);
    let count_victories = |strategy_id| {
        let strategy = &BUILT_IN.party.strategies[BUILT_IN.names.find(strategy_id).unwrap()];
        simulation::simulate_gauntlets(&run, strategy, 100, 1, &|_| ()).outcome_counts[Outcome::Victory as usize]
    };
    let attack_victory_count = count_victories("attack");
    let auto_victory_count = count_victories("auto");
    assert!(
        attack_victory_count < 5 && auto_victory_count > 50,
        "victories in 100 runs: `attack` {attack_victory_count}, `auto` {auto_victory_count}"
    );
}
