//! Reviews the duels of a run on background threads, each as soon as it is over, and describes the result.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crate::analysis::review::{BattleReview, Rank, TurnReview, compute_loss_ratio, review_battle};
use crate::battle::Action;
use crate::campaign::{Duels, PlayedBattle};
use crate::content::{Content, TextKey};
use crate::narration::Narrator;
use crate::rules::dq1::{ENEMY_ID, HERO_ID};

/// A turn that cost less than this much HP is not worth a remark.
const MIN_NOTABLE_HP_LOSS: f64 = 1.0;

#[derive(Default)]
pub struct RunReviewer {
    /// Each thread first waits for the previous one, so that only one solver runs. It returns all reviews so far.
    last_thread: Option<JoinHandle<Vec<Option<BattleReview>>>>,
    started_count: usize,
}

/// The rank of a run, and the paragraphs that explain it.
pub struct RunReview {
    pub rank: Option<Rank>,
    pub paragraphs: Vec<String>,
}

impl RunReviewer {
    /// Starts to review those of `battles` that are new since the last call.
    pub fn review_new_battles(&mut self, content: &Arc<Content>, battles: &[PlayedBattle]) {
        let new_battles = battles[self.started_count.min(battles.len())..].to_vec();
        if new_battles.is_empty() {
            return;
        }
        self.started_count = battles.len();
        let content = Arc::clone(content);
        let previous_thread = self.last_thread.take();
        self.last_thread = Some(thread::spawn(move || {
            let mut reviews = previous_thread.and_then(|thread| thread.join().ok()).unwrap_or_default();
            reviews.extend(new_battles.iter().map(|battle| review_battle(&content, battle)));
            reviews
        }));
    }

    pub fn is_pending(&self) -> bool {
        self.last_thread.is_some()
    }

    /// Returns the review of `run` once, when every battle has been reviewed.
    pub fn poll_review(&mut self, run: &Duels) -> Option<RunReview> {
        let reviews = self.last_thread.take_if(|thread| thread.is_finished())?.join().unwrap_or_default();
        let text = &run.content.text;
        let reviewed_battles: Vec<_> = run
            .played_battles
            .iter()
            .zip(&reviews)
            .filter_map(|(battle, review)| Some((battle, review.as_ref()?)))
            .collect();
        let Some(fight_count) = std::num::NonZero::new(
            reviewed_battles.chunk_by(|(left, _), (right, _)| left.fight_index == right.fight_index).count(),
        ) else {
            return Some(RunReview { rank: None, paragraphs: vec![text.format_message(TextKey::RankNone, &[])] });
        };
        let loss_ratio = compute_loss_ratio(reviewed_battles.iter().map(|&(_, review)| review), fight_count.get());
        let rank = Rank::from_loss_ratio(loss_ratio);
        let turns =
            reviewed_battles.iter().flat_map(|&(battle, review)| review.turns.iter().map(move |turn| (battle, turn)));
        let costliest_turn = turns.max_by(|(_, left), (_, right)| left.hp_loss.total_cmp(&right.hp_loss));
        let remark = match costliest_turn.filter(|(_, turn)| turn.hp_loss >= MIN_NOTABLE_HP_LOSS) {
            Some((battle, turn)) => describe_turn(run.content, battle, turn),
            None => text.format_message(TextKey::RankFlawless, &[]),
        };
        let format_rank = |key, (rank, ratio): (Rank, f64)| {
            text.format_message(key, &[("rank", &format_args!("{rank:?}")), ("percent", &(100.0 * ratio).floor())])
        };
        let mut heading = format_rank(TextKey::RankIs, (rank, loss_ratio));
        if let Some(next_rank) = rank.get_next() {
            heading = format!("{heading} {}", format_rank(TextKey::RankNext, next_rank));
        }
        Some(RunReview { rank: Some(rank), paragraphs: vec![heading, remark] })
    }
}

fn describe_turn(content: &Content, battle: &PlayedBattle, turn: &TurnReview) -> String {
    let text = &content.text;
    let bout = &battle.setup.bout(content);
    let narrator = Narrator { content, bout };
    let get_action_name = |action| match action {
        Action::Attack => text.get(TextKey::MenuFight),
        Action::Guard => text.get(TextKey::MenuDefend),
        Action::Flee => text.get(TextKey::MenuRun),
        _ => bout.rules.get_action_info(HERO_ID, action).map_or("", |info| info.name),
    };
    let situation = match turn.flags.enemy_stance.and_then(|stance| narrator.format_tell(stance)) {
        _ if turn.flags.is_enemy_asleep => text.format_message(TextKey::RankAsleep, &[]),
        tell => tell.map_or_default(|tell| text.format_message(TextKey::RankTell, &[("line", &tell)])),
    };
    let get_mp_cost = |action| bout.rules.get_action_info(HERO_ID, action).map_or(0, |info| info.mp_cost);
    let mp_remark =
        if get_mp_cost(turn.action) > get_mp_cost(turn.best_action) { text.get(TextKey::RankMp) } else { "" };
    narrator.format_message(
        ENEMY_ID,
        TextKey::RankCostliest,
        &[
            ("turn", &turn.turn_number),
            ("tell", &situation),
            ("mp", &mp_remark),
            ("command", &get_action_name(turn.action)),
            ("best", &get_action_name(turn.best_action)),
            ("amount", &turn.hp_loss.round()),
        ],
    )
}
