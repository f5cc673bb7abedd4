//! Runs all the checks, in the order in which they report.

use super::dead_ends::check_dead_ends;
use super::guards::check_guards;
use super::reachability::check_reachability;
use super::termination::check_termination;
use super::unused::check_unused_entries;
use crate::content::{InspectionReport, inspect_packs};
use crate::document::{LoadError, SourceFile};

/// Returns a summary of the last of `packs` with any warnings, or the errors in all of `packs`.
pub fn run_checks(packs: Vec<Vec<SourceFile>>) -> Result<InspectionReport, LoadError> {
    inspect_packs(packs, |inspector| {
        if let Some(explored_journey) = check_reachability(inspector) {
            check_dead_ends(inspector, &explored_journey);
            check_guards(inspector, &explored_journey);
        }
        check_termination(inspector);
        check_unused_entries(inspector);
    })
}
