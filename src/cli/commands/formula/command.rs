//! Lists the formulas, or evaluates one.

use serde::Serialize;
use serde_json::{Value, json};

use super::distribution::{format_value, print_distribution, print_escape_rates};
use super::parser::{build_parser, collect_op_args, to_flag_name};
use crate::cli::args::{PackArgs, convert_to_node};
use crate::cli::error::CliResult;
use crate::cli::output::{format_table, print_json, print_line};
use crate::content::Content;
use crate::lab::ops;

#[derive(clap::Args)]
pub struct FormulaArgs {
    /// The formula's name, then its flags; `formula NAME --help` lists them
    #[arg(id = "words", trailing_var_arg = true, allow_hyphen_values = true, value_name = "NAME [FLAGS]")]
    raw_args: Vec<String>,
}

#[derive(Serialize)]
struct Request {
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls: Option<Vec<u16>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(rename = "op")]
    op_name: &'static str,
    args: Value,
}

#[derive(Serialize)]
struct FormulaSummary {
    name: &'static str,
    #[serde(rename = "about")]
    description: &'static str,
    #[serde(rename = "args")]
    arg_names: &'static [&'static str],
}

pub fn run_command(mut packs: PackArgs, args: FormulaArgs) -> CliResult {
    let matches = build_parser().try_get_matches_from(args.raw_args)?;
    let is_json = matches.get_flag("json");
    let Some((op_name, op_matches)) = matches.subcommand() else { return print_formula_list(is_json) };
    let op = ops::iter_formulas().find(|op| op.name == op_name).expect("every subcommand is a formula");
    packs.paths.extend(matches.get_many("pack").into_iter().flatten().cloned());
    let content = packs.load_content()?;
    let request = Request {
        rolls: op_matches.get_many("rolls").map(|rolls| rolls.copied().collect()),
        seed: op_matches.get_one("seed").copied(),
        op_name: op.name,
        args: collect_op_args(op, op_matches),
    };
    if request.rolls.is_some() || request.seed.is_some() || op.result_key.is_empty() {
        print_single_result(&content, &request, is_json)
    } else if op.name == "dq1.run" && request.args.get("run_group").is_none() {
        print_escape_rates(&content, op, request.args, is_json)
    } else {
        print_distribution(&content, op, &request.args, is_json)
    }
}

fn print_single_result(content: &Content, request: &Request, is_json: bool) -> CliResult {
    let result = ops::execute_request(content, convert_to_node(&json!(request))?)?;
    if is_json {
        return print_json(&result);
    }
    let fields = result.as_object().into_iter().flatten();
    print_line(format_table(&[], fields.map(|(key, value)| vec![key.clone(), format_value(value)]), 2))
}

fn print_formula_list(is_json: bool) -> CliResult {
    let summaries = ops::iter_formulas().map(|op| FormulaSummary {
        name: op.name,
        description: op.description,
        arg_names: op.arg_names,
    });
    if is_json {
        return print_json(&Vec::from_iter(summaries));
    }
    for FormulaSummary { name, description, arg_names } in summaries {
        let flags = Vec::from_iter(arg_names.iter().map(|arg_name| format!("--{}", to_flag_name(arg_name))));
        print_line(format!("{name:20} {description}\n{:20} {}", "", flags.join(" ")))?;
    }
    print_line("\nAdd --rolls 12,200 or --seed 1 for one result; without them you get the whole distribution.")
}
