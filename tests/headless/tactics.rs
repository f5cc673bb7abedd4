//! The rules of stances, techniques, elements and phases, as the log tells them.

use std::sync::LazyLock;

use drawsnear::battle::{Action, BattleError, CommandError};
use drawsnear::campaign::Bout;
use drawsnear::content::Content;
use drawsnear::dice::Dice;
use drawsnear::document::SourceFile;
use drawsnear::narration::Narrator;
use drawsnear::rules::dq1::{Duel, ENEMY_ID, Hero, Matchup};
use drawsnear::session::BattleSession;

const TACTICS_PACK: &str = include_str!("../user/packs/tactics.toml");

static CONTENT: LazyLock<Content> = LazyLock::new(|| load_pack(TACTICS_PACK).unwrap());

fn load_pack(toml: &str) -> Result<Content, String> {
    Content::with_packs(vec![vec![SourceFile::new("drill.toml", toml.to_owned())]]).map_err(|error| error.to_string())
}

/// With every roll at 0, this hero's attack deals 12, and the enemies' normal attack deals 8.
fn create_hero() -> Hero {
    Hero { strength: 48, agility: 52, hp: 200, max_hp: 200, gold: 100, ..Hero::without_gear(&CONTENT.dq1, 10, None) }
}

fn start_duel<'c>(content: &'c Content, enemy_id: &str, hero: Hero) -> BattleSession<'c> {
    let matchup = Matchup::new(&content.dq1, hero, content.dq1.enemies[content.names.find(enemy_id).unwrap()].clone());
    let mut session = BattleSession::new(Bout::Duel(Duel::battle(matchup, Dice::from_rolls([0; 200]))));
    session.start();
    session
}

/// Submits each command, and asserts the sentences that follow it, and then the enemy's tell in brackets.
#[track_caller]
fn assert_rounds(enemy_id: &str, hero: Hero, rounds: &[(&str, &str)]) -> BattleSession<'static> {
    let mut session = start_duel(&CONTENT, enemy_id, hero);
    for (command_text, expected) in rounds {
        let old_line_count = Narrator { content: &CONTENT, bout: &session.battle }.log().len();
        session.submit(session.battle.parse_command(&CONTENT, command_text).unwrap()).unwrap();
        let narrator = Narrator { content: &CONTENT, bout: &session.battle };
        let tell = narrator.format_tell(session.battle.field.roster[ENEMY_ID].stance.unwrap()).unwrap();
        // The first line only repeats the command.
        assert_eq!(format!("{} [{tell}]", narrator.log()[old_line_count + 1..].join(" ")).trim(), *expected);
    }
    session
}

#[test]
fn defend_quarters_heavy_blow_and_triggers_block_transition() {
    let rounds = [
        (
            "attack",
            "The Brute takes 12 damage. The Brute uses Haymaker! Aren takes 24 damage. [The Brute raises both fists!]",
        ),
        ("defend", "The Brute uses Haymaker! Aren blocks it! Aren takes 6 damage. [The Brute is winded.]"),
        ("attack", "The Brute takes 24 damage. [The Brute is winded.]"),
        ("lunge", "The Brute takes 36 damage. [The Brute raises both fists!]"),
    ];
    assert_rounds("brute", create_hero(), &rounds);
}

#[test]
fn lunge_raises_damage_dealt_and_doubles_damage_taken() {
    let expected = "The Brute takes 18 damage. The Brute uses Haymaker! Aren is caught off balance! \
                    Aren takes 48 damage. [The Brute raises both fists!]";
    assert_rounds("brute", create_hero(), &[("lunge", expected)]);
}

#[test]
fn defend_does_not_block_spell_and_interrupt_takes_enemy_turn() {
    let rounds = [
        ("defend", "The Chanter casts Curse. There is no blocking a spell! Aren takes 20 damage. [It chants.]"),
        ("sleep", "The Chanter shrugs it off. The Chanter casts Curse. Aren takes 20 damage. [It chants.]"),
        ("bash", "The Chanter takes 6 damage. The Chanter is thrown off, and loses a turn! [It has lost its place.]"),
        ("sleep", "The Chanter falls asleep. Aren seizes another turn! [It has lost its place.]"),
    ];
    assert_rounds("chanter", create_hero(), &rounds);
}

#[test]
fn gear_blocks_spells_resists_elements_and_reflects() {
    let names = &CONTENT.names;
    let warded_hero =
        Hero { shield: names.find("silver-shield").ok(), armor: names.find("magic-armor").ok(), ..create_hero() };
    // The armor takes a third off 20, which leaves 12; then it halves frost, and Defend quarters the rest.
    assert_rounds(
        "chanter",
        warded_hero,
        &[("defend", "The Chanter casts Curse. Aren blocks it! Aren takes 1 damage. [It chants.]")],
    );
    let spiked_hero = Hero { shield: names.find("large-shield").ok(), ..create_hero() };
    let session = &mut start_duel(&CONTENT, "brute", spiked_hero);
    session.submit(Action::Guard.into()).unwrap();
    let reflect_percent = *CONTENT.dq1.shields[names.find("large-shield").unwrap()].reflects;
    assert_eq!(session.battle.field.roster[ENEMY_ID].hp().current, 90 - 18 * reflect_percent / 100);
}

#[test]
fn only_pierce_ignores_shield_and_only_reach_or_spell_hits_airborne_enemy() {
    let turtle_rounds = [
        ("attack", "It glances off the Turtle. The Turtle takes 3 damage. [It is shut tight.]"),
        ("pierce", "The Turtle takes 9 damage. [It is shut tight.]"),
    ];
    assert_rounds("turtle", create_hero(), &turtle_rounds);
    let flier_rounds = [
        ("attack", "The Flier is out of reach. [It is aloft.]"),
        ("leap", "The Flier takes 9 damage. [It is aloft.]"),
        ("hurt", "The Flier takes 5 damage. [It is aloft.]"),
    ];
    assert_rounds("flier", create_hero(), &flier_rounds);
}

#[test]
fn focus_triples_next_strike_unless_hero_is_hurt_first() {
    let countered = "The Fencer takes 36 damage. The Fencer uses Haymaker! Aren takes 24 damage. [It waits.]";
    assert_rounds("fencer", create_hero(), &[("focus", "[It waits.]"), ("attack", countered)]);
    let rounds = [
        ("focus", "The Chanter casts Curse. Aren loses focus! Aren takes 20 damage. [It chants.]"),
        ("attack", "The Chanter takes 12 damage. The Chanter casts Curse. Aren takes 20 damage. [It chants.]"),
    ];
    assert_rounds("chanter", create_hero(), &rounds);
}

#[test]
fn element_doubles_on_weakness_which_is_recorded_and_halves_on_resistance() {
    let curse = "The Chanter casts Curse. Aren takes 20 damage. [It chants.]";
    let rounds = [
        ("frost-cut", &*format!("The Chanter is hardened against it. The Chanter takes 6 damage. {curse}")),
        ("flame-cut", &*format!("It finds a weakness! The Chanter takes 24 damage. {curse}")),
    ];
    let session = assert_rounds("chanter", create_hero(), &rounds);
    assert_eq!(session.battle.as_duel().unwrap().rules.found_weaknesses, [CONTENT.names.find("fire").unwrap()].into());
}

#[test]
fn fleeing_thief_takes_share_of_gold() {
    let expected = "The Thief takes 12 damage. The Thief uses Abscond! The Thief snatches 25 gold! \
                    The Thief turns tail and flees. [It eyes your purse.]";
    let session = assert_rounds("thief", create_hero(), &[("attack", expected)]);
    let (hero, _) = Duel::compute_hero_and_next_form(session.battle.as_duel().unwrap());
    assert_eq!(hero.gold, 75);
}

#[test]
fn phase_changes_pattern_within_one_battle_and_last_words_replace_defeat_line() {
    let rounds = [
        ("pierce", "The Warlord takes 9 damage. The Warlord spreads its wings. [It is aloft.]"),
        (
            "leap",
            "The Warlord takes 9 damage. \"So,\" says the Warlord. Victory! 1 experience and 0 gold. [It is aloft.]",
        ),
    ];
    assert_rounds("warlord", create_hero(), &rounds);
}

#[test]
fn classic_enemy_allows_only_classic_commands() {
    let mut session = start_duel(&CONTENT, "golem", create_hero());
    for command_text in ["defend", "bash"] {
        let command = session.battle.parse_command(&CONTENT, command_text).unwrap();
        assert_eq!(session.submit(command), Err(BattleError::InvalidCommand(CommandError::NeedsPattern)));
    }
}

#[test]
fn spell_with_own_level_is_learned_at_that_level_and_keeps_id_of_technique() {
    let content = load_pack("[[spell]]\nid = 'bash'\nname = 'Bash'\nmp = 1\neffect = 'sleep'\nlevel = 5").unwrap();
    let spell_id = content.names.find("bash").unwrap();
    let is_known = |level| Hero::at_level(&content.dq1, level, None).iter_spells(&content.dq1).any(|id| id == spell_id);
    assert_eq!([4, 5].map(is_known), [false, true]);
    let parse_action = |word| Action::from(content.dq1.commands[content.names.find(word).unwrap()]);
    assert_eq!(parse_action("bash"), Action::Spell(spell_id));
    assert_eq!(parse_action("tech-bash"), Action::Technique(content.names.find("bash").unwrap()));
}

#[test]
fn invalid_pattern_is_reported_with_its_cause() {
    for (old_text, new_text, expected) in [
        ("to = \"winded\"", "to = \"windid\"", "did you mean `winded`?"),
        ("{ id = \"lost\"", "{ id = \"chanting\"", "already has the stance `chanting`"),
        (
            "on = \"interrupt\",",
            "on = \"interrupt\", after_turns = 2,",
            "`after_turns` is checked after the enemy's move",
        ),
        ("{ to = \"poised\" }", "{ to = \"poised\", at_once = true }", "`at_once` is for a transition with an `on`"),
        ("power = 300", "power = 300\namount = 3", "`power` is for a move that does damage and has no `amount`"),
        ("last_words", "next_form = \"slime\"\nlast_words", "either every form of an enemy has a `pattern`"),
        ("It chants.", "{Foe} chants.", "unknown placeholder `{Foe}`"),
        ("stance = [{ id = \"aloft\"", "stance = []\n#", "a pattern has 1 to 12 stances"),
    ] {
        let error = load_pack(&TACTICS_PACK.replacen(old_text, new_text, 1)).unwrap_err();
        assert!(error.contains(expected), "expected `{expected}` in:\n{error}");
    }
}
