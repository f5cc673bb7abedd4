//! Enforces the module order of docs/architecture.md by reading the imports of every source file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path below the crate root, such as `["tui", "widgets", "menu"]`.
type ModulePath = Vec<String>;

/// In each of these directories, an entry may import only the entries before it.
const LAYERS: [(&str, &str); 3] = [
    (
        "",
        "dice document pack content battle rules session narration solver strategy campaign analysis storage lab \
         sound tui cli",
    ),
    ("tui", "geometry input options render widgets views screens app frontend"),
    ("cli", "error output args commands run"),
];

struct Module {
    is_directory: bool,
    /// The source without comments and unit tests.
    code: String,
}

fn read_modules(directory: &Path, path: &[String], modules: &mut BTreeMap<ModulePath, Module>) {
    for entry in fs::read_dir(directory).unwrap() {
        let file = entry.unwrap().path();
        let stem = file.file_stem().unwrap().to_str().unwrap();
        let child_path = [path, &[stem.to_owned()]].concat();
        if file.is_dir() {
            read_modules(&file, &child_path, modules);
        } else if !["main", "tests"].contains(&stem) {
            let source = fs::read_to_string(&file).unwrap();
            let lines = source.lines().take_while(|&line| line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            let is_directory = ["mod", "lib"].contains(&stem);
            modules.insert(if is_directory { path.to_vec() } else { child_path }, Module { is_directory, code });
        }
    }
}

fn load_modules() -> BTreeMap<ModulePath, Module> {
    let mut modules = BTreeMap::new();
    read_modules(Path::new("src"), &[], &mut modules);
    modules
}

/// Consumes a path or a `use` tree from `text`, and appends each path that it names with the name that it binds.
fn parse_tree(text: &mut &str, prefix: &[String], paths: &mut Vec<(ModulePath, String)>) {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        *text = rest;
        while !text.trim_start().starts_with('}') {
            parse_tree(text, prefix, paths);
            *text = text.trim_start().trim_start_matches(',');
        }
        *text = &text.trim_start()[1..];
        return;
    }
    let name = take_identifier(text);
    let path = [prefix, std::slice::from_ref(&name)].concat();
    if let Some(rest) = text.strip_prefix("::") {
        *text = rest;
        parse_tree(text, &path, paths);
    } else if let Some(rest) = text.strip_prefix(" as ") {
        *text = rest;
        paths.push((path, take_identifier(text)));
    } else {
        paths.push((path, name));
    }
}

fn take_identifier(text: &mut &str) -> String {
    let length = text.find(|character: char| !character.is_alphanumeric() && !"_*".contains(character));
    let (identifier, rest) = text.split_at(length.unwrap_or(text.len()));
    *text = rest;
    identifier.to_owned()
}

/// Every path in `code` that follows `marker`, or begins with it if `is_marker_included`.
fn find_paths(code: &str, marker: &str, is_marker_included: bool) -> Vec<(ModulePath, String)> {
    let mut paths = Vec::new();
    for (start, _) in code.match_indices(marker).filter(|&(start, _)| !code[..start].ends_with("::")) {
        let offset = if is_marker_included { 0 } else { marker.len() };
        parse_tree(&mut &code[start + offset..], &[], &mut paths);
    }
    paths
}

/// The module that defines the item at `path`, as seen from the module `origin`. It follows re-exports.
fn resolve_path(modules: &BTreeMap<ModulePath, Module>, origin: &[String], path: &[String]) -> ModulePath {
    let mut current = origin.to_vec();
    for segment in path {
        let child = [&current[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => current.clear(),
            "super" => drop(current.pop()),
            _ if modules.contains_key(&child) => current = child,
            _ if modules[&current].is_directory => {
                let exports = find_paths(&modules[&current].code, "use ", false);
                let export = exports.into_iter().find(|(target, name)| name == segment && target.len() > 1);
                return export.map_or(current.clone(), |(target, _)| resolve_path(modules, &current, &target));
            }
            _ => break,
        }
    }
    current
}

/// For each directory, the pairs of its entries where the first imports the second, with one importing file.
fn collect_imports() -> BTreeMap<String, BTreeMap<(String, String), String>> {
    let modules = load_modules();
    let mut imports = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (source, module) in &modules {
        for (path, _) in ["crate::", "super::"].into_iter().flat_map(|marker| find_paths(&module.code, marker, true)) {
            let target = resolve_path(&modules, source, &path);
            if let Some(depth) = source.iter().zip(&target).position(|(left, right)| left != right) {
                let pair = (source[depth].clone(), target[depth].clone());
                let example = format!("{} imports {}", source.join("/"), path.join("::"));
                imports.entry(source[..depth].join("/")).or_default().insert(pair, example);
            }
        }
    }
    imports
}

#[track_caller]
fn assert_no_violations(violations: &[String]) {
    assert!(violations.is_empty(), "\n{}\n", violations.join("\n"));
}

#[test]
fn layers_import_only_earlier_layers() {
    let imports = collect_imports();
    let mut violations = Vec::new();
    for (directory, order) in LAYERS {
        let get_index = |name: &str| order.split_whitespace().position(|layer| layer == name);
        for ((source, target), example) in &imports[directory] {
            match (get_index(source), get_index(target)) {
                (Some(source_index), Some(target_index)) if source_index > target_index => {}
                _ => violations.push(format!("{example}, but LAYERS does not list `{target}` before `{source}`")),
            }
        }
    }
    assert_no_violations(&violations);
}

#[test]
fn no_directory_has_an_import_cycle() {
    let mut violations = Vec::new();
    for mut imports in collect_imports().into_values() {
        // An import can be on a cycle only if its source is imported, and its target imports something.
        loop {
            let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = imports.keys().cloned().unzip();
            let count_before = imports.len();
            imports.retain(|(source, target), _| targets.contains(source) && sources.contains(target));
            if imports.len() == count_before {
                break;
            }
        }
        violations.extend(imports.into_values());
    }
    assert_no_violations(&violations);
}

#[test]
fn mod_files_only_declare_and_re_export() {
    let keywords = ["fn", "struct", "enum", "trait", "impl", "type", "const", "static", "macro_rules!"];
    let has_definition = |module: &Module| module.code.split_whitespace().any(|word| keywords.contains(&word));
    let modules = load_modules();
    let offenders = modules.iter().filter(|(_, module)| module.is_directory && has_definition(module));
    assert_no_violations(&Vec::from_iter(offenders.map(|(path, _)| format!("{}/mod.rs has code", path.join("/")))));
}

#[test]
fn imports_resolve_through_re_exports() {
    let to_path = |text: &str| Vec::from_iter(text.split("::").map(str::to_owned));
    let target = resolve_path(&load_modules(), &to_path("cli::run"), &to_path("crate::campaign::Bout"));
    assert_eq!(target, to_path("session::bout"));
}
