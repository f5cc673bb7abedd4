//! Another program's use of the engine: a party fight with a turn system and a before-hook of its own.
//!
//! It needs no terminal code: `cargo run --example own_turn_system --no-default-features`.

use drawsnear::battle::{Allegiance, BattlerId, Progress, Roster, TurnSystem, Verdict};
use drawsnear::campaign::{Bout, Gauntlet};
use drawsnear::content::Content;
use drawsnear::narration::Narrator;
use drawsnear::strategy::auto;

/// Of the battlers that have not acted this round, the one with the lowest HP acts next.
#[derive(Default)]
struct LowestHpFirst {
    pending_ids: Vec<BattlerId>,
}

impl TurnSystem for LowestHpFirst {
    fn begin_round(&mut self, roster: &Roster) {
        self.pending_ids = roster.active().collect();
    }

    fn next(&mut self, roster: &Roster) -> Option<BattlerId> {
        self.preview(roster).first().copied().inspect(|&battler_id| self.removed(battler_id))
    }

    fn removed(&mut self, battler_id: BattlerId) {
        self.pending_ids.retain(|&other_id| other_id != battler_id);
    }

    fn preview(&self, roster: &Roster) -> Vec<BattlerId> {
        let mut turn_order = self.pending_ids.clone();
        turn_order.sort_by_key(|&battler_id| roster[battler_id].hp().current);
        turn_order
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let content = Content::built_in()?;
    let fight_index = Some(0);
    let seed = 1;
    let run = Gauntlet::new(&content, content.names.find("gauntlet")?, fight_index, None, seed);
    let Bout::Party(mut battle) = run.setup().bout(&content) else { return Err("not a party fight".into()) };

    battle.set_turns(Box::new(LowestHpFirst::default()))?;
    // A hit on a hero at full HP does half damage.
    battle.field.before_damage(|roster, hit| {
        let hp = roster[hit.target].hp();
        if roster.allegiance(hit.target) == Allegiance::Player && hp.current == hp.max {
            hit.amount /= 2;
        }
        Verdict::Proceed
    });

    while let Progress::Asking(battler_id) = battle.advance()? {
        battle.submit(auto::choose(&battle, battler_id, true))?;
    }
    for line in (Narrator { content: &content, bout: &Bout::Party(battle) }).log() {
        println!("{line}");
    }
    Ok(())
}
