//! The icon and the color of each pose. They are the same for every monster, so a player learns them once.

use crate::content::TextKey;
use crate::content::art::{Picture, Pose, Rgb};
use crate::tui::geometry::Area;
use crate::tui::render::colors::{BLACK, BLUE, CYAN, DANGER_COLOR, GOLD, GREEN, ORANGE, PINK, VIOLET, WHITE};
use crate::tui::render::pixels::PixelBuffer;

const ICON_SIZE: i32 = 7;
const BADGE_SIZE: i32 = ICON_SIZE + 2;

pub fn get_pose_color(pose: Pose) -> Rgb {
    match pose {
        Pose::Idle | Pose::Attack | Pose::Hurt | Pose::Asleep => WHITE,
        Pose::Windup => DANGER_COLOR,
        Pose::Enraged => PINK,
        Pose::Chant => VIOLET,
        Pose::Shield => BLUE,
        Pose::Counter => ORANGE,
        Pose::Exposed => GREEN,
        Pose::Airborne => CYAN,
        Pose::Flee => GOLD,
    }
}

pub fn get_pose_name_key(pose: Pose) -> TextKey {
    match pose {
        Pose::Idle => TextKey::PoseIdle,
        Pose::Attack => TextKey::PoseAttack,
        Pose::Hurt => TextKey::PoseHurt,
        Pose::Asleep => TextKey::PoseAsleep,
        Pose::Windup => TextKey::PoseWindup,
        Pose::Chant => TextKey::PoseChant,
        Pose::Shield => TextKey::PoseShield,
        Pose::Counter => TextKey::PoseCounter,
        Pose::Exposed => TextKey::PoseExposed,
        Pose::Enraged => TextKey::PoseEnraged,
        Pose::Airborne => TextKey::PoseAirborne,
        Pose::Flee => TextKey::PoseFlee,
    }
}

/// The rows of the icon, top first. `None` for a pose that announces nothing.
fn get_icon_rows(pose: Pose) -> Option<[&'static str; ICON_SIZE as usize]> {
    Some(match pose {
        Pose::Idle | Pose::Attack | Pose::Hurt => return None,
        Pose::Asleep => ["....###", ".....#.", "....###", "####...", "..#....", ".#.....", "####..."],
        Pose::Windup => [".##.##.", ".##.##.", ".##.##.", ".##.##.", ".......", ".##.##.", ".##.##."],
        Pose::Chant => ["..#####", "..#...#", "..#...#", "..#...#", "..#.###", "###.###", "###...."],
        Pose::Shield => ["#######", "###.###", "##...##", "###.###", ".#####.", ".#####.", "...#..."],
        Pose::Counter => ["#.....#", ".#...#.", "..#.#..", "...#...", "#.#.#.#", ".#...#.", "#.#.#.#"],
        Pose::Exposed => ["...#...", "...#...", "#######", ".#####.", "..###..", ".##.##.", ".#...#."],
        Pose::Enraged => ["..#.#..", "..#.#..", "###.###", ".......", "###.###", "..#.#..", "..#.#.."],
        Pose::Airborne => ["...#...", "..###..", ".#####.", "#######", "..###..", "..###..", "..###.."],
        Pose::Flee => ["#..#...", "##.##..", ".##.##.", "..##.##", ".##.##.", "##.##..", "#..#..."],
    })
}

/// The top left corner of the badge of `picture`, which is drawn in `bounds`: beside whichever of its corners hides
/// the least of it. Most monsters face left, so on a tie it stays clear of the top left.
fn choose_badge_position(pixels: &PixelBuffer, picture: &Picture, bounds: Area) -> (i32, i32) {
    let left = (bounds.x - ICON_SIZE).max(0);
    let right = (bounds.x + bounds.width + ICON_SIZE).min(pixels.width) - BADGE_SIZE;
    let count_hidden_pixels = |&(badge_x, badge_y): &(i32, i32)| {
        let positions =
            (badge_y..badge_y + BADGE_SIZE).flat_map(|y| (badge_x..badge_x + BADGE_SIZE).map(move |x| (x, y)));
        positions.filter(|&(x, y)| picture.get_pixel(x - bounds.x, y - bounds.y).is_some()).count()
    };
    let candidates = [(right, 0), (left, 0), (left, pixels.height - BADGE_SIZE)];
    candidates.into_iter().min_by_key(count_hidden_pixels).unwrap_or_default()
}

/// Draws the icon of `pose` on a black badge, beside `picture`, which is drawn in `bounds`.
pub fn draw_pose_badge(pixels: &mut PixelBuffer, pose: Pose, picture: &Picture, bounds: Area) {
    let Some(rows) = get_icon_rows(pose) else { return };
    let (left, top) = choose_badge_position(pixels, picture, bounds);
    for y in 0..BADGE_SIZE {
        for x in 0..BADGE_SIZE {
            pixels.set_pixel(left + x, top + y, BLACK);
        }
    }
    for (y, row) in (1..).zip(rows) {
        for (x, _) in (1..).zip(row.bytes()).filter(|&(_, symbol)| symbol == b'#') {
            pixels.set_pixel(left + x, top + y, get_pose_color(pose));
        }
    }
}
