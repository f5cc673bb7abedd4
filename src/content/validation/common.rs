//! Checks that several kinds share.

use crate::content::text::find_unknown_placeholders;
use crate::document::{Id, Table};
use crate::pack::Validator;

const MAX_FORM_COUNT: usize = 8;
pub(super) const MAX_LEVEL_COUNT: usize = 99;

/// Reports each placeholder of the `template` at `key` that is not in `allowed_names`.
pub(super) fn validate_template(template: Option<&str>, key: &str, allowed_names: &[&str], validator: &mut Validator) {
    for error in find_unknown_placeholders(template.unwrap_or_default(), allowed_names) {
        validator.report_error(key, error.message, error.help);
    }
}

/// For a kind whose `name` has a serde default.
pub(super) fn validate_name(name: &str, validator: &mut Validator) {
    validator.require_condition(!name.is_empty(), "name", "`name` is missing");
}

pub(super) fn validate_fight_count(fight_count: usize, validator: &mut Validator) {
    validator.require_condition(fight_count > 0, "fight", "an enemy set needs at least one fight");
}

/// Checks the `exp` of one level. `previous_exp` is `None` for the first level.
pub(super) fn validate_level_exp(exp: i64, previous_exp: Option<i64>, validator: &mut Validator) {
    let is_valid = previous_exp.map_or(exp == 0, |previous_exp| previous_exp < exp);
    validator.require_condition(is_valid, "exp", "`exp` must start at 0 and rise with each level");
}

/// Checks that the `next_form` chain from `first_id` ends within `MAX_FORM_COUNT` forms.
pub(super) fn validate_form_chain<T>(
    table: &Table<T>,
    first_id: Id<T>,
    get_next_form: fn(&T) -> Option<Id<T>>,
    validator: &mut Validator,
) {
    let mut form_ids = std::iter::successors(Some(first_id), |&id| get_next_form(table.get(id)?));
    let message = format_args!("`next_form` forms a cycle, or a chain of more than {MAX_FORM_COUNT} forms");
    validator.require_condition(form_ids.nth(MAX_FORM_COUNT).is_none(), "next_form", message);
}
