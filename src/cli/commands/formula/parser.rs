//! The argument parser for formulas, which is built at run time from the list of ops.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde_json::{Map, Value};

use crate::cli::args::parse_value;
use crate::lab::ops::{self, Op};

pub fn to_flag_name(arg_name: &str) -> String {
    arg_name.replace('_', "-")
}

/// Each formula is a subcommand, with a flag for each argument.
pub fn build_parser() -> Command {
    let json_arg = Arg::new("json").long("json").help("Print JSON").global(true).action(ArgAction::SetTrue);
    let pack_arg = Arg::new("pack")
        .long("pack")
        .help("A pack to lay over the built-in content")
        .global(true)
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf));
    Command::new("drawsnear formula")
        .about(
            "One formula for given rolls, or its whole distribution. The `dq1.` or `party.` of a name may be left out.",
        )
        .no_binary_name(true)
        .disable_help_subcommand(true)
        .args([json_arg, pack_arg])
        .subcommands(ops::iter_formulas().map(build_subcommand))
}

fn build_subcommand(op: &'static Op) -> Command {
    let rolls_arg = Arg::new("rolls")
        .long("rolls")
        .help("The draws, such as 12,200; without these or a seed, the whole distribution")
        .value_delimiter(',')
        .num_args(1..)
        .value_parser(value_parser!(u16));
    let seed_arg = Arg::new("seed")
        .long("seed")
        .help("Draw from this seed")
        .conflicts_with("rolls")
        .value_parser(value_parser!(u64));
    let unqualified_name = op.name.split_once('.').map_or(op.name, |(_, suffix)| suffix);
    Command::new(op.name)
        .alias(unqualified_name)
        .about(op.description)
        .args(op.arg_names.iter().copied().map(build_op_arg))
        .args([rolls_arg, seed_arg])
}

fn build_op_arg(arg_name: &'static str) -> Arg {
    let help = match arg_name {
        "user" | "target" | "battler" => "A monster's id, or stats such as atk=40,str=60, or JSON",
        "skill" | "item" => "An id, or fields such as power=30,int_f=100, or JSON",
        "defs" | "steps" | "speeds" => "A JSON list",
        _ => "",
    };
    Arg::new(arg_name)
        .long(to_flag_name(arg_name))
        .alias(arg_name)
        .help(help)
        .num_args(0..=1)
        .default_missing_value("true")
        .allow_negative_numbers(true)
}

/// The `args` object of a request for `op`.
pub fn collect_op_args(op: &Op, matches: &ArgMatches) -> Value {
    let mut op_args = Map::new();
    for &arg_name in op.arg_names {
        if let Some(text) = matches.get_one::<String>(arg_name) {
            // A hero's name is a string even if it parses as JSON.
            let value = if arg_name == "name" { text.as_str().into() } else { parse_value(text) };
            op_args.insert(arg_name.to_owned(), value);
        }
    }
    op_args.into()
}
