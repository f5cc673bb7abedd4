//! The JSON that `build_debug_view` returns.

use drawsnear::battle::Progress;
use drawsnear::campaign::{Bout, Gauntlet};
use drawsnear::dice::Dice;
use drawsnear::narration::{DebugLayer, Narrator, build_debug_view};
use drawsnear::strategy::auto;
use serde_json::json;

use crate::support::{ATTACK_ROLLS, BUILT_IN, PartyFixture};

#[test]
fn each_layer_returns_its_section_of_full_view() {
    let mut fixture = PartyFixture::new("grid = true\nfoes = [{ monster = 'rat', cells = [['back', 0]] }]");
    fixture.assert_turn(&["attack > Rat"], &ATTACK_ROLLS, "Ann: attack > Rat; Ann hits Rat 15 melee =85 was 20");
    fixture.battle.advance().unwrap();
    let narrator = Narrator { content: fixture.content, bout: &fixture.battle };
    let full_view = build_debug_view(narrator, &DebugLayer::ALL);
    let flow_values = ["life", "round", "who", "phase"].map(|key| full_view["flow"][key].clone());
    assert_eq!(json!(flow_values), json!(["executing", 2, "Ann", "ready"]));
    assert_eq!(full_view["battler"][1]["attributes"]["hp"], json!({ "current": 85, "max": 100 }));
    assert_eq!(full_view["grid"][1]["cell"], json!(["back", 0]));
    let events = full_view["events"].as_array().unwrap();
    let damage_event = events.iter().find(|event| event["event"] == "damaged").unwrap();
    assert_eq!((&damage_event["hit"]["amount"], &damage_event["before_hooks"]["amount"]), (&json!(15), &json!(20)));
    assert_eq!(full_view["draws"][1], json!({ "purpose": "critical", "bound": 100, "result": 99 }));
    for layer in DebugLayer::ALL {
        assert_eq!(build_debug_view(narrator, &[layer]), json!({ layer.as_str(): full_view[layer.as_str()] }));
    }
}

#[test]
fn building_debug_view_does_not_change_battle() {
    let content = &*BUILT_IN;
    let set_id = content.names.find("showcase").unwrap();
    for fight_index in 0..content.party.sets[set_id].fights.len() {
        let run_battle = |layers: &[DebugLayer]| {
            let setup = Gauntlet::new(content, set_id, Some(fight_index), None, 0).setup();
            let mut any_battle = setup.create_battle_with_dice(content, Dice::seeded(1).with_logging());
            while let Ok(Progress::Asking(actor)) = any_battle.advance() {
                build_debug_view(Narrator { content, bout: &any_battle }, layers);
                let Bout::Party(battle) = &mut any_battle else { unreachable!() };
                battle.submit(auto::choose(battle, actor, true)).unwrap();
            }
            (
                any_battle.outcome().unwrap(),
                any_battle.field.history().to_vec(),
                any_battle.field.dice.get_draws().to_vec(),
            )
        };
        assert!(run_battle(&DebugLayer::ALL) == run_battle(&[]), "fight {fight_index}");
    }
}
