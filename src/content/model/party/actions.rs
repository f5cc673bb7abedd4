//! Skills, items and their effects.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::states::{HitProperties, Percent, SignedPercent, Stat, StatBonuses};
use crate::document::{BoundedInt, BoundedString, DisplayName, DisplayText, Id, default_true};

/// HP, MP or points, gained or lost.
pub type SignedAmount = BoundedInt<-999_999, 999_999>;
/// The name of an attribute or a battle flag.
pub type Identifier = BoundedString<24>;
type FactorPercent = BoundedInt<0, 1000>;

/// Whom a skill or an item is used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TargetScope {
    None,
    #[serde(rename = "self")]
    User,
    Foe,
    AllFoes,
    Ally,
    AllAllies,
    FallenAlly,
    AllFallen,
}

impl TargetScope {
    /// Whether the user must select one target.
    pub fn is_single_target(self) -> bool {
        matches!(self, Self::Foe | Self::Ally | Self::FallenAlly)
    }

    /// Whether it targets knocked-out battlers.
    pub fn is_for_knocked_out(self) -> bool {
        matches!(self, Self::FallenAlly | Self::AllFallen)
    }

    /// Whether it targets enemies.
    pub fn is_for_enemies(self) -> bool {
        matches!(self, Self::Foe | Self::AllFoes)
    }
}

/// When a skill or an item can be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Occasion {
    #[default]
    Always,
    Battle,
    Menu,
    Never,
}

/// How far it spreads from its target on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AreaOfEffect {
    Lane,
    Column,
}

/// What skills and items have in common.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["name"]))]
pub struct ActionProperties {
    /// What it is called.
    pub name: DisplayName,
    /// The menu's description.
    pub about: Option<DisplayText>,
    /// What the log says when it is used. It may use `{Actor}` and `{name}`.
    pub line: Option<DisplayText>,
    #[serde(rename = "+touch")]
    pub hit_properties: HitProperties,
    /// What it does after it hits.
    pub effects: Vec<Effect>,
    /// Added to the user's speed in the round's order.
    pub speed: BoundedInt<-9999, 9999>,
    /// When it can be used. `always` and `battle` work in battle.
    pub occasion: Occasion,
}

/// A spell or a technique, of a hero or a monster.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Skill {
    #[serde(rename = "+usage")]
    pub properties: ActionProperties,
    /// Whom it is used on.
    pub scope: TargetScope,
    /// The base of its damage. Negative heals.
    pub power: SignedAmount,
    /// The percent chance that it hits.
    pub hit: BoundedInt<0, 9999>,
    /// How far its damage spreads, in percent.
    pub variance: Percent,
    /// The percent of the user's `atk` that counts. Above 0 it is physical, and otherwise magic.
    pub atk_f: FactorPercent,
    /// The percent of the user's `str` that counts.
    pub str_f: FactorPercent,
    /// The percent of the user's `dex` that counts.
    pub dex_f: FactorPercent,
    /// The percent of the user's `agi` that counts.
    pub agi_f: FactorPercent,
    /// The percent of the user's `int` that counts.
    pub int_f: FactorPercent,
    /// The percent of the target's `pdef` that counts.
    pub pdef_f: FactorPercent,
    /// The percent of the target's `mdef` that counts.
    pub mdef_f: FactorPercent,
    /// The percent of the target's `eva` that counts.
    pub eva_f: FactorPercent,
    /// The MP that it costs.
    pub mp_cost: BoundedInt<0, 9999>,
    /// The TP that it costs.
    pub tp_cost: Percent,
    /// The TP that it gives its user.
    pub tp_gain: Percent,
    /// Whether it ignores screening and distance on a grid.
    pub ranged: bool,
    /// On a grid, it widens one target to this.
    pub area: Option<AreaOfEffect>,
}

impl Default for Skill {
    fn default() -> Self {
        Self {
            properties: ActionProperties::default(),
            scope: TargetScope::Foe,
            power: BoundedInt::default(),
            hit: BoundedInt::from_const::<100>(),
            variance: BoundedInt::from_const::<15>(),
            atk_f: BoundedInt::default(),
            str_f: BoundedInt::default(),
            dex_f: BoundedInt::default(),
            agi_f: BoundedInt::default(),
            int_f: BoundedInt::default(),
            pdef_f: BoundedInt::default(),
            mdef_f: BoundedInt::default(),
            eva_f: BoundedInt::default(),
            mp_cost: BoundedInt::default(),
            tp_cost: BoundedInt::default(),
            tp_gain: BoundedInt::default(),
            ranged: false,
            area: None,
        }
    }
}

impl Skill {
    /// Whether the skill is a physical attack: `atk_f` is above 0.
    pub fn is_physical(&self) -> bool {
        *self.atk_f > 0
    }
}

/// Something in the party's bag.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Item {
    #[serde(rename = "+usage")]
    pub properties: ActionProperties,
    /// Whom it is used on.
    #[serde(default = "default_item_scope")]
    pub scope: TargetScope,
    /// The HP that it restores. Negative harms.
    #[serde(default)]
    pub hp: SignedAmount,
    /// The share of max HP that it restores. Negative harms.
    #[serde(default)]
    pub hp_percent: SignedPercent,
    /// The MP that it restores. Negative drains.
    #[serde(default)]
    pub mp: SignedAmount,
    /// The share of max MP that it restores. Negative drains.
    #[serde(default)]
    pub mp_percent: SignedPercent,
    /// Lasting points for `max_hp`, `max_mp`, `str`, `dex`, `agi` or `int`.
    #[serde(default)]
    pub grow: StatBonuses,
    /// Whether it is used up.
    #[serde(default = "default_true")]
    pub consumable: bool,
}

fn default_item_scope() -> TargetScope {
    TargetScope::Ally
}

/// Written as `{ buff = "str", turns = 3 }` or `{ push = true }`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Effect {
    #[serde(rename = "+what")]
    pub kind: EffectKind,
    /// How long a buff or a debuff lasts.
    #[serde(default = "BoundedInt::<0, 9999>::from_const::<3>")]
    pub turns: BoundedInt<0, 9999>,
    /// Whom it acts on.
    #[serde(default)]
    pub on: EffectTarget,
}

/// Who gets an effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum EffectTarget {
    #[default]
    Target,
    User,
}

/// What an effect does.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum EffectKind {
    /// Raises a stat one level.
    Buff(Stat),
    /// Lowers a stat one level.
    Debuff(Stat),
    /// Ends a stat's buff or debuff.
    Clear(Stat),
    /// Adds to a pool, if the target has it.
    Gain(AttributeGain),
    /// Takes it out of the battle.
    Escape,
    /// Makes it act next.
    Force(ForcedAction),
    /// Grants one more action.
    ExtraAction,
    /// Spares the battler whose turn it is from what would expire at that turn's end.
    Exempt,
    /// Moves it a column back.
    Push,
    /// Moves it a column forward.
    Pull,
    /// Sets a word that monsters' `actions` can test.
    Flag(Identifier),
}

/// Adds `amount`, and the user's value of `from`, to an attribute.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct AttributeGain {
    /// The pool: `hp`, `mp`, `tp` or one of the pack's own.
    pub to: Identifier,
    /// A pool or stat of the user's, whose value is added too.
    pub from: Option<Identifier>,
    /// What is added. Negative takes away.
    #[serde(default)]
    pub amount: SignedAmount,
}

/// An action that somebody is made to take.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct ForcedAction {
    #[serde(rename = "+deed")]
    pub action: ActionSpec,
    /// Whom the action is aimed at.
    #[serde(default)]
    pub aim: ForcedActionTarget,
}

/// Whom a forced action is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ForcedActionTarget {
    #[default]
    Random,
    Last,
    /// Whoever used the skill that forces it.
    User,
    /// Whoever that skill was used on.
    Target,
}

/// Written `do = "guard"` or `skill = "fire"`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ActionSpec {
    /// A basic action.
    Do(BasicAction),
    /// A skill.
    Skill(Id<Skill>),
}

/// An action that needs no skill or item.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BasicAction {
    Attack,
    Guard,
    Wait,
    Escape,
}

impl Effect {
    /// The action that it forces a battler to take, if it is a `force` effect.
    pub fn get_forced_action(&self) -> Option<ActionSpec> {
        if let EffectKind::Force(forced_action) = self.kind { Some(forced_action.action) } else { None }
    }
}
