//! Save files: a journey, or a run through an enemy set.

use serde::{Deserialize, Serialize};

use super::battle_record::BattleRecord;
use super::envelope::{FormatVersion, read_format_version, serialize_with_header};
use super::error::OpenError;
use super::format1::SaveBattleV1;
use super::ids::StoredId;
use super::stored_journey::StoredJourney;
use super::stored_run::{StoredDuels, StoredGauntlet};
use crate::battle::Command;
use crate::campaign::Run;
use crate::campaign::journey::{Journey, JourneyMessage};
use crate::content::Content;
use crate::document::IdRegistry;
use crate::session::BattleSetup;

const FILE_KIND: &str = "save";

/// A game in progress.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "only a few instances exist at a time")]
pub enum Game<'c> {
    Journey(Journey<'c>),
    Set(Run<'c>),
}

impl<'c> Game<'c> {
    fn get_content(&self) -> &'c Content {
        match self {
            Self::Journey(journey) => journey.content,
            Self::Set(run) => run.content(),
        }
    }

    /// The setup of the current or the next battle.
    fn build_setup(&self) -> Option<BattleSetup> {
        match self {
            Self::Journey(journey) => journey.build_setup(),
            Self::Set(run) => Some(run.setup()),
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(clippy::large_enum_variant, reason = "an instance exists only while a save is read or written")]
enum StoredGame {
    Journey(StoredJourney),
    Dq1(StoredDuels),
    Party(StoredGauntlet),
}

impl StoredGame {
    /// Returns `None` for duels with no `set_id`.
    fn new(game: &Game) -> Option<Self> {
        Some(match game {
            Game::Journey(journey) => Self::Journey(StoredJourney::new(journey)),
            Game::Set(Run::Duels(run)) => Self::Dq1(StoredDuels::new(run, run.set_id?)),
            Game::Set(Run::Gauntlet(run)) => Self::Party(StoredGauntlet::new(run)),
        })
    }

    fn to_game<'c>(&self, content: &'c Content) -> Result<Game<'c>, OpenError> {
        Ok(match self {
            Self::Journey(stored_journey) => Game::Journey(stored_journey.to_journey(content)?),
            Self::Dq1(stored_run) => Game::Set(Run::Duels(stored_run.to_duels(content)?)),
            Self::Party(stored_run) => Game::Set(Run::Gauntlet(stored_run.to_gauntlet(content)?)),
        })
    }
}

type StoredMessage = JourneyMessage<StoredId, StoredId>;

fn store_message(registry: &IdRegistry, message: &JourneyMessage) -> Option<StoredMessage> {
    message
        .map_ids(|&spot_id| Some(StoredId::new(registry, spot_id)), |&item_id| Some(StoredId::new(registry, item_id)))
}

/// Returns `None` if `message` has an id that is no longer defined.
fn restore_message(registry: &IdRegistry, message: &StoredMessage) -> Option<JourneyMessage> {
    message.map_ids(|spot_id| spot_id.resolve(registry).ok(), |item_id| item_id.resolve(registry).ok())
}

#[derive(Deserialize, Serialize)]
struct StoredSave {
    game: StoredGame,
    battle: Option<BattleRecord>,
    #[serde(default)]
    messages: Vec<StoredMessage>,
}

/// The contents of a save file.
#[derive(Clone, Debug)]
pub struct Save<'c> {
    /// The state before the current battle. A battle's result is applied only after it has been shown.
    pub game: Game<'c>,
    /// The commands submitted in the current battle, which may include its last.
    pub commands: Vec<Command>,
    /// The journey's unread messages.
    pub messages: Vec<JourneyMessage>,
    /// Set by [`Save::from_json`] if the stored battle diverges from its record. `commands` is then empty.
    pub is_battle_restarted: bool,
}

impl<'c> Save<'c> {
    /// A save of `game` with no commands and no messages.
    pub fn new(game: Game<'c>) -> Self {
        Self { game, commands: Vec::new(), messages: Vec::new(), is_battle_restarted: false }
    }

    /// Whether the game is a run in which the player has submitted no command.
    pub fn is_unplayed(&self) -> bool {
        let battle_count = match &self.game {
            Game::Journey(_) => return false,
            Game::Set(Run::Duels(run)) => run.battle_count,
            Game::Set(Run::Gauntlet(run)) => run.battle_count,
        };
        battle_count == 0 && self.commands.is_empty() && !self.is_battle_restarted
    }

    /// The text of the save file. Returns `None` for duels that are not an enemy set, since they have no id to store.
    pub fn to_json(&self) -> Option<String> {
        let content = self.game.get_content();
        let game = StoredGame::new(&self.game)?;
        let battle = match self.game.build_setup() {
            Some(setup) if !self.commands.is_empty() => Some(BattleRecord::new(content, &setup, &self.commands)),
            _ => None,
        };
        let messages = self.messages.iter().filter_map(|message| store_message(&content.names, message)).collect();
        Some(serialize_with_header(FILE_KIND, &StoredSave { game, battle, messages }))
    }

    /// Parses `json`, a save file of any supported format, and resolves its ids in `content`.
    pub fn from_json(json: &str, content: &'c Content) -> Result<Self, OpenError> {
        let format_version = read_format_version(json, FILE_KIND)?;
        let stored_save: StoredSave = serde_json::from_str(json)?;
        let game = stored_save.game.to_game(content)?;
        let verified_commands = match (game.build_setup(), format_version, stored_save.battle) {
            (Some(setup), FormatVersion::V1, _) => {
                serde_json::from_str::<SaveBattleV1>(json)?.migrate_commands(content, &setup)
            }
            (Some(setup), FormatVersion::V2, Some(record)) => {
                let (session, divergence) = record.replay_battle(content, &setup);
                divergence.is_none().then(|| session.commands().to_vec())
            }
            _ => Some(Vec::new()),
        };
        let messages = stored_save.messages.iter().filter_map(|message| restore_message(&content.names, message));
        Ok(Self {
            game,
            is_battle_restarted: verified_commands.is_none(),
            commands: verified_commands.unwrap_or_default(),
            messages: messages.collect(),
        })
    }
}
