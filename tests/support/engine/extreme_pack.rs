//! Generates a pack from a seed, with both rule sets and a world, in which many values are at their limits.

use drawsnear::document::SourceFile;

use super::template::{ENTRY_COUNT, TemplateExpander};

/// Macro names and their expansions, substituted in order: an expansion may use only later macros.
const TEMPLATE_MACROS: [(&str, &str); 19] = [
    (
        "STATS",
        "max_hp = <1|50|999999>, max_mp = BIG, str = SMALL, dex = SMALL, agi = SMALL, int = SMALL, \
        pdef = <0|0|9999>, mdef = <0|0|9999>, hit = <0|100|9999>, tp_rate = BIG, eva = <0|0|9999>",
    ),
    (
        "BATTLER_KEYS",
        "TRAITS, immortal = <true|false|false|false|false>, ranged = FLAG, attributes = { faith = <0|999999> }, \
        element_ranks = { fire = '<A|E|F>' }, state_ranks = { s# = '<A|F>' }, inflicts = [<|'s#'|'ko'>]",
    ),
    (
        "TRAITS",
        "<hp_regen|mp_regen|tp_regen> = SIGNED, <counter|reflect> = SIGNED, cover = FLAG, keep_tp = FLAG, \
        extra_actions = [<||0|100, 100, 100>], element_guards = [<|'fire', 'fire'>]",
    ),
    (
        "USAGE",
        "name = NAME, about = MESSAGE, line = MESSAGE, speed = <-9999|0|9999>, elements = [<|'fire'>], \
        scope = '<none|self|foe|foe|all-foes|ally|all-allies|fallen-ally|all-fallen>', \
        inflicts = [<|'s#'|'ko'>], cures = [<|'s#'|'ko'>], effects = [<|EFFECT|EFFECT, EFFECT>]",
    ),
    (
        "EFFECT",
        "{ on = '<target|user>', turns = BIG, <<push|pull|extra-action|exempt|escape> = true|flag = 'up'|\
        <buff|debuff|clear> = '<max_hp|max_mp|agi|atk>'|gain = { to = '<hp|mp|tp|faith>', amount = HUGE, from = '<faith|max_hp>' }|\
        force = { <do = '<attack|guard|wait|escape>'|skill = 'k#'>, aim = '<random|last|user|target>' }> }",
    ),
    ("GROW", "{ <max_hp|max_mp|str|dex|agi|int> = HUGE }"),
    ("SPRITE", "<<'dot'|'blank'>|<'wide'|'tall'>|'slime'>"),
    ("AMOUNT", "<0|1|[0, 255]|[5, 12]|[9744, 9999]>"),
    ("NAME", "<'x'|'WWWWWWWWWWWWWWWWWWWWWWWW'|'竜竜竜竜竜竜竜竜竜竜竜竜'|\"\\u0301\"|'👨‍🔬 {a'>"),
    ("MESSAGE", "<'.'|'{Actor}{actor} }{'|'LONG'|'WIDE'>"),
    ("FLAG", "<true|false>"),
    ("BIG", "<0|1|<2..60>|<2..60>|9999>"),
    ("MAX_HP", "<1|<2..60>|<2..60>|9999>"),
    ("SMALL", "<1|50|999>"),
    ("HUGE", "<-999999|-1|0|30|999999>"),
    ("SIGNED", "<-1000|0|0|0|1000>"),
    ("PERCENT", "<0|50|100>"),
    ("COUNTER", "<0|1|65535>"),
    ("PALETTE", "{ x = \"\\u0023ffffff\", y = \"\\u0023000000\" }"),
];

/// Keys and entry templates. Each template is emitted `ENTRY_COUNT` times, with the entry index in place of `N`.
const DUEL_ENTRY_TEMPLATES: [(&str, &str); 9] = [
    (
        "enemy",
        "id = 'eN', name = NAME, sprite = SPRITE, strength = BIG, agility = BIG, max_hp = MAX_HP, exp = COUNTER, \
        gold = COUNTER, dodge = <0|1|64>, run_group = <1..4>, crit_immune = FLAG, flute_sleeps = FLAG, fixed_hp = FLAG, \
        resist = { sleep = <0|16>, stopspell = <0|16>, hurt = <0|16> }, entrance = MESSAGE, gives_rewards = FLAG, \
        support_move = { move = 'aid#', chance_in_4 = <0..4> }, attack_move = { move = 'harm#', chance_in_4 = <0..4> }, \
        next_form = '<none|none|last>'",
    ),
    (
        "move",
        "id = 'aidN', name = NAME, effect = '<heal|sleep|silence>', amount = AMOUNT, breath = FLAG, line = MESSAGE }, \
        { id = 'harmN', name = NAME, effect = 'damage', amount = AMOUNT, breath = FLAG",
    ),
    (
        "spell",
        "id = 'spellN', name = NAME, about = MESSAGE, line = MESSAGE, mp = <1|3|999>, amount = AMOUNT, \
        effect = '<heal|damage|sleep|silence|lull|lure|light|outside|return|repel>'",
    ),
    (
        "item",
        "id = 'itemN', name = NAME, about = MESSAGE, price = COUNTER, bonus = BIG, most = <1|99>, cursed = FLAG, amount = AMOUNT, \
        effect = '<heal|damage|sleep|silence|lull|lure|light|outside|return|repel|wear>'",
    ),
    ("weapon", "id = 'weaponN', name = NAME, bonus = BIG, price = COUNTER"),
    ("shield", "id = 'shieldN', name = NAME, bonus = BIG, price = COUNTER"),
    (
        "armor",
        "id = 'armorN', name = NAME, bonus = BIG, price = COUNTER, resists_spells = FLAG, resists_breath = FLAG, \
        blocks_silence = FLAG, heals_every = <1|999>, guards_steps = FLAG",
    ),
    (
        "terrain",
        "id = 'tN', one_in = <1|4|256>, even_one_in = <1|256>, sparse_one_in = <1|256>, damage = <0|0|0|1|9999>",
    ),
    (
        "fight",
        "one_of = ['e#', 'e#'], can_run = FLAG, rest = FLAG, level = <1|MAX_LEVEL>, exp = <0|0|65535>, place = '<void|meadow>'",
    ),
];

const PARTY_ENTRY_TEMPLATES: [(&str, &str); 9] = [
    (
        "state",
        "id = 'sN', name = NAME, about = MESSAGE, applied = '<.|LONG>', TRAITS, rating = <0|10>, turns = <0|[0, 9999]|9999>, \
        restriction = '<none|none|no-magic|attack-foes|attack-anyone|attack-allies|no-action>', slip = FLAG, no_exp = FLAG, \
        release = '<never|turn-start|turn-end|round-end>', release_chance = PERCENT, shock_chance = PERCENT, \
        irresistible = FLAG, rates = { <max_hp|max_mp|str|dex|agi> = <0|200> }, removes = [<|'s#'>]",
    ),
    (
        "skill",
        "id = 'kN', USAGE, power = HUGE, hit = <0|100|9999>, variance = PERCENT, atk_f = <0|1000>, <str_f|int_f> = 1000, \
        <dex_f|agi_f> = <0|1000>, <pdef_f|mdef_f|eva_f> = 1000, mp_cost = <0|0|9999>, tp_cost = <0|0|100>, tp_gain = PERCENT",
    ),
    (
        "item",
        "id = 'iN', USAGE, hp = HUGE, mp = HUGE, hp_percent = SIGNED, mp_percent = SIGNED, grow = GROW, consumable = FLAG",
    ),
    (
        "gear",
        "id = 'gN', name = NAME, slot = '<weapon|weapon|armor|charm>', TRAITS, states = [<|'s#'|'s#'|'ko'>], \
        stats = { atk = HUGE, <max_hp|max_mp|agi|eva> = HUGE }",
    ),
    (
        "hero",
        "id = 'hN', name = NAME, sprite = SPRITE, gear = ['g#'], cell = ['<front|back>', <0..2>], BATTLER_KEYS, \
        levels = [{ exp = 0, STATS, learns = ['k#', 'k#'] }, { exp = <1|9999999>, STATS, learns = ['k#'] }]",
    ),
    (
        "monster",
        "id = 'mN', name = NAME, sprite = SPRITE, STATS, atk = BIG, BATTLER_KEYS, exp = <0|9999999>, gold = <0|9999999>, \
        drop = 'i#', entrance = MESSAGE, next_form = '<none|none|mossling>', \
        actions = [<|{ do = '<attack|attack|guard|wait|escape>' }, { skill = 'k#', round = [BIG, BIG], hp_percent = PERCENT }, { skill = 'k#' }>]",
    ),
    (
        "idol",
        "id = 'dN', like = 'gale-totem', name = NAME, sprite = SPRITE, agi = SMALL, reach = '<all|foremost|swapped>', \
        <damage_share|heal_share> = SMALL, inflicts = [<|'s#'|'ko'>], effects = [EFFECT], moves = '<heading|weakest|random|never>'",
    ),
    (
        "reward",
        "id = 'rN', name = NAME, about = MESSAGE, items = { i# = <0|99> }, gear = 'g#', skill = 'k#', grow = GROW, mp_percent = PERCENT",
    ),
    (
        "fight",
        "name = NAME, hint = MESSAGE, turns = '<alternate|speed|faction|charge>', can_run = FLAG, slip_death = FLAG, \
        level = <1|99>, rewards = [<|'r#', 'r#', 'r#', 'r#'>], <grid = FLAG|grid = true, idols = [{ idol = 'd#', lane = <0..2> }]>, \
        foes = [{ monster = 'm#', count = <1|3>, states = [<|'s#'|'s#'|'ko'>], debuffs = ['max_hp'], buff_turns = BIG }, \
            { monster = 'm#', hidden = <1|2|9999> }], \
        faction = [{ name = NAME, neutral = FLAG, members = [<|{ monster = 'm#', count = [0, 2] }>] }]",
    ),
];

const LEVEL_TEMPLATE: &str = "strength = BIG, agility = BIG, max_hp = MAX_HP, max_mp = BIG, spell = '<none|spell#>'";

const DUEL_HEADER_TEMPLATE: &str = "
    kits = [<|{ level = 1, weapon = 'weapon#', armor = 'armor#', shield = 'shield#', worn = ['item#'], items = { item# = <0|1|99> } }>]
    strategy = [{ id = 'generated', rule = [{ do = 'spell#', hp_at_most = BIG }, { do = 'item#', in_danger = FLAG }, { do = 'spell#' }] }]
";

const WORLD_TEMPLATE: &str = "
    enemy = [{ id = 'last', like = 'e#' }]
    sprite = [
        { id = 'dot', palette = PALETTE, pixels = 'x', floats = FLAG }, { id = 'blank', palette = PALETTE, pixels = '.' },
        { id = 'wide', palette = PALETTE, pixels = 'ROW', floats = FLAG, details = [{ x = 511, y = 0, pixels = 'y' }] },
        { id = 'tall', palette = PALETTE, pixels = \"COLUMN\", floats = FLAG },
        { id = '<logo|walker-down|walker-right>', palette = PALETTE, pixels = <'.'|'ROW'|\"COLUMN\"> },
    ]
    backdrop = [{ id = 'void', palette = PALETTE, pixels = <'.'|'ROW'|\"COLUMN\"> }]
    tile = [{ id = 'odd', palette = PALETTE, pixels = <'.'|'x'|'ROW'|\"COLUMN\"> }]
    scenery = [{ id = 'void', backdrop = 'void', legend = { x = 'odd' }, map = <'x'|'ROW'|\"COLUMN\"> }]
    ground = [{ id = 'land', tile = 'odd', terrain = 't#' }, { id = 'wall', tile = 'odd' }]
    region = [{ id = 'wild', name = NAME, place = 'void', enemies = ['e#', 'e#', 'e#', 'e#', 'e#'], level = <1|99>, exp_percent = <0|100000>, gold_percent = <0|100000>, encounter_percent = PERCENT }]
    zone = [{ id = 0, enemies = ['e#', 'e#', 'e#', 'e#', 'e#'], terrain = 't#', sparse = FLAG, steps_to_inn = BIG, inn_price = COUNTER }]
    spot = [
        { id = 'A', map = 'land', mark = 'A', town = { name = NAME, about = '<.|LONG>', inn = COUNTER, sells = ['weapon#', 'armor#', 'shield#', 'item#'], people = [<|{ name = NAME, says = MESSAGE }>] } },
        { id = 'B', map = 'land', mark = 'B', gold = COUNTER, gives = ['item#', 'armor#'], says = MESSAGE, spring = FLAG, tile = 'odd' },
        { id = 'C', map = 'land', mark = 'C', leads_to = '<A|C|D|D|D>', needs = '<none|B|C>', locked = MESSAGE },
        { id = 'D', map = 'pit', mark = 'D', <leads_to = 'C'|town = { name = NAME, about = '.', inn = 0 }> },
        { id = 'E', map = 'pit', mark = 'E', guard = '<none|e#>', challenge = MESSAGE, leads_to = '<none|A>' },
    ]
    [[map]]
    id = 'land'
    name = NAME
    dark = FLAG
    legend = { x = 'land', w = 'wall', A = 'land', B = 'land', C = 'land' }
    squares = <'BAC'|'xBxAxxCw'|\"BAx\\nxwC\"|\"xA\\nBw\\nCw\">
    regions = { x = 'wild' }
    region_map = <'x'|'ROW'|\"COLUMN\">
    [[map]]
    id = 'pit'
    like = 'land'
    dark = FLAG
    legend = { D = 'land', E = 'land' }
    squares = <'DE'|'DxxE'|'DwE'>
    [journey]
    name = 'Extremes'
    about = MESSAGE
    home = 'A'
    gold = COUNTER
    opening = [<|MESSAGE>]
    ending = [<|MESSAGE>]
    goals = [{ spot = '<A|B>', text = '.', level = <1|1|99> }, { spot = '<A|E|E|E|E>', text = NAME, level = 1 }]
";

const PARTY_HEADER_TEMPLATE: &str =
    "rules = 'party'\nheroes = [<'h#'|'h#', 'h#', 'h#', 'h#'>]\nitems = { i0 = 99, i1 = 1, i2 = 0 }\n";

/// Formats one TOML array of `ENTRY_COUNT` entries for each key in `templates`.
fn format_entry_arrays(templates: &[(&str, &str)]) -> String {
    let mut arrays = String::new();
    for (key, template) in templates {
        let format_entry = |index| format!("{{ {} }},\n", template.replace("N'", &format!("{index}'")));
        let entries: String = (0..ENTRY_COUNT).map(format_entry).collect();
        arrays += &format!("{key} = [\n{entries}]\n");
    }
    arrays
}

/// Builds a template that overrides about half of the text keys.
fn build_text_template() -> String {
    let english: toml::Table = include_str!("../../../config/text/en.toml").parse().unwrap();
    let mut stack = vec![("text".to_owned(), &english["text"])];
    let mut template = String::new();
    while let Some((key, value)) = stack.pop() {
        match value.as_table() {
            Some(table) => stack.extend(table.iter().map(|(child_key, child)| (format!("{key}.{child_key}"), child))),
            // A long value would overlap the journey name that `extreme_values` searches for on the title screen.
            None if key == "text.title.journey" => {}
            None => template += &format!("<|{key} = <NAME|NAME|'LONG'|'WIDE'>>\n"),
        }
    }
    template
}

fn build_duel_template(max_level: i64) -> String {
    let entry_arrays = format_entry_arrays(&DUEL_ENTRY_TEMPLATES);
    let levels: String =
        (0..max_level).map(|index| format!("{{ exp = {}, {LEVEL_TEMPLATE} }},\n", index * 668)).collect();
    format!("{DUEL_HEADER_TEMPLATE}{entry_arrays}levels = [\n{levels}]").replace("MAX_LEVEL", &max_level.to_string())
}

/// Substitutes `TEMPLATE_MACROS`, resolves the random choices, and then substitutes the long strings.
fn expand_file(expander: &mut TemplateExpander, mut template: String) -> String {
    for (name, expansion) in TEMPLATE_MACROS {
        template = template.replace(name, expansion);
    }
    let mut text: String = template.split_inclusive('\n').map(|line| expander.expand(line)).collect();
    let long_strings = [
        ("LONG", "w".repeat(400)),
        ("WIDE", "竜".repeat(200)),
        ("ROW", "x".repeat(512)),
        ("COLUMN", "x\\n".repeat(512)),
    ];
    for (name, long_string) in long_strings {
        text = text.replace(name, &long_string);
    }
    text
}

/// Generates the pack for `seed`. Its sets are `duels` and `party`.
pub fn generate_extreme_pack(seed: u64) -> Vec<SourceFile> {
    let mut expander = TemplateExpander::from_seed(seed);
    // The built-in sets require levels up to 30.
    let max_level = expander.expand("<30|99>").parse().unwrap();
    let templates = [
        ("duels.toml", build_duel_template(max_level)),
        ("party.toml", PARTY_HEADER_TEMPLATE.to_owned() + &format_entry_arrays(&PARTY_ENTRY_TEMPLATES)),
        ("world.toml", WORLD_TEMPLATE.to_owned()),
        ("text.toml", if seed % 4 < 2 { build_text_template() } else { String::new() }),
    ];
    templates.map(|(path, template)| SourceFile::new(path, expand_file(&mut expander, template))).into()
}
