//! Display names and message formatting, for either rule set.

use crate::battle::{Allegiance, Attribute, BattlerId, CommandError, StateId};
use crate::content::party::Stat;
use crate::content::{Content, TemplateArgs, TextKey, format_template};

use crate::session::Bout;

/// Formats the text of one battle. It reads only data that never changes, so it can describe past events too.
#[derive(Clone, Copy)]
pub struct Narrator<'a, 'c> {
    pub content: &'c Content,
    pub bout: &'a Bout<'c>,
}

/// A battler's name with its article, if it takes one.
struct NameForms {
    mid_sentence: String,
    sentence_start: String,
}

impl<'c> Narrator<'_, 'c> {
    /// Whether a battler is on the player's side.
    pub fn is_hero(self, battler_id: BattlerId) -> bool {
        self.bout.field.roster.allegiance(battler_id) == Allegiance::Player
    }

    /// The name without an article. An unnamed hero gets the default name.
    pub fn get_battler_name(self, battler_id: BattlerId) -> String {
        let name = self.bout.format_battler_name(battler_id);
        if name.is_empty() { self.content.text.get(TextKey::Hero).to_owned() } else { name }
    }

    fn format_name_forms(self, battler_id: BattlerId) -> NameForms {
        let has_proper_name = self.bout.rules.get_battler_info(battler_id).has_proper_name;
        let name = self.get_battler_name(battler_id);
        if has_proper_name || self.bout.field.roster[battler_id].letter.is_some() {
            return NameForms { mid_sentence: name.clone(), sentence_start: name };
        }
        NameForms {
            mid_sentence: self.content.text.format_message(TextKey::The, &[("name", &name)]),
            sentence_start: self.content.text.format_message(TextKey::TheFirst, &[("name", &name)]),
        }
    }

    /// Formats `template` with `args`, and with the name of `battler_id` as both `{actor}` and `{target}`.
    pub fn format_template(self, battler_id: BattlerId, template: &str, args: &TemplateArgs) -> String {
        let name_forms = self.format_name_forms(battler_id);
        let name_args: &TemplateArgs = &[
            ("actor", &name_forms.mid_sentence),
            ("Actor", &name_forms.sentence_start),
            ("target", &name_forms.mid_sentence),
            ("Target", &name_forms.sentence_start),
        ];
        format_template(template, &[args, name_args].concat())
    }

    /// Like [`Narrator::format_template`], with the template that `key` has in the text catalog.
    pub fn format_message(self, battler_id: BattlerId, key: TextKey, args: &TemplateArgs) -> String {
        self.format_template(battler_id, self.content.text.get(key), args)
    }

    pub(super) fn format_inline_name(self, battler_id: BattlerId) -> String {
        self.format_name_forms(battler_id).mid_sentence
    }

    /// The display name of a state.
    pub fn get_state_name(self, state_id: StateId) -> &'c str {
        match state_id {
            StateId::Asleep => self.content.text.get(TextKey::StatusAsleep),
            StateId::Silenced => self.content.text.get(TextKey::StatusSilenced),
            StateId::Defending => self.content.text.get(TextKey::StatusDefending),
            StateId::Focused => self.content.text.get(TextKey::StatusFocused),
            StateId::Reckless => self.content.text.get(TextKey::StatusReckless),
            StateId::Party(party_state_id) => &self.content.party.states[party_state_id].name,
        }
    }

    /// The full display name of `stat`.
    pub fn get_stat_label(self, stat: Stat) -> String {
        let key = match stat {
            Stat::MaxHp => TextKey::StatMaxHp,
            Stat::MaxMp => TextKey::StatMaxMp,
            Stat::Str => TextKey::StatStr,
            Stat::Dex => TextKey::StatDex,
            Stat::Agi => TextKey::StatAgi,
            Stat::Int => TextKey::StatInt,
            Stat::Atk => TextKey::StatAtk,
            Stat::Pdef => TextKey::StatPdef,
            Stat::Mdef => TextKey::StatMdef,
            Stat::Hit => TextKey::StatHit,
            Stat::TpRate => TextKey::StatTpRate,
            Stat::Eva => TextKey::StatEva,
        };
        self.content.text.format_message(key, &[])
    }

    /// The abbreviated display name of `stat`, for a status panel.
    pub fn get_stat_badge(self, stat: Stat) -> String {
        let key = match stat {
            Stat::MaxHp => TextKey::BadgeMaxHp,
            Stat::MaxMp => TextKey::BadgeMaxMp,
            Stat::Str => TextKey::BadgeStr,
            Stat::Dex => TextKey::BadgeDex,
            Stat::Agi => TextKey::BadgeAgi,
            Stat::Int => TextKey::BadgeInt,
            Stat::Atk => TextKey::BadgeAtk,
            Stat::Pdef => TextKey::BadgePdef,
            Stat::Mdef => TextKey::BadgeMdef,
            Stat::Hit => TextKey::BadgeHit,
            Stat::TpRate => TextKey::BadgeTpRate,
            Stat::Eva => TextKey::BadgeEva,
        };
        self.content.text.format_message(key, &[])
    }

    /// The display name of an attribute.
    pub fn get_attribute_name(self, attribute: &Attribute) -> String {
        let key = match attribute {
            Attribute::Hp => TextKey::StatusHp,
            Attribute::Mp => TextKey::StatusMp,
            Attribute::Tp => TextKey::StatusTp,
            Attribute::Agi => TextKey::StatusAgi,
            Attribute::Named(attribute_id) => return self.content.text.get_attribute_name(attribute_id).to_owned(),
        };
        self.content.text.format_message(key, &[])
    }

    /// The message that the player sees for `error`.
    pub fn describe_command_error(self, error: CommandError) -> &'c str {
        self.content.text.get(match error {
            CommandError::UnknownAction => TextKey::UnusableNotKnown,
            CommandError::InsufficientMp => TextKey::UnusableNoMp,
            CommandError::InsufficientTp => TextKey::UnusableNoTp,
            CommandError::OutOfStock => TextKey::UnusableNoneLeft,
            CommandError::NotUsableInBattle | CommandError::NeedsPattern => TextKey::UnusableNotInBattle,
            CommandError::Silenced => TextKey::UnusableSilenced,
            CommandError::CannotFlee => TextKey::UnusableCannotRun,
            CommandError::InvalidTarget => TextKey::UnusableNoTarget,
            CommandError::TargetBlocked => TextKey::UnusableScreened,
            CommandError::InvalidStep => TextKey::UnusableCannotStep,
        })
    }
}
