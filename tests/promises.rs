//! What the first release promised to programs, and the shape that the code keeps to.
#![cfg(feature = "terminal")]

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn stdout(args: &str) -> String {
    let output = cargo_bin_cmd!("coldfeet").args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{args}");
    String::from_utf8(output.stdout).unwrap()
}

/// The lines of a list that the first release wrote of itself.
fn promised(name: &str) -> Vec<String> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name);
    std::fs::read_to_string(file).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn every_released_command_still_has_every_flag() {
    for line in promised("flags.txt") {
        let (command, words) = line.split_once(": ").unwrap();
        let help = stdout(format!("{command} --help").trim_start_matches("coldfeet").trim_start());
        let offered: BTreeSet<&str> =
            help.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
        words.split(' ').for_each(|word| assert!(offered.contains(word), "{command} {word}"));
    }
}

/// Adds the path and type of everything in some JSON. An event's fields go under its kind.
fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(table) => {
            let tag = value["kind"].as_str().filter(|_| path.ends_with("events[]"));
            let path = tag.map_or(path.to_owned(), |kind| format!("{path}<{kind}>"));
            return table
                .iter()
                .for_each(|(key, value)| fields(value, &format!("{path}.{key}"), found));
        }
        Value::Array(items) => {
            return items.iter().for_each(|item| fields(item, &format!("{path}[]"), found));
        }
        Value::Null => return,
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    found.insert(format!("{path} {kind}"));
}

#[test]
fn every_released_json_field_is_still_given_with_its_type() {
    let mut found = BTreeSet::new();
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.txt");
    let recording = folder.path().join("run.jsonl");
    std::fs::write(&map, "#####\n#.e.#\n#####").unwrap();
    for (name, args) in [
        ("check", format!("check {} --json", map.display())),
        ("sim", "sim campaign --bot rusher --runs 4 --compare classic --json".to_owned()),
    ] {
        fields(&stdout(&args).parse().unwrap(), name, &mut found);
    }
    for (map, seed) in [("tannery", 1), ("tannery", 2), ("tannery", 3), ("manor", 1)] {
        stdout(&format!("sim {map} --seed {seed} --turns 250 --record {}", recording.display()));
        for (index, line) in std::fs::read_to_string(&recording).unwrap().lines().enumerate() {
            fields(&line.parse().unwrap(), if index == 0 { "header" } else { "frame" }, &mut found);
        }
    }
    let missing: Vec<String> =
        promised("fields.txt").into_iter().filter(|field| !found.contains(field)).collect();
    assert_eq!(
        missing,
        ["frame.enemies[].role string"],
        "the changelog must give the step for each"
    );
}

#[test]
fn the_released_csv_columns_keep_their_places() {
    assert!(stdout("sim ten --csv --turns 1").starts_with(&promised("columns.txt")[0]));
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn each_folder_imports_only_from_those_before_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = std::fs::read_to_string(src.join("lib.rs")).unwrap();
    let order: Vec<&str> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert!(order.len() > 10);
    for (index, module) in order.iter().enumerate() {
        let files = sources(&src.join(module)).into_iter();
        for file in files
            .filter(|file| !file.strip_prefix(&src).unwrap().to_string_lossy().contains("tests"))
        {
            let text = std::fs::read_to_string(&file).unwrap_or_default();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for later in &order[index + 1..] {
                assert!(!code.contains(&format!("crate::{later}::")), "{file:?} uses {later}");
            }
            assert!(*module != "bot" || !code.contains("Game"), "{file:?} looks behind its seat");
        }
    }
}
