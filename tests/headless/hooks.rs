//! Before-hooks, and listeners that queue reactions.

use drawsnear::battle::{AttributeValue, Event, Hit, Mutation, Outcome, Verdict};

use crate::support::{
    ANN, BAT, BO, BUILT_IN, RAT, StubFixture, create_damage, create_heal, create_kill, create_roster,
};

#[test]
fn hooks_run_in_registration_order_and_see_earlier_changes() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.field.before_damage(|_, hit| {
        hit.amount += 1;
        hit.kind = "burn";
        hit.element_id = BUILT_IN.names.get_by_id("wind");
        Verdict::Proceed
    });
    fixture.battle.field.before_damage(|_, hit| {
        hit.amount *= 2;
        hit.is_critical = hit.kind == "burn";
        Verdict::Proceed
    });
    fixture.assert_mutation_events(create_damage(RAT, 2), "Ann hits Rat 6 burn wind critical =4 was 2");
}

#[test]
fn hook_amount_is_clamped_to_zero_and_target_is_immutable() {
    let mut fixture = StubFixture::new(create_roster());
    for delta in [-100, 1] {
        fixture.battle.field.before_damage(move |_, hit| {
            hit.amount += delta;
            hit.target = ANN;
            Verdict::Proceed
        });
        fixture.battle.field.add_heal_hook(move |_, _, _, amount| {
            *amount += delta;
            Verdict::Proceed
        });
    }
    fixture.assert_mutation_events(create_damage(RAT, 5), "Ann hits Rat 1 physical =9 was 5");
    fixture.assert_mutation_events(create_heal(RAT, 5), "Ann heals Rat 1 =10 was 5");
}

#[test]
fn cancel_skips_later_hooks_and_kill_bypasses_hooks() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.field.before_damage(|_, _| Verdict::Cancel);
    fixture.battle.field.before_damage(|_, _| panic!("a hook ran after `Verdict::Cancel`"));
    fixture.battle.field.add_heal_hook(|_, _, _, _| Verdict::Cancel);
    fixture.battle.field.add_heal_hook(|_, _, _, _| panic!("a hook ran after `Verdict::Cancel`"));
    fixture.assert_mutation_events(create_damage(RAT, 50), "cancelled 50 damage to Rat");
    fixture.assert_mutation_events(create_heal(RAT, 5), "cancelled 5 healing to Rat");
    assert_eq!(fixture.battle.field.roster[RAT].hp(), AttributeValue::from_max(10));
    fixture.assert_mutation_events(create_kill(RAT), "system knocks out Rat");
    fixture.assert_mutation_events(Mutation::Revive { target: RAT, hp: 4 }, "Rat revives =4");
}

#[test]
fn hooks_run_per_target_in_mutation_group() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.field.before_damage(|_, hit| if hit.target == RAT { Verdict::Cancel } else { Verdict::Proceed });
    fixture.battle.apply_mutation_group([create_damage(RAT, 2), create_damage(BAT, 2)]).unwrap();
    fixture.assert_events("cancelled 2 damage to Rat; Ann hits Bat 2 physical =8; group(Ann hits Bat 2 physical =8)");
}

#[test]
fn reaction_runs_after_its_mutation_and_before_end_check() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.field.add_listener(|_, event, reactions| {
        if let Event::Damaged { hit: Hit { target: RAT, .. }, .. } = event {
            reactions.push(Mutation::Revive { target: RAT, hp: 3 });
        }
    });
    fixture.battle.apply_mutation_group([create_damage(RAT, 10), create_kill(BAT)]).unwrap();
    fixture.assert_events(
        "Ann hits Rat 10 physical =0; Ann knocks out Rat; system knocks out Bat
         group(Ann hits Rat 10 physical =0 + system knocks out Bat)
         Rat revives =3",
    );
    // Rat is not knocked out this time, so the `Revive` reaction is invalid and is skipped.
    fixture.assert_mutation_events(create_damage(RAT, 1), "Ann hits Rat 1 physical =2");
}

#[test]
fn reaction_depth_is_limited_to_sixteen() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.field.add_listener(|_, event, reactions| {
        if let Event::Healed { .. } = event {
            reactions.push(create_heal(BO, 0));
        }
    });
    for _ in 0..2 {
        fixture.assert_mutation_events(
            create_heal(RAT, 0),
            &format!("Ann heals Rat 0 =10; {}", "Ann heals Bo 0 =10;".repeat(16)),
        );
    }
}

#[test]
fn listeners_receive_events_when_history_is_disabled() {
    let battle = &mut StubFixture::new(create_roster()).battle;
    battle.field.disable_history();
    battle.field.add_listener(|_, event, reactions| {
        if let Event::KnockedOut { .. } = event {
            reactions.push(create_kill(BAT));
        }
    });
    battle.apply_mutation(create_kill(RAT)).unwrap();
    assert_eq!((battle.outcome(), battle.field.history()), (Some(Outcome::Victory), &[][..]));
}
