//! The duel advisor. It computes on a background thread, so that it never blocks a frame.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use crate::analysis::advice::{Advice, compute_advice, estimate_advice};
use crate::battle::{Action, Battle};
use crate::content::Content;
use crate::rules::dq1::{Duel, Matchup};
use crate::solver::Budget;

#[derive(Default)]
pub struct Advisor {
    pub is_enabled: bool,
    advice: Option<Advice>,
    task: Option<AdviceTask>,
}

/// The win probability of a menu row, as display text.
pub struct ProbabilityLabel {
    pub text: String,
    /// Whether the row contains the best action.
    pub is_best: bool,
}

/// A running computation. Dropping it cancels the thread.
struct AdviceTask {
    /// Delivers an estimate first, if the exact advice may be slow. It disconnects when the thread is done.
    receiver: Receiver<Advice>,
    budget: Arc<Budget>,
}

impl AdviceTask {
    fn spawn(content: Arc<Content>, duel: &Battle<Duel>) -> Self {
        let hero = duel.rules.get_current_hero(&duel.field);
        let enemy = duel.rules.matchup.enemy.clone();
        let can_run = duel.rules.matchup.can_run;
        let status_flags = Duel::get_status_flags(&duel.field);
        let enemy_hp = Duel::get_hp_pair(&duel.field).enemy_hp;
        let budget = Arc::new(Budget::unlimited());
        let thread_budget = Arc::clone(&budget);
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let matchup = Matchup { data: &content.dq1, hero, enemy, can_run };
            if matchup.enemy.pattern.is_some()
                && let Ok(estimate) = estimate_advice(&matchup, status_flags, enemy_hp, &thread_budget)
            {
                sender.send(estimate).ok();
            }
            sender.send(compute_advice(&matchup, status_flags, enemy_hp, &thread_budget).unwrap_or_default()).ok();
        });
        Self { receiver, budget }
    }
}

impl Drop for AdviceTask {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

impl Advisor {
    pub fn toggle(&mut self) {
        self.is_enabled = !self.is_enabled;
        if self.is_computing() {
            self.clear_advice();
        }
    }

    /// Discards the advice and cancels its computation. Call it when the prompt has been answered.
    pub fn clear_advice(&mut self) {
        self.advice = None;
        self.task = None;
    }

    pub fn is_computing(&self) -> bool {
        self.task.is_some()
    }

    /// The advice for the current prompt, or `None` until it is final. The first call starts the computation.
    pub fn poll_advice(&mut self, content: &Arc<Content>, duel: &Battle<Duel>) -> Option<&Advice> {
        if self.advice.is_none() && self.task.is_none() {
            self.task = Some(AdviceTask::spawn(Arc::clone(content), duel));
        }
        while let Some(task) = &self.task {
            match task.receiver.try_recv() {
                Ok(advice) => self.advice = Some(advice),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => self.task = None,
            }
        }
        self.advice.as_ref()
    }

    pub fn get_escape_probability(&self) -> Option<f64> {
        Some(self.advice.as_ref()?.escape_probability)
    }

    /// The highest win probability of the actions that satisfy `is_included`, or an ellipsis until it is computed.
    pub fn format_win_probability(&self, is_included: impl Fn(Action) -> bool) -> Option<ProbabilityLabel> {
        if !self.is_enabled {
            return None;
        }
        let Some(advice) = &self.advice else {
            return Some(ProbabilityLabel { text: "…".to_owned(), is_best: false });
        };
        let max_probability = advice
            .win_probabilities
            .iter()
            .filter(|&&(action, _)| is_included(action))
            .map(|&(_, probability)| probability)
            .reduce(f64::max)?;
        let percent = 100.0 * max_probability;
        let text = match percent {
            _ if !advice.is_exact => format!("≈{percent:.0}%"),
            99.999_999_9.. => "100%".to_owned(),
            99.95.. => ">99.9%".to_owned(),
            ..=0.0 => "0%".to_owned(),
            ..0.05 => "<0.1%".to_owned(),
            _ => format!("{percent:.1}%"),
        };
        Some(ProbabilityLabel { text, is_best: is_included(advice.get_best_action()) })
    }
}
