//! `drawsnear preview`

use std::path::PathBuf;

use crate::cli::args::{PackArgs, build_read_only_options, is_path};
use crate::cli::error::{CliError, CliResult};
use crate::content::Content;
use crate::tui::preview::{Preview, PreviewSource};
use crate::tui::{self, App, environment};

#[derive(clap::Args)]
pub struct PreviewArgs {
    /// A pack's file or directory [default: the --pack, or else the built-in content]
    path: Option<PathBuf>,
    /// What to show first: a monster, an enemy set, a fight such as cave-2, a map or a picture
    #[arg(id = "name", value_name = "NAME")]
    entry_name: Option<String>,
    /// Write nothing but ASCII, for a terminal or a font that lacks the rest
    #[arg(long = "ascii", id = "ascii")]
    is_ascii_only: bool,
}

pub fn run_command(packs: PackArgs, mut args: PreviewArgs) -> CliResult {
    if environment::is_terminal_dumb() {
        return Err(CliError::new("the preview needs a terminal that can move its cursor, and TERM is `dumb`"));
    }
    // A single positional argument is the entry's name unless it looks like a path.
    if args.entry_name.is_none()
        && let Some(name) = args.path.take_if(|path| !is_path(path))
    {
        args.entry_name = Some(name.to_string_lossy().into_owned());
    }
    let PackArgs { paths: mut pack_paths, language } = packs;
    let base_pack_count = if args.path.is_some() { pack_paths.len() } else { 0 };
    pack_paths.extend(args.path);
    for path in &pack_paths {
        path.metadata().map_err(|error| CliError::new(format!("cannot read {}: {error}", path.display())))?;
    }
    // The menus use the built-in content, which lacks `language` if only the pack defines it.
    let built_in_content = Content::open_with_language(&pack_paths[..0], &language).or_else(|_| Content::built_in())?;
    let source = PreviewSource { pack_paths, base_pack_count, language };
    let preview = Preview::open(source, args.entry_name, built_in_content.clone())?;
    let mut app = App::new(built_in_content, build_read_only_options(args.is_ascii_only)?);
    app.show_preview(preview);
    Ok(tui::run_app(&mut app)?)
}
