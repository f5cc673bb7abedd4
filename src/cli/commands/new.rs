//! `drawsnear new`

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cli::error::{CliError, CliResult};
use crate::cli::output::print_line;
use crate::content::{Content, schema};
use crate::document::{DisplayName, LoadError, SourceFile, format_suggestion, normalize_name};
use crate::lab::pack_index::PackIndex;

const SCHEMA_FILE_NAME: &str = "pack.schema.json";
/// The width of a suggested subcommand plus the padding before its comment.
const SUBCOMMAND_WIDTH: usize = 15;

#[derive(clap::Args)]
pub struct NewArgs {
    /// The directory to write, which is created if necessary
    #[arg(id = "dir", value_name = "DIR")]
    output_directory: PathBuf,
    /// Duels, or party battles
    #[arg(long = "rules", id = "rules", value_name = "RULES", value_enum, default_value_t)]
    rule_set: RuleSetArg,
    /// Copy built-in content instead: dq1, party, journey, text, art, sounds, an enemy set or a language
    #[arg(long = "from", id = "from", value_name = "NAME", conflicts_with = "rules")]
    built_in_pack_name: Option<String>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum RuleSetArg {
    #[default]
    Dq1,
    Party,
}

struct OutputFile {
    path: PathBuf,
    text: String,
}

impl OutputFile {
    fn write(&self) -> io::Result<()> {
        if let Some(parent_directory) = self.path.parent() {
            fs::create_dir_all(parent_directory)?;
        }
        File::create_new(&self.path)?.write_all(self.text.as_bytes())
    }
}

pub fn run_command(args: NewArgs) -> CliResult {
    let sources = match &args.built_in_pack_name {
        Some(pack_name) => copy_built_in_pack(pack_name)?,
        None => build_template_files(args.rule_set, &args.output_directory),
    };
    let next_steps = format_next_steps(&sources, &quote_path(&args.output_directory))?;
    let files = build_output_files(&sources, &args.output_directory);
    write_files(&files)?;
    let file_list: String = files.iter().map(|file| format!("\n  {}", file.path.display())).collect();
    // `LoadError` replaces the characters in the directory's name that are unsafe on a terminal.
    print_line(LoadError::new(format!("Wrote:{file_list}\n\nNext:{next_steps}")))
}

/// The directory's name as a set id, so that the sets of two new packs do not override each other.
fn derive_set_id(output_directory: &Path) -> Option<String> {
    let absolute_path = std::path::absolute(output_directory).ok()?;
    let set_id = normalize_name(absolute_path.file_name()?.to_str()?);
    let is_valid = set_id != "monsters" && !set_id.starts_with('.') && DisplayName::try_from(set_id.clone()).is_ok();
    is_valid.then_some(set_id)
}

fn build_template_files(rule_set: RuleSetArg, output_directory: &Path) -> Vec<SourceFile> {
    let fights_text = match rule_set {
        RuleSetArg::Dq1 => include_str!("../../../templates/dq1/fights.toml"),
        RuleSetArg::Party => include_str!("../../../templates/party/fights.toml"),
    };
    let monsters_text = match rule_set {
        RuleSetArg::Dq1 => include_str!("../../../templates/dq1/monsters.toml"),
        RuleSetArg::Party => include_str!("../../../templates/party/monsters.toml"),
    };
    let set_id = derive_set_id(output_directory).unwrap_or_else(|| "fights".to_owned());
    vec![SourceFile::new(format!("{set_id}.toml"), fights_text), SourceFile::new("monsters.toml", monsters_text)]
}

/// The `--from` name that includes `source`, and the relative path of its copy.
fn split_built_in_path(source: &SourceFile) -> (String, String) {
    match Vec::from_iter(source.path.split(['/', '\\']))[..] {
        [_, "sets", file_name] | ["assets", file_name @ "sounds.toml"] => {
            (source.get_file_stem().into_owned(), file_name.into())
        }
        ["assets", ref segments @ ..] => ("art".into(), segments.join("/")),
        [_, "languages", pack_name, ref segments @ ..] | [_, pack_name, ref segments @ ..] => {
            (pack_name.into(), segments.join("/"))
        }
        _ => Default::default(),
    }
}

fn copy_built_in_pack(requested_name: &str) -> CliResult<Vec<SourceFile>> {
    let normalized_name = normalize_name(requested_name);
    let mut pack_names = BTreeSet::new();
    let mut copies = Vec::new();
    for source in SourceFile::load_built_in() {
        let (pack_name, relative_path) = split_built_in_path(&source);
        if pack_name == normalized_name {
            copies.push(SourceFile::new(relative_path, source.text));
        }
        pack_names.insert(pack_name);
    }
    if copies.is_empty() {
        let suggestion = format_suggestion(&normalized_name, pack_names.iter().map(String::as_str)).unwrap_or_default();
        return Err(CliError::new(format!(
            "--from: there is no built-in pack called `{requested_name}`; {suggestion}"
        )));
    }
    Ok(copies)
}

/// Each of `sources` with a `#:schema` directive, followed by the schema itself.
fn build_output_files(sources: &[SourceFile], output_directory: &Path) -> Vec<OutputFile> {
    let mut files = Vec::new();
    for source in sources {
        let path_to_root = "../".repeat(source.path.matches('/').count());
        let text = format!("#:schema ./{path_to_root}{SCHEMA_FILE_NAME}\n{}", source.text);
        files.push(OutputFile { path: output_directory.join(&source.path), text });
    }
    let schema_text = format!("{:#}\n", schema::build_pack_schema());
    files.push(OutputFile { path: output_directory.join(SCHEMA_FILE_NAME), text: schema_text });
    files
}

/// Writes nothing if any of `files` already exists.
fn write_files(files: &[OutputFile]) -> CliResult {
    if let Some(existing_file) = files.iter().find(|file| file.path.symlink_metadata().is_ok()) {
        return Err(CliError::new(format!("{} already exists, so nothing was written", existing_file.path.display())));
    }
    for file in files {
        file.write().map_err(|error| CliError::new(format!("cannot write {}: {error}", file.path.display())))?;
    }
    Ok(())
}

/// `path` as one shell word that cannot be parsed as a flag.
fn quote_path(path: &Path) -> String {
    let mut text = path.to_string_lossy().into_owned();
    if text.starts_with('-') {
        text.insert_str(0, "./");
    }
    shlex::try_quote(&text).unwrap_or_default().into_owned()
}

/// A line for each subcommand that applies to `sources`.
fn format_next_steps(sources: &[SourceFile], quoted_directory: &str) -> CliResult<String> {
    let content = Content::with_packs(vec![sources.to_vec()])?;
    let pack_index = PackIndex::from_sources(sources);
    let has_any_kind = |kinds: &[&str]| kinds.iter().any(|kind| pack_index.has_kind(kind));
    let mut text = String::new();
    let mut add_step = |subcommand: &str, description: &str| {
        let padding = " ".repeat(SUBCOMMAND_WIDTH - subcommand.len());
        text += &format!("\n  drawsnear {subcommand} {quoted_directory}{padding}# {description}");
    };
    if has_any_kind(&["set", "enemy", "monster", "map", "sprite"]) {
        add_step("preview", "see it, and again each time you save");
    }
    add_step("check", "find its mistakes");
    if has_any_kind(&["set", "enemy", "monster"]) {
        add_step("balance", "learn whether it is fair");
    }
    add_step(if content.user_sets.is_empty() { "--pack" } else { "battle --pack" }, "play it");
    Ok(text)
}
