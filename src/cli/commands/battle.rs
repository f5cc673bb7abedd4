//! `drawsnear battle`

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::analysis::fair_level::{resolve_enemy_level, resolve_set_level};
use crate::battle::{BattlerId, Command};
use crate::campaign::{Duels, Run};
use crate::cli::args::{
    DEFAULT_STRATEGY, HeroArgs, Opponent, PackArgs, PlayArgs, create_gauntlet, load_duel_strategy, load_party_strategy,
    select_duel_fights,
};
use crate::cli::error::{CliError, CliResult};
use crate::cli::output::{print_json, run_game};
use crate::content::{Content, dq1};
use crate::narration::{DebugLayer, Narrator, build_debug_view, serialize_event};
use crate::session::{BattleSession, Bout};
use crate::storage::Replay;
use crate::strategy::AutoPlayer;
use crate::tui::{App, Options};

#[derive(clap::Args)]
pub struct BattleArgs {
    /// An enemy or an enemy set, by id or name [default: the pack's set]
    #[arg(id = "against", value_name = "ENEMY or SET")]
    opponent_name: Option<String>,
    /// [default: the fight's own, or a fair one]
    #[arg(long, short, value_parser = clap::value_parser!(i64).range(1..=99))]
    level: Option<i64>,
    /// Only this fight of a set, counting from 1
    #[arg(long = "fight", id = "fight", value_name = "N")]
    fight_number: Option<usize>,
    /// What auto-battle follows: a name or a TOML file
    #[arg(long, default_value = DEFAULT_STRATEGY)]
    strategy: String,
    /// Let auto-battle play the first battle with no screen, and print each event as JSON; with --debug, each prompt's view too
    #[arg(long = "json", id = "json")]
    is_json: bool,
    #[command(flatten)]
    play_args: PlayArgs,
    #[command(flatten)]
    hero: HeroArgs,
}

impl BattleArgs {
    /// The default is the pack's set if `has_pack`, and otherwise the built-in duel set with the lowest level.
    fn resolve_opponent(&self, content: &Content, has_pack: bool) -> CliResult<Opponent> {
        if let Some(name) = &self.opponent_name {
            Opponent::find(content, name)
        } else if !has_pack && let Some((set_id, _)) = content.dq1.sets.iter().min_by_key(|(_, set)| set.level) {
            Ok(Opponent::DuelSet(set_id))
        } else {
            Opponent::find_pack_set(content)
        }
    }

    fn create_run<'c>(&self, content: &'c Content, opponent: Opponent, seed: u64) -> CliResult<Run<'c>> {
        let should_use_fight_levels = self.level.is_none();
        match opponent {
            Opponent::Enemy(enemy_id) => {
                let level = self.level.unwrap_or_else(|| resolve_enemy_level(content, &content.dq1.enemies[enemy_id]));
                let hero = self.hero.build_hero(content, level)?;
                let all_fights = [dq1::Fight::against(enemy_id)];
                let fights = select_duel_fights(&all_fights, self.fight_number)?;
                Ok(Run::Duels(Duels::new(content, fights, None, hero, should_use_fight_levels, seed)))
            }
            Opponent::DuelSet(set_id) => {
                let set = &content.dq1.sets[set_id];
                let level = self.level.unwrap_or_else(|| resolve_set_level(content, set));
                let hero = self.hero.build_hero(content, level)?;
                if self.fight_number.is_none() {
                    return Ok(Run::Duels(Duels::from_set(content, set_id, hero, should_use_fight_levels, seed)));
                }
                let fights = select_duel_fights(&set.fights, self.fight_number)?;
                Ok(Run::Duels(Duels::new(content, fights, set.place, hero, should_use_fight_levels, seed)))
            }
            Opponent::PartySet(set_id) => {
                self.hero.reject_for_party()?;
                Ok(Run::Gauntlet(create_gauntlet(content, set_id, self.fight_number, self.level, seed)?))
            }
        }
    }
}

pub fn run_command(packs: &PackArgs, args: BattleArgs) -> CliResult {
    let content = Arc::new(packs.load_content()?);
    let mut options = args.play_args.build_options()?;
    let opponent = args.resolve_opponent(&content, !packs.paths.is_empty())?;
    let run = args.create_run(&content, opponent, options.seed)?;
    match &run {
        Run::Duels(duels) => {
            options.duel_strategy = Some(load_duel_strategy(&content, &args.strategy)?);
            options.hero_name.clone_from(&duels.hero.name);
        }
        Run::Gauntlet(_) => options.party_strategy = Some(load_party_strategy(&content, &args.strategy)?),
    }
    if args.is_json {
        return play_headless(&run, &options);
    }
    let mut app = App::new(Arc::clone(&content), options);
    app.start(run);
    run_game(app)
}

/// Plays the first battle of `run` automatically, and prints it as JSON Lines.
fn play_headless(run: &Run, options: &Options) -> CliResult {
    let content = run.content();
    let setup = run.setup();
    let mut session = BattleSession::with_logged_dice(content, &setup);
    let mut player = AutoPlayer::new(options.duel_strategy.as_ref(), options.party_strategy.as_ref());
    player.prepare_plan(&session.battle)?;
    let mut printer = EventPrinter { content, printed_event_count: 0 };

    let mut answer_prompt = |battle: &Bout, actor: BattlerId| -> CliResult<Command> {
        printer.print_new_events(battle)?;
        if options.is_debug {
            printer.print_debug_view(battle)?;
        }
        Ok(player.choose_command(battle, actor)?)
    };
    let mut prompt_error = None;
    let status = session.play(|battle, actor| match answer_prompt(battle, actor) {
        Ok(command) => Some(command),
        Err(error) => {
            prompt_error = Some(error);
            None
        }
    });
    if let Some(error) = prompt_error {
        return Err(error);
    }
    status.map_err(CliError::new)?;
    printer.print_new_events(&session.battle)?;

    if let Some(directory) = &options.record_directory {
        Replay::from_commands(content, setup, session.commands())
            .save_to_directory(directory, content)
            .map_err(|error| CliError::new(format!("--record: cannot save the replay: {error}")))?;
    }
    Ok(())
}

#[derive(Serialize)]
struct EventLine {
    #[serde(flatten)]
    event: Value,
    /// The event's log sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Serialize)]
struct DebugLine {
    #[serde(rename = "debug")]
    debug_view: Value,
}

struct EventPrinter<'c> {
    content: &'c Content,
    printed_event_count: usize,
}

impl EventPrinter<'_> {
    fn print_new_events(&mut self, battle: &Bout) -> CliResult {
        let narrator = Narrator { content: self.content, bout: battle };
        let history = battle.field.history();
        for record in &history[self.printed_event_count..] {
            let text = narrator.describe_event(&record.event);
            print_json(&EventLine { event: serialize_event(narrator, record), text })?;
        }
        self.printed_event_count = history.len();
        Ok(())
    }

    fn print_debug_view(&self, battle: &Bout) -> CliResult {
        let narrator = Narrator { content: self.content, bout: battle };
        print_json(&DebugLine { debug_view: build_debug_view(narrator, &DebugLayer::ALL) })
    }
}
