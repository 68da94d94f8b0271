//! Lists the classes under `php/`, so that the extension can embed them.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const NOT_LINUX: &str =
    "queue_autoscale builds only for Linux, because it reads /proc and cgroups.";

/// Each folder of `php/`, with the `Role` of its classes.
const FOLDERS: [(&str, &str); 4] = [
    ("replaced", "Replaced"),
    ("values", "Value"),
    ("glue", "Glue"),
    ("worker", "Glue"),
];

fn main() -> Result<(), Box<dyn Error>> {
    if env::var("CARGO_CFG_TARGET_OS")? != "linux" {
        println!("cargo::error={NOT_LINUX}");
        return Ok(());
    }
    println!("cargo::rerun-if-changed=php");
    let mut table = String::from("&[\n");
    for (folder, role) in FOLDERS {
        let entries = fs::read_dir(Path::new("php").join(folder))?;
        let mut files = entries
            .map(|entry| Ok(entry?.path()))
            .collect::<std::io::Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|ending| ending == "php"));
        files.sort();
        for file in files {
            let source = fs::read_to_string(&file)?;
            let name = class_name(&file, &source)
                .ok_or_else(|| format!("{} has no namespace", file.display()))?;
            writeln!(
                table,
                "Embedded {{ name: {name:?}, role: Role::{role}, source: {source:?} }},"
            )?;
        }
    }
    fs::write(
        Path::new(&env::var("OUT_DIR")?).join("embedded.rs"),
        table + "]",
    )?;
    Ok(())
}

fn class_name(file: &Path, source: &str) -> Option<String> {
    let namespace = source
        .lines()
        .find_map(|line| line.strip_prefix("namespace ")?.strip_suffix(';'))?;
    Some(format!("{namespace}\\{}", file.file_stem()?.to_str()?))
}
