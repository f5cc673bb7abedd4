//! Precompiles the built-in packs to JSON, and generates `TextKey` from the English text.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Map, Value, json};

type Table = Map<String, Value>;

/// The keys that the loader needs to declare an entry, before it reads the entry's body.
const HEADER_KEYS: [&str; 3] = ["id", "name", "command"];

fn main() -> Result<(), Box<dyn Error>> {
    let output_directory = PathBuf::from(env::var("OUT_DIR")?);
    precompile_packs(&output_directory)?;
    generate_text_keys(&output_directory)
}

fn read_toml(path: &Path) -> Result<Table, Box<dyn Error>> {
    Ok(toml::from_str(&fs::read_to_string(path)?).map_err(|error| format!("{}: {error}", path.display()))?)
}

/// Writes `files.json`, with a header for each entry and each translation, and `bodies.json`, which the headers point into.
fn precompile_packs(output_directory: &Path) -> Result<(), Box<dyn Error>> {
    let mut files = Vec::new();
    let mut bodies = String::new();
    for directory in ["config", "assets"] {
        println!("cargo::rerun-if-changed={directory}");
        for directory_entry in walkdir::WalkDir::new(directory).sort_by_file_name() {
            let path = directory_entry?.into_path();
            if path.extension().is_none_or(|extension| extension != "toml") {
                continue;
            }
            let mut file = read_toml(&path)?;
            if file.contains_key("language") {
                let body_offset = bodies.len();
                bodies += &serde_json::to_string(&file)?;
                file.retain(|key, _| key == "language");
                file.insert("body".into(), body_offset.into());
            }
            let entries = file.values_mut().filter_map(Value::as_array_mut).flatten();
            for entry in entries.filter_map(Value::as_object_mut).filter(|entry| entry.contains_key("id")) {
                let body_offset = bodies.len();
                bodies += &serde_json::to_string(entry)?;
                entry.retain(|key, _| HEADER_KEYS.contains(&key.as_str()));
                entry.insert("body".into(), body_offset.into());
            }
            files.push(json!([path.file_stem().unwrap_or_default().to_string_lossy(), file]));
        }
    }
    fs::write(output_directory.join("files.json"), serde_json::to_string(&files)?)?;
    Ok(fs::write(output_directory.join("bodies.json"), bodies)?)
}

/// Writes `text_keys.rs`, so that a key which the English text lacks is a compile error.
fn generate_text_keys(output_directory: &Path) -> Result<(), Box<dyn Error>> {
    let mut keys = Vec::new();
    collect_keys(&read_toml(Path::new("config/text/en.toml"))?["text"], "", &mut keys);
    let variants: String = keys.iter().map(|key| format!("/// `{key}`\n{},\n", to_pascal_case(key))).collect();
    let match_arms: String = keys.iter().map(|key| format!("Self::{} => {key:?},\n", to_pascal_case(key))).collect();
    let source = format!(
        "/// A key of the built-in text: `log.hero-falls` in `config/text/en.toml` is `LogHeroFalls`.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum TextKey {{ {variants} }}

        impl TextKey {{
            /// The key as packs write it.
            pub fn as_str(self) -> &'static str {{ match self {{ {match_arms} }} }}
        }}"
    );
    Ok(fs::write(output_directory.join("text_keys.rs"), source)?)
}

/// Appends the dotted path of each string under `value`.
fn collect_keys(value: &Value, path: &str, keys: &mut Vec<String>) {
    let Value::Object(table) = value else { return keys.push(path.to_owned()) };
    for (key, child) in table {
        collect_keys(child, &if path.is_empty() { key.clone() } else { format!("{path}.{key}") }, keys);
    }
}

fn to_pascal_case(key: &str) -> String {
    key.split(['.', '-', '_']).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
