//! The arguments that make `balance` fail.

use super::text::{format_enemy_fled, format_fight_label, format_win_rate};
use crate::lab::balance::{BalanceReport, DifficultyRating, FightAnalysis};

/// The solver drops states whose total probability is below this, so a certain win is slightly under 100%.
const TOLERANCE_PERCENT: f64 = 1e-8;

#[derive(clap::Args)]
#[command(next_help_heading = "Thresholds (the exit status is 1 if one is not met)")]
pub struct Thresholds {
    /// Each fight is won at least this often, at its own level
    #[arg(long = "min-win", id = "min_win", value_name = "PERCENT", value_parser = parse_percentage)]
    min_win_percent: Option<f64>,
    /// Each set is cleared at least this often, with no second tries and no running away
    #[arg(long = "min-clear", id = "min_clear", value_name = "PERCENT", value_parser = parse_percentage)]
    pub min_clear_percent: Option<f64>,
    /// No fight is any of these; `hard` includes `hopeless`
    #[arg(long = "deny", id = "deny", value_enum, value_name = "FLAW", value_delimiter = ',')]
    denied_issues: Vec<BalanceIssue>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum BalanceIssue {
    Trivial,
    Hard,
    Hopeless,
    Elusive,
    Spike,
}

impl BalanceIssue {
    /// `None` if `fight` does not have this issue.
    fn find_label(self, fight: &FightAnalysis) -> Option<&'static str> {
        match (self, fight.rating) {
            (Self::Trivial, DifficultyRating::Trivial)
            | (Self::Elusive, DifficultyRating::Elusive)
            | (Self::Hard, DifficultyRating::Hard)
            | (Self::Hard | Self::Hopeless, DifficultyRating::Hopeless) => Some(fight.rating.as_str()),
            (Self::Spike, _) if fight.is_spike => Some("a spike"),
            _ => None,
        }
    }
}

fn parse_percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().trim_end_matches('%').parse().ok();
    percent.filter(|percent| (0.0..=100.0).contains(percent)).ok_or("expected a percentage from 0 to 100, such as 90")
}

fn is_below_threshold(probability: f64, min_percent: f64) -> bool {
    100.0 * probability + TOLERANCE_PERCENT < min_percent
}

impl Thresholds {
    /// A message for each threshold that `report` does not meet.
    pub fn list_violations(&self, report: &BalanceReport) -> Vec<String> {
        let mut messages = Vec::new();
        for (fight_index, fight) in report.fights.iter().enumerate() {
            let fight_label = format_fight_label(report, fight_index);
            if let Some(violation) = self.check_min_win(fight) {
                messages.push(format!("{fight_label} {violation}"));
            }
            for issue_label in self.denied_issues.iter().filter_map(|issue| issue.find_label(fight)) {
                messages.push(format!("{fight_label} is {issue_label}, which --deny rules out"));
            }
        }
        messages.extend(self.check_min_clear(report));
        messages.dedup();
        if let Some(set) = &report.set {
            for message in &mut messages {
                *message = format!("{}: {message}", set.id);
            }
        }
        messages
    }

    /// The violation, as a suffix for the fight's label.
    fn check_min_win(&self, fight: &FightAnalysis) -> Option<String> {
        let min_percent = self.min_win_percent?;
        is_below_threshold(fight.win_rate.win_probability, min_percent).then(|| {
            format!(
                "is won {} of the time at level {}{}, and --min-win is {min_percent}",
                format_win_rate(fight.win_rate),
                fight.level,
                format_enemy_fled(fight.win_rate)
            )
        })
    }

    fn check_min_clear(&self, report: &BalanceReport) -> Option<String> {
        let min_percent = self.min_clear_percent?;
        let clear_rate = match &report.fights[..] {
            [only_fight] if report.set.is_some() => only_fight.win_rate,
            _ => report.clear_rate?,
        };
        is_below_threshold(clear_rate.get_success_rate(), min_percent).then(|| {
            format!(
                "the set is cleared {} of the time{}, and --min-clear is {min_percent}",
                format_win_rate(clear_rate),
                format_enemy_fled(clear_rate)
            )
        })
    }
}
