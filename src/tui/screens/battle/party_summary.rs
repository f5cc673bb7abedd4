//! The summary of a party that is shown between battles.

use crate::campaign::Gauntlet;
use crate::content::party::Stat;
use crate::content::{Content, TextKey};
use crate::rules::party::PartyMember;
use crate::tui::render::text_layout::measure_width;

const NAME_COLUMN_WIDTH: i32 = 9;

/// A line for each hero, and one for the inventory unless it is empty.
pub fn format_party_summary(gauntlet: &Gauntlet) -> Vec<String> {
    let content = &gauntlet.content;
    let mut lines: Vec<_> = gauntlet.members.iter().map(|member| format_member(content, member)).collect();
    let item_labels: Vec<_> = gauntlet
        .inventory
        .iter()
        .map(|(&item_id, count)| format!("{} ×{count}", content.party.items[item_id].properties.name))
        .collect();
    if !item_labels.is_empty() {
        lines.push(item_labels.join(content.text.get(TextKey::Comma)));
    }
    lines
}

fn format_member(content: &Content, member: &PartyMember) -> String {
    let stats = member.build_stats(&content.party);
    let max_mp = stats.get_stat(Stat::MaxMp);
    let name = &content.party.heroes[member.hero_id].name;
    let padding = " ".repeat((NAME_COLUMN_WIDTH - measure_width(name)).max(1) as usize);
    content.text.format_message(
        if max_mp > 0 { TextKey::RunMemberMp } else { TextKey::RunMember },
        &[
            ("name", &format_args!("{name}{padding}")),
            ("level", &stats.level),
            ("hp", &format_args!("{:3}", stats.get_stat(Stat::MaxHp))),
            ("mp", &member.mp),
            ("max", &max_mp),
        ],
    )
}
