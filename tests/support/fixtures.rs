//! Test packs, the content built from them, and common command lines.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use drawsnear::content::Content;
use drawsnear::document::SourceFile;
use drawsnear::rules::dq1::Hero;

pub const DUELS_PACK: &str = include_str!("../user/packs/duels.toml");
pub const POSTS_PACK: &str = include_str!("../user/packs/posts.toml");
pub const ISLE_PACK: &str = include_str!("../user/packs/isle.toml");
pub const CAVE_PACK: &str = include_str!("../../examples/cave.toml");
pub const ONE_WAY_ISLET_PACK: &str = include_str!("../user/packs/faulty/one-way-islet.toml");
pub const FORMAT_1_REPLAY: &str = include_str!("../user/stored/replay-format-1.json");

#[cfg(unix)]
pub const WOLF_BATTLE_ARGUMENTS: &str = "battle wolf --level 8 --seed 1 --speed instant";
pub const PLAIN_ISLE_ARGUMENTS: &str = "--pack isle.toml --seed 1 --plain";
/// `--plain` input that leads from the title screen to the town menu of a new isle journey.
pub const NEW_JOURNEY_INPUT: &str = "the isle\nslot 1: empty\nMina\nbrisk\n";
/// `--plain` input that loads the first save. It selects by number, because the label varies with the saved state.
pub const CONTINUE_INPUT: &str = "continue\n1\n";

/// The built-in content with `DUELS_PACK` and `POSTS_PACK`.
pub static BATTLE_CONTENT: LazyLock<Content> = LazyLock::new(|| {
    let files = vec![SourceFile::new("duels.toml", DUELS_PACK), SourceFile::new("posts.toml", POSTS_PACK)];
    Content::with_packs(vec![files]).unwrap()
});

/// The built-in content with its journey replaced by `ISLE_PACK`.
pub static ISLE_CONTENT: LazyLock<Content> =
    LazyLock::new(|| Content::with_packs(vec![vec![SourceFile::new("isle.toml", ISLE_PACK)]]).unwrap());

pub fn create_hero(level: i64) -> Hero {
    Hero::at_level(&BATTLE_CONTENT.dq1, level, None)
}

pub fn resolve_repository_path(relative_path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative_path)
}
