//! A run through an enemy set: its battles, and the dialogs between them.

use std::sync::Arc;
use std::time::Duration;

use super::battle::{BattleScreen, build_level_up_cues, format_party_summary};
use super::battle_keys::handle_common_battle_key;
use super::handler::{ScreenContext, ScreenHandler, Transition};
use super::run_review::RunReviewer;
use crate::analysis::review::Rank;
use crate::battle::{Command, Outcome};
use crate::campaign::{Duels, Run, RunTransition};
use crate::content::party::Reward;
use crate::content::{Content, TextKey};
use crate::document::Id;
use crate::rules::dq1::Hero;
use crate::session::BattleResult;
use crate::storage::{Game, Replay, Save};
use crate::tui::input::keys::Key;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::viewport::Viewport;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::menu::{Menu, MenuRow};
use crate::tui::widgets::prompt::{ExpectedInput, Prompt};

const REVIEW_POLL_INTERVAL: Duration = Duration::from_millis(40);

#[derive(Clone)]
enum RunAction {
    DismissHint,
    Retry,
    ClaimReward(Id<Reward>),
    GoToTitle,
    Quit,
}

enum RunPhase<'c> {
    Fighting,
    /// The result has been applied to the run, and is still being played. Until it ends, a save holds
    /// `run_before_result` and the battle's commands, so quitting neither skips nor changes the result.
    ShowingResult {
        next: RunTransition,
        run_before_result: Box<Run<'c>>,
    },
    ResultShown(RunTransition),
}

pub struct RunScreen<'c> {
    content: &'c Arc<Content>,
    run: Run<'c>,
    battle: BattleScreen<'c>,
    phase: RunPhase<'c>,
    /// A hint, the reward offer or the run's result. The battle is paused behind it.
    dialog: Option<Dialog<RunAction>>,
    reviewer: RunReviewer,
}

fn create_battle_screen<'c>(content: &'c Arc<Content>, run: &Run) -> BattleScreen<'c> {
    let fight_number = run.get_fight_index() + 1;
    let fight_count = run.get_fight_count();
    let counter_label = if fight_count > 1 {
        content.text.format_message(TextKey::RunCounter, &[("number", &fight_number), ("count", &fight_count)])
    } else {
        String::new()
    };
    let mut screen = BattleScreen::new(content, run.setup(), counter_label);
    screen.hint = run.get_hint().map(str::to_owned);
    screen
}

impl<'c> RunScreen<'c> {
    /// `commands` are those that the current battle had received when `run` was saved.
    pub fn new(content: &'c Arc<Content>, run: Run<'c>, commands: &[Command]) -> Self {
        let battle = create_battle_screen(content, &run);
        let mut screen =
            Self { content, run, battle, phase: RunPhase::Fighting, dialog: None, reviewer: RunReviewer::default() };
        // Behind a reward offer the battle is only a backdrop. It is created again once a reward is claimed.
        screen.dialog = screen.build_reward_dialog();
        if screen.dialog.is_none() {
            screen.battle.restore_commands(commands);
            screen.dialog = screen.build_hint_dialog().filter(|_| commands.is_empty());
        }
        screen
    }

    fn start_next_battle(&mut self, dialog: Option<Dialog<RunAction>>) {
        let previous_battle = std::mem::replace(&mut self.battle, create_battle_screen(self.content, &self.run));
        self.battle.continue_from(previous_battle);
        self.phase = RunPhase::Fighting;
        self.dialog = dialog;
    }

    fn apply_battle_result(&mut self) -> Transition<'c> {
        let run_before_result = Box::new(self.run.clone());
        if let Run::Duels(run) = &mut self.run {
            run.record_battle(self.battle.get_commands());
            self.reviewer.review_new_battles(self.content, &run.played_battles);
        }
        let next = self.run.apply_battle_result(self.battle.get_battle());
        self.battle.queue_level_up_cues(build_level_up_cues(&run_before_result, &self.run, self.battle.get_battle()));
        self.phase = RunPhase::ShowingResult { next, run_before_result };
        Transition::RecordBattle(Box::new(self.battle.create_replay()))
    }

    fn advance_after_result(&mut self, next: RunTransition) -> Transition<'c> {
        self.phase = RunPhase::ResultShown(next);
        match next {
            RunTransition::NextForm => self.start_next_battle(None),
            RunTransition::NextFight => match self.build_reward_dialog() {
                Some(dialog) => self.dialog = Some(dialog),
                None => self.start_next_battle(self.build_hint_dialog()),
            },
            RunTransition::Lost => self.dialog = Some(self.build_defeat_dialog()),
            RunTransition::Cleared => {
                let placeholder =
                    self.is_review_pending().then(|| self.content.text.format_message(TextKey::RankPending, &[]));
                self.dialog = Some(self.build_summary_dialog(Vec::from_iter(placeholder)));
                return self.build_end_transition(None);
            }
        }
        Transition::Save
    }

    fn build_end_transition(&self, rank: Option<Rank>) -> Transition<'c> {
        let cleared_set_id = self.run.get_whole_set().filter(|_| self.run.get_outcome() != Outcome::Fled);
        Transition::EndRun { cleared_set_id, rank }
    }

    /// Whether the summary of a cleared set is waiting for its rank.
    fn is_review_pending(&self) -> bool {
        matches!(self.phase, RunPhase::ResultShown(RunTransition::Cleared))
            && self.run.get_outcome() != Outcome::Fled
            && self.reviewer.is_pending()
    }

    fn poll_review(&mut self) -> Option<Transition<'c>> {
        let (true, Run::Duels(run)) = (self.is_review_pending(), &self.run) else { return None };
        let review = self.reviewer.poll_review(run)?;
        let paragraphs = self.build_summary_dialog(review.paragraphs).paragraphs;
        self.dialog.as_mut()?.paragraphs = paragraphs;
        Some(self.build_end_transition(review.rank))
    }

    fn handle_action(&mut self, action: RunAction) -> Option<Transition<'c>> {
        match action {
            RunAction::DismissHint => {
                self.dialog = None;
                return None;
            }
            RunAction::Retry => self.start_next_battle(None),
            RunAction::ClaimReward(reward) => {
                if let Run::Gauntlet(run) = &mut self.run {
                    run.claim_reward(reward);
                }
                self.start_next_battle(self.build_hint_dialog());
            }
            RunAction::GoToTitle => return Some(Transition::GoToTitle),
            RunAction::Quit => return Some(Transition::Quit),
        }
        Some(Transition::Save)
    }

    fn build_hint_dialog(&self) -> Option<Dialog<RunAction>> {
        let hint = self.run.get_hint()?;
        let menu = Menu::from_text_keys(&self.content.text, [(RunAction::DismissHint, TextKey::RunBegin)]);
        let mut paragraphs = match &self.run {
            Run::Duels(run) => describe_fight_preparation(run),
            Run::Gauntlet(_) => Vec::new(),
        };
        paragraphs.push(hint.to_owned());
        Some(Dialog::new("", paragraphs, menu))
    }

    fn build_reward_dialog(&self) -> Option<Dialog<RunAction>> {
        let Run::Gauntlet(run) = &self.run else { return None };
        if run.offered_reward_ids.is_empty() {
            return None;
        }
        let rows = run.offered_reward_ids.iter().map(|&id| {
            let reward = &self.content.party.rewards[id];
            MenuRow::new(RunAction::ClaimReward(id), &reward.name).with_description(Some(&reward.about))
        });
        Some(Dialog::new(self.content.text.get(TextKey::RunReward), format_party_summary(run), Menu::new(rows)))
    }

    fn build_defeat_dialog(&self) -> Dialog<RunAction> {
        let text = &self.content.text;
        let is_stalemate = self.battle.get_result() == Some(BattleResult::Stalemate);
        let title = text.get(if is_stalemate { TextKey::RunStalemate } else { TextKey::RunLost });
        let choices = [
            (RunAction::Retry, TextKey::RunAgain),
            (RunAction::GoToTitle, TextKey::RunToTitle),
            (RunAction::Quit, TextKey::TitleQuit),
        ];
        let mut paragraphs = if is_stalemate { Vec::new() } else { self.battle.create_narrator().explain_defeat() };
        if paragraphs.is_empty() {
            paragraphs.push(text.format_message(TextKey::RunLostAbout, &[]));
        }

        Dialog::new(title, paragraphs, Menu::from_text_keys(text, choices))
    }

    fn build_summary_dialog(&self, review_paragraphs: Vec<String>) -> Dialog<RunAction> {
        let text = &self.content.text;
        let fight_count = self.run.get_fight_count();
        let (title_key, remark_key) = match self.run.get_outcome() {
            Outcome::Victory if fight_count == 1 => (TextKey::RunWon, None),
            _ if fight_count == 1 => (TextKey::RunOver, None),
            Outcome::Fled => (TextKey::RunNotCleared, Some(TextKey::RunHeroFled)),
            Outcome::EnemyFled => (TextKey::RunCleared, Some(TextKey::RunEnemyFled)),
            Outcome::Victory | Outcome::Defeat => (TextKey::RunCleared, None),
        };
        let mut paragraphs = match &self.run {
            Run::Duels(run) => {
                let hero = &run.hero;
                vec![text.format_message(
                    TextKey::RunHero,
                    &[("level", &hero.level), ("exp", &hero.exp), ("gold", &hero.gold)],
                )]
            }
            Run::Gauntlet(run) => format_party_summary(run),
        };
        paragraphs.extend(remark_key.map(|key| text.format_message(key, &[])));
        paragraphs.extend(review_paragraphs);
        let choices = [(RunAction::GoToTitle, TextKey::RunToTitle), (RunAction::Quit, TextKey::TitleQuit)];
        Dialog::new(text.get(title_key), paragraphs, Menu::from_text_keys(text, choices))
    }
}

impl<'c> ScreenHandler<'c> for RunScreen<'c> {
    fn handle_key(&mut self, key: Key, context: ScreenContext) -> Option<Transition<'c>> {
        if let Some(transition) = handle_common_battle_key(&self.battle, key) {
            return Some(transition);
        }
        if let Some(dialog) = &mut self.dialog {
            let action = dialog.menu.handle_key(key)?;
            return self.handle_action(action);
        }
        self.battle.handle_key(key, context.options);
        None
    }

    fn draw(&self, canvas: &mut Canvas, options: &Options) {
        canvas.is_covered |= self.dialog.is_some();
        self.battle.draw(canvas, options);
    }

    /// The dialog goes under the scene, so the monsters stay in view.
    fn draw_dialog(&self, canvas: &mut Canvas) {
        if let Some(dialog) = &self.dialog {
            let window = dialog.draw_over_area(canvas, self.battle.get_dialog_area());
            canvas.draw_footer(window, self.content.text.get(TextKey::KeysGoOn));
        }
    }

    fn build_prompt(&self) -> Prompt {
        if self.is_review_pending() {
            return Prompt { expected_input: ExpectedInput::Tick, ..Prompt::default() };
        }
        self.dialog.as_ref().map_or_else(|| self.battle.build_prompt(), Prompt::from_dialog)
    }

    fn tick(&mut self, elapsed: Duration, options: &Options) -> Option<Transition<'c>> {
        if self.dialog.is_some() {
            self.pause();
            return self.poll_review();
        }
        self.battle.tick(elapsed, options);
        if self.battle.is_decided() && matches!(self.phase, RunPhase::Fighting) {
            return Some(self.apply_battle_result());
        }
        if let Some(pager) = self.battle.take_overflow_pager() {
            return Some(Transition::ShowPager(pager));
        }
        match self.phase {
            RunPhase::ShowingResult { next, .. } if self.battle.is_finished() => Some(self.advance_after_result(next)),
            _ => None,
        }
    }

    fn pause(&mut self) {
        self.battle.clear_animations();
    }

    fn resize(&mut self, viewport: Viewport) {
        self.battle.resize(viewport);
    }

    fn get_redraw_delay(&self, options: &Options) -> Option<Duration> {
        match self.dialog {
            Some(_) => self.is_review_pending().then_some(REVIEW_POLL_INTERVAL),
            None => self.battle.get_redraw_delay(options),
        }
    }

    fn get_help_section(&self) -> Option<TextKey> {
        Some(self.battle.get_help_section())
    }

    fn has_menu_focus(&self) -> bool {
        self.dialog.is_some() || self.battle.is_awaiting_command()
    }

    fn get_music_track(&self) -> Option<&'static str> {
        self.battle.get_music_track()
    }

    fn take_sounds(&mut self) -> Vec<&'static str> {
        self.battle.take_sounds()
    }

    fn take_new_messages(&mut self) -> Vec<String> {
        self.battle.take_new_messages()
    }

    fn create_save(&self) -> Option<Save<'c>> {
        let (run, commands) = match &self.phase {
            RunPhase::Fighting => (&self.run, self.battle.get_commands()),
            RunPhase::ShowingResult { run_before_result, .. } => (&**run_before_result, self.battle.get_commands()),
            RunPhase::ResultShown(_) => (&self.run, &[][..]),
        };
        let mut save = Save::new(Game::Set(run.clone()));
        save.commands = commands.to_vec();
        Some(save)
    }

    /// A single fight and a cleared set have no progress to lose.
    fn has_progress(&self) -> bool {
        let is_cleared = matches!(
            self.phase,
            RunPhase::ShowingResult { next: RunTransition::Cleared, .. }
                | RunPhase::ResultShown(RunTransition::Cleared)
        );
        self.run.get_whole_set().is_some() && !is_cleared
    }

    fn create_replay(&self) -> Option<Replay> {
        Some(self.battle.create_replay())
    }

    fn has_battle_commands(&self) -> bool {
        self.battle.has_commands()
    }
}

/// What the current fight's `level` or `rest` has done for the hero since the last battle.
fn describe_fight_preparation(run: &Duels) -> Vec<String> {
    let Duels { content, hero, hero_after_reward: Some(old_hero), .. } = run else { return Vec::new() };
    let (data, text) = (&content.dq1, &content.text);
    let hero_name = hero.name.as_ref().map_or(text.get(TextKey::Hero), |name| name.as_str());
    let list_ability_names = |hero: &Hero| {
        let spell_names = hero.iter_spells(data).map(|id| &*data.spells[id].ability.name);
        let techniques = data.enemies[run.enemy_id].pattern.into_iter().flat_map(|_| hero.iter_techniques(data));
        Vec::from_iter(techniques.map(|id| &*data.techniques[id].name).chain(spell_names))
    };
    let old_names = list_ability_names(old_hero);
    let new_names = Vec::from_iter(list_ability_names(hero).into_iter().filter(|name| !old_names.contains(name)));
    let key = match hero.level > old_hero.level {
        true if new_names.is_empty() => TextKey::GrowthLevel,
        true => TextKey::GrowthLevelAndSkill,
        false if hero.hp > old_hero.hp || hero.mp > old_hero.mp => TextKey::RunRested,
        false => return Vec::new(),
    };
    let name_list = new_names.join(text.get(TextKey::Comma));
    vec![text.format_message(key, &[("actor", &hero_name), ("level", &hero.level), ("name", &name_list)])]
}
