//! Generates a `party` pack from a seed: the set `random` and every entry that it references.

use super::template::{ENTRY_COUNT, TemplateExpander};

pub const RANDOM_FIGHT_COUNT: usize = 6;

const STATE_TEMPLATE: &str = "
    restriction = '<none|none|none|no-magic|attack-foes|attack-anyone|attack-allies|no-action>'
    turns = [<0..1>, <1..3>]
    release = '<turn-start|turn-end|round-end>'
    release_chance = <50|100>
    shock_chance = <0|50>
    shock_any = <true|false>
    rates = { <max_hp|max_mp|agi|str|dex> = <0..200> }
    <slip = true|counter = 50|reflect = 50|cover = true|extra_actions = [50]|mp_regen = -20|removes = ['s#']|>
";

const EFFECT_TEMPLATE: &str = "{ on = '<target|target|user>', <push = true|pull = true|extra-action = true|exempt = true|\
    <escape = true|flag = 'up'>|<buff|debuff|clear> = '<max_hp|max_mp|agi|atk>'|\
    gain = { to = '<hp|mp|tp|faith>', amount = <-30..9>, from = 'faith' }|\
    force = { <do = '<attack|guard>'|skill = 'k#'>, aim = '<random|last|user|target>' }> }";

const SKILL_TEMPLATE: &str = "
    <scope = 'foe'\narea = '<lane|column>'|scope = '<foe|all-foes|ally|self|none|all-allies>'>
    power = <0..30>
    atk_f = <0|100>
    mp_cost = <0..6>
    speed = <-20..20>
    <inflicts = ['s#']|inflicts = ['s#']|cures = ['s#']|elements = ['fire']>
    effects = [<|EFFECT|EFFECT, EFFECT>]
";

/// `hp_regen` is negative so that no fight can be a legitimate stalemate.
const BATTLER_TEMPLATE: &str = "
    sprite = 'mossling'
    hp_regen = -12
    element_ranks = { fire = '<A|C|E|F>' }
    <attributes = { faith = 5 }|ranged = true|counter = 30|>
";

const STATS_TEMPLATE: &str = "max_hp = <1..200>, max_mp = <0|20>, str = <1..30>, agi = <1..90>";

const MONSTER_TEMPLATE: &str = "
    max_hp = <1..150>
    max_mp = <0|20>
    atk = <0..12>
    agi = <1..90>
    drop = 'feather'
    drop_chance = 50
    actions = [{ do = 'attack' }, { skill = 'k#' }, { skill = '<k#|lift>', <round = [2, 2]|flag = 'up'|rating = 6> },
        { do = '<guard|wait|escape>', rating = 3 }]
";

const FIGHT_TEMPLATE: &str = "
    [[fight]]
    <grid = false|grid = true|grid = true\nidols = [{ idol = '<ember-brazier|moon-well|gale-totem|i0>', lane = <0..1> },\
        { idol = '<ember-brazier|gale-totem|i0>', lane = 2 }]>
    foes = [{ monster = 'm#', count = [1, 2], states = [<'s#'|>] }, { monster = 'm#', hidden = <1..3>, buffs = ['agi'] }]
    <|faction = [{ name = 'Others', neutral = <true|false|false>, members = [{ monster = 'm#', count = [0, 3] }] }]>
";

const HEADER_TEMPLATE: &str = "
    rules = 'party'
    heroes = ['h0', 'h1', 'h2']
    items = { feather = 2 }
    item = [{ id = 'feather', name = 'Feather', scope = 'all-fallen', hp_percent = 50 }]
    gear = [{ id = 'g0', name = 'Club', slot = 'weapon', stats = { atk = 12 }, inflicts = ['s#'] }]
    [[skill]]
    id = 'lift'
    name = 'Lift'
    scope = 'fallen-ally'
    power = -9
    mp_cost = 10
    [[idol]]
    id = 'i0'
    like = 'gale-totem'
    reach = '<all|foremost|swapped>'
    inflicts = ['s#']
    effects = [EFFECT]
";

fn format_entry_header(kind: &str, id: &str) -> String {
    format!("\n[[{kind}]]\nid = '{id}'\nname = '{id}'\n")
}

pub fn generate_random_pack(seed: u64) -> String {
    let mut template = HEADER_TEMPLATE.to_owned();
    for index in 0..ENTRY_COUNT {
        template += &(format_entry_header("state", &format!("s{index}")) + STATE_TEMPLATE);
        template += &(format_entry_header("skill", &format!("k{index}")) + SKILL_TEMPLATE);
        template += &(format_entry_header("monster", &format!("m{index}")) + MONSTER_TEMPLATE + BATTLER_TEMPLATE);
        if index < 2 {
            template += &format!("next_form = 'm{}'\n", index + 1);
        }
    }
    for index in 0..3 {
        template += &(format_entry_header("hero", &format!("h{index}")) + BATTLER_TEMPLATE);
        template += "gear = ['g0']\n";
        template += &format!("levels = [{{ exp = 0, {STATS_TEMPLATE}, learns = ['k#', 'k#', 'k#', 'lift'] }}]\n");
    }
    template += &FIGHT_TEMPLATE.repeat(RANDOM_FIGHT_COUNT);
    TemplateExpander::from_seed(seed).expand(&template.replace("EFFECT", EFFECT_TEMPLATE))
}
