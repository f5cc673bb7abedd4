//! Detects the terminal's capabilities from the conventional environment variables.

use std::collections::HashMap;
use std::{env, io};

use termprofile::{DetectorSettings, TermProfile, TermVars};

/// A variable that is empty counts as unset.
fn get_variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}

/// Whether the terminal cannot move its cursor.
pub fn is_terminal_dumb() -> bool {
    get_variable("TERM").is_some_and(|name| name == "dumb")
}

/// Whether the locale specifies an encoding other than UTF-8. `C`, the default in containers, specifies none.
pub fn has_legacy_encoding() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get_variable).unwrap_or_default();
    let locale_without_modifier = locale.split('@').next().unwrap_or_default();
    locale_without_modifier
        .split_once('.')
        .is_some_and(|(_, encoding)| !encoding.replace('-', "").eq_ignore_ascii_case("utf8"))
}

fn is_variable_zero(name: &str) -> bool {
    get_variable(name).is_some_and(|value| value == "0")
}

fn is_variable_nonzero(name: &str) -> bool {
    get_variable(name).is_some_and(|value| value != "0")
}

/// Detects the color support of standard output.
pub fn detect_color_profile() -> TermProfile {
    let is_color_forced = is_variable_nonzero("CLICOLOR_FORCE") || is_variable_nonzero("FORCE_COLOR");
    let is_color_disabled = is_variable_zero("CLICOLOR") || is_variable_zero("FORCE_COLOR");
    if get_variable("NO_COLOR").is_some() || (is_color_disabled && !is_color_forced) {
        return TermProfile::NoColor;
    }
    let profile = detect_terminal_profile(is_color_forced);
    // tmux converts true color for the attached terminal, whereas GNU Screen only inherits `COLORTERM`.
    let is_in_gnu_screen = get_variable("STY").is_some() && get_variable("TMUX").is_none();
    let has_true_color = get_variable("COLORTERM").is_some_and(|value| value == "truecolor" || value == "24bit");
    if has_true_color && !is_in_gnu_screen && profile > TermProfile::NoTty { TermProfile::TrueColor } else { profile }
}

/// termprofile receives only the variables that describe the terminal, because it would infer 16 colors from `CI`.
fn detect_terminal_profile(is_color_forced: bool) -> TermProfile {
    let names =
        ["TERM", "COLORTERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TMUX", "ConEmuANSI", "ANSICON", "ANSICON_VER"];
    let mut variables: HashMap<_, _> =
        names.into_iter().filter_map(|name| Some((name.to_owned(), get_variable(name)?))).collect();
    if is_color_forced {
        variables.insert("CLICOLOR_FORCE".to_owned(), "1".to_owned());
    }
    let settings = DetectorSettings::default().enable_tmux_info(false);
    TermProfile::detect_with_vars(TermVars::from_source(&variables, &io::stdout(), settings))
}
