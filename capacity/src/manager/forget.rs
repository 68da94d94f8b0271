//! Drops what was learned of a job class.

use std::path::Path;

use crate::admission::seat::Key;
use crate::record::rows::{Class, Workload};
use crate::record::{self, Access, Fault, File, Name, Record};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("Name the job class, as in --forget=SendEmail.")]
    Unnamed,
    #[error("No job class called {0} has been measured. queue:capacity lists those that have.")]
    Unknown(String),
    #[error("{0} could be any of {names}. Give the whole name.", names = .1.join(", "))]
    Ambiguous(String, Vec<String>),
    #[error("Nothing was forgotten: {0}.")]
    Record(Fault),
}

/// Returns the class's whole name.
pub fn forget(record_dir: &Path, app: Key, typed: &str) -> Result<String, Refusal> {
    if typed.trim().is_empty() {
        return Err(Refusal::Unnamed);
    }
    match record::transact(record_dir, Access::Existing, |file| {
        remove(file, app, typed)
    }) {
        Ok((outcome, _)) => outcome,
        Err(fault) if fault.is_absent() => Err(Refusal::Unknown(typed.to_owned())),
        Err(fault) => Err(Refusal::Record(fault)),
    }
}

fn remove(file: &mut File, app: Key, typed: &str) -> Result<String, Refusal> {
    let mut classes: Vec<Class> = file.all();
    classes.retain(|class| class.app == app);
    let class = find(&classes, typed)?;
    file.remove::<Class>(class.entry.key);
    for mut workload in file
        .all::<Workload>()
        .into_iter()
        .filter(|row| row.app == app)
    {
        workload.forget(class.entry.key);
        file.put(&workload);
    }
    Ok(class.name.text().to_owned())
}

/// Exactly, else as PHP reads a name, else by its last parts, else as an unquoted shell word.
fn find<'a>(classes: &'a [Class], typed: &str) -> Result<&'a Class, Refusal> {
    let plain = typed.trim().trim_end_matches("::class").replace('/', "\\");
    let parts = plain.split('\\').filter(|part| !part.is_empty());
    let plain = Vec::from_iter(parts).join("\\").to_lowercase();
    let closeness = |class: &Class| {
        let name = class.name.text().to_lowercase();
        let ways = [
            class.name == Name::new(typed),
            name == plain,
            name.ends_with(&format!("\\{plain}")),
            name.replace('\\', "") == plain,
        ];
        ways.iter().position(|&matches| matches)
    };
    let closest = classes.iter().filter_map(closeness).min();
    let matches = (classes.iter()).filter(|class| closest.is_some() && closeness(class) == closest);
    match Vec::from_iter(matches)[..] {
        [] => Err(Refusal::Unknown(typed.to_owned())),
        [class] => Ok(class),
        ref several => {
            let mut names = Vec::from_iter(several.iter().map(|it| it.name.text().to_owned()));
            names.sort();
            Err(Refusal::Ambiguous(typed.to_owned(), names))
        }
    }
}
