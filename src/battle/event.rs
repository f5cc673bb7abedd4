//! The events that the engine emits. Listeners decide on wording, color and timing.

use serde::{Deserialize, Serialize};

use super::{
    Action, Attribute, AttributeValue, BattlerId, Cost, Hit, ItemId, Mutation, QueuedCommand, StancePosition, StateId,
};
use crate::content::Cell;
use crate::content::party::Stat;

/// How a battle ended, for the player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Victory,
    Defeat,
    Fled,
    EnemyFled,
}

/// Information about a battler that the rule set reports and that changes no state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// The battler acts before the heroes can.
    #[serde(rename = "ambushes")]
    Ambush,
    /// An attack on the battler missed.
    Missed,
    Evaded,
    Resisted,
    NoEffect,
    /// A state makes the battler lose its turn.
    CannotAct,
    /// The battler's spell fails because it is silenced.
    Silenced,
    /// The battler's action was no longer legal when its turn began.
    #[serde(rename = "faltered")]
    ActionFailed,
    FleeFailed,
    #[serde(rename = "goes_again")]
    ExtraAction,
    /// The element of the next hit deals extra damage. With the next two variants, it deals less, or heals.
    #[serde(rename = "weak")]
    ElementWeakness,
    #[serde(rename = "tough")]
    ElementResistance,
    #[serde(rename = "absorbs")]
    ElementAbsorbed,
    /// Guarding reduces the damage of the next hit.
    #[serde(rename = "braced")]
    Guarded,
    #[serde(rename = "counters")]
    Counterattack,
    #[serde(rename = "reflects")]
    Reflected,
    /// The battler takes a hit instead of the given ally.
    #[serde(rename = "covers")]
    CoveredAlly(BattlerId),
    /// The battler's stance makes a strike miss.
    OutOfReach,
    /// The battler's stance reduces the damage of the next hit.
    Shielded,
    /// The battler is guarding, but the next hit is a spell.
    Unblockable,
    /// The battler's reckless strike increases the damage of the next hit.
    CaughtOpen,
    /// The next hit ends the battler's focus.
    FocusLost,
    /// A change of stance takes the battler's turn.
    Staggered,
    /// The battler takes this much of the hero's gold.
    StoleGold(i64),
}

/// Something that happened, with its results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    BattleStarted,
    RoundStarted,
    RoundEnded,
    TurnStarted {
        #[serde(rename = "who")]
        actor: BattlerId,
    },
    TurnEnded {
        #[serde(rename = "who")]
        actor: BattlerId,
    },
    #[serde(rename = "asked")]
    CommandRequested {
        #[serde(rename = "who")]
        actor: BattlerId,
    },
    #[serde(rename = "queued")]
    CommandQueued {
        #[serde(rename = "who")]
        actor: BattlerId,
        #[serde(rename = "order")]
        queued_command: QueuedCommand,
    },
    /// An entry was removed from the queue without being executed.
    #[serde(rename = "dropped")]
    CommandDropped {
        #[serde(rename = "who")]
        actor: BattlerId,
        #[serde(rename = "order")]
        queued_command: QueuedCommand,
    },
    ActionStarted {
        #[serde(rename = "who")]
        actor: BattlerId,
        action: Action,
        targets: Vec<BattlerId>,
    },
    ActionEnded {
        #[serde(rename = "who")]
        actor: BattlerId,
    },
    /// `original_hit` is the hit before the hooks ran, if one of them changed it.
    Damaged {
        hit: Hit,
        hp: i64,
        #[serde(rename = "before_hooks")]
        original_hit: Option<Hit>,
    },
    /// `amount` is the HP restored, after the cap at maximum HP.
    Healed {
        source: Option<BattlerId>,
        target: BattlerId,
        amount: i64,
        hp: i64,
        #[serde(rename = "before_hooks")]
        original_amount: Option<i64>,
    },
    KnockedOut {
        target: BattlerId,
        killer: Option<BattlerId>,
    },
    Revived {
        target: BattlerId,
        hp: i64,
    },
    StateApplied {
        source: Option<BattlerId>,
        target: BattlerId,
        #[serde(rename = "state")]
        state_id: StateId,
        #[serde(rename = "turns")]
        duration_turns: Option<i64>,
    },
    StateRemoved {
        target: BattlerId,
        #[serde(rename = "state")]
        state_id: StateId,
    },
    BuffApplied {
        source: Option<BattlerId>,
        target: BattlerId,
        #[serde(rename = "buff")]
        buff_id: Stat,
        amount: i64,
        #[serde(rename = "turns")]
        duration_turns: Option<i64>,
    },
    BuffRemoved {
        target: BattlerId,
        #[serde(rename = "buff")]
        buff_id: Stat,
    },
    #[serde(rename = "gained")]
    AttributeChanged {
        source: Option<BattlerId>,
        target: BattlerId,
        attribute: Attribute,
        amount: i64,
        #[serde(rename = "now")]
        new_value: i64,
    },
    /// A change that the display shows and the log omits, such as that of TP.
    #[serde(rename = "adjusted")]
    AttributeSet {
        target: BattlerId,
        attribute: Attribute,
        #[serde(rename = "pool")]
        value: AttributeValue,
    },
    Moved {
        target: BattlerId,
        from: Cell,
        to: Cell,
    },
    StanceChanged {
        target: BattlerId,
        stance: StancePosition,
    },
    /// A line from the battler's definition. `template` may have the placeholder `{Actor}`.
    Spoke {
        #[serde(rename = "who")]
        battler_id: BattlerId,
        #[serde(rename = "line")]
        template: String,
    },
    #[serde(rename = "spent")]
    CostPaid {
        #[serde(rename = "who")]
        actor: BattlerId,
        cost: Cost,
        amount: i64,
        #[serde(rename = "left")]
        remaining: i64,
    },
    Appeared {
        #[serde(rename = "who")]
        battler_id: BattlerId,
        cell: Option<Cell>,
    },
    Escaped {
        #[serde(rename = "who")]
        battler_id: BattlerId,
    },
    Fled {
        #[serde(rename = "who")]
        battler_id: BattlerId,
    },
    #[serde(rename = "cancelled")]
    MutationCancelled {
        #[serde(rename = "verb")]
        mutation: Mutation,
    },
    /// Ends a mutation group. `events` has the event of each mutation that had an effect.
    #[serde(rename = "group")]
    GroupApplied {
        #[serde(rename = "happened")]
        events: Vec<Event>,
    },
    #[serde(rename = "noted")]
    Notice {
        #[serde(rename = "who")]
        battler_id: BattlerId,
        #[serde(rename = "note")]
        notice: Notice,
    },
    Rewarded {
        exp: i64,
        gold: i64,
        #[serde(rename = "items")]
        item_ids: Vec<ItemId>,
    },
    BattleEnded {
        outcome: Outcome,
    },
}

/// An event in the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct EventRecord {
    #[serde(rename = "round")]
    pub round_number: u32,
    #[serde(rename = "turn")]
    pub turn_number: u32,
    #[serde(flatten)]
    pub event: Event,
}
