//! The list of entry kinds. To add a kind, define its type in `model` and add one line here.
//!
//! A line is `field: Form<Type> = tag`, followed by calls to the builder methods of `kind_table::Kind`. The forms are
//! described at `kind_table::Form`. The order of the lines is the order of the schema and of suggestions.

/// Passes the list to the macro `$consumer`: `data` derives the structs from it, and `kind_table` the behavior.
macro_rules! with_entry_kinds {
    ($consumer:ident) => {
        $consumer! {
            groups {
                /// Every picture of the packs.
                art: ArtAssets {
                    sprites: List<art::Sprite> = ".sprite", with_validator(validation::art::validate_sprites);
                    backdrops: List<art::Backdrop> = ".backdrop", with_validator(validation::art::validate_backdrops);
                    tiles: List<art::Tile> = ".tile", with_validator(validation::art::validate_tiles);
                    places: List<art::Place> = ".scenery", with_validator(validation::art::validate_places);
                }
                /// All the `dq1` content.
                dq1: Dq1Data {
                    enemies: List<dq1::Enemy> = "dq1.enemy", with_validator(validation::dq1::validate_enemies);
                    spells: List<dq1::Spell> = "dq1.spell", with_validator(validation::dq1::validate_spells);
                    items: List<dq1::Item> = "dq1.item", with_validator(validation::dq1::validate_items);
                    moves: List<dq1::Move> = "dq1.move", with_validator(validation::dq1::validate_moves);
                    patterns: List<dq1::Pattern> = "dq1.pattern",
                        with_validator(validation::patterns::validate_patterns);
                    techniques: List<dq1::Technique> = "dq1.technique",
                        with_validator(validation::patterns::validate_techniques);
                    elements: List<dq1::Element> = "dq1.element";
                    weapons: List<dq1::Weapon> = "dq1.weapon";
                    armor: List<dq1::Armor> = "dq1.armor";
                    shields: List<dq1::Shield> = "dq1.shield";
                    zones: List<dq1::Zone> = "dq1.zone";
                    terrain: List<dq1::Terrain> = "dq1.terrain";
                    sets: Set<dq1::EnemySet> = "dq1.set", with_validator(validation::dq1::validate_sets);
                    strategies: List<dq1::Strategy> = "dq1.strategy";
                    commands: Union<dq1::Command> = "dq1.command";
                    levels: Singleton<Vec<dq1::Level>> = dq1::LEVELS_TAG,
                        with_validator(validation::dq1::validate_levels),
                        with_description("The hero's growth, from level 1. A pack replaces it whole.");
                    kits: Singleton<Vec<dq1::Kit>> = "dq1.kits",
                        with_description("What a hero who is given by level carries. A pack replaces it whole.");
                    grind: Singleton<dq1::GrindConfig> = "dq1.grind";
                }
                /// All the `party` content.
                party: PartyData {
                    elements: List<party::Element> = "party.element";
                    states: List<party::State> = "party.state", with_validator(validation::party::validate_states);
                    skills: List<party::Skill> = "party.skill", with_validator(validation::party::validate_skills);
                    items: List<party::Item> = "party.item", with_validator(validation::party::validate_items);
                    gear: List<party::Gear> = "party.gear";
                    heroes: List<party::Hero> = "party.hero", with_validator(validation::party::validate_heroes);
                    monsters: List<party::Monster> = "party.monster",
                        with_validator(validation::party::validate_monsters);
                    idols: List<party::Idol> = "party.idol", with_validator(validation::party::validate_idols);
                    rewards: List<party::Reward> = "party.reward", with_validator(validation::party::validate_rewards);
                    sets: Set<party::EnemySet> = "party.set", with_validator(validation::party_sets::validate_sets);
                    commands: Union<party::Command> = "party.command";
                    strategies: List<party::Strategy> = "party.strategy";
                }
                /// All the content of the journey.
                world: World {
                    grounds: List<world::Ground> = "dq1.ground";
                    regions: List<world::Region> = "dq1.region";
                    maps: List<world::Map> = "dq1.map", with_validator(validation::world::validate_maps);
                    spots: List<world::Spot> = "dq1.spot", with_validator(validation::world::validate_spots);
                    shop_items: Union<world::ShopItem> = "dq1.ware";
                    journey: Singleton<Option<world::JourneyDefinition>> = world::JOURNEY_TAG,
                        with_validator(validation::world::validate_journey),
                        with_schema(generate_schema::<world::JourneyDefinition>);
                }
            }
            // These are fields of `Content` itself.
            sounds: List<sound::Sound> = ".sound", with_validator(validation::sound::validate_sounds);
        }
    };
}
pub(super) use with_entry_kinds;
