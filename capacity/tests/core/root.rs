//! A temporary folder that stands for `/`.

use std::fs;
use std::path::Path;

pub struct Root(tempfile::TempDir);

impl Root {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn link(&self, folder: &str, name: &str, target: &str) {
        self.write(folder, &[]);
        std::os::unix::fs::symlink(target, self.path().join(folder).join(name)).unwrap();
    }

    /// Writes each text, with a newline, to its file in `folder`.
    pub fn write(&self, folder: &str, files: &[(&str, &str)]) {
        let folder = self.path().join(folder);
        fs::create_dir_all(&folder).unwrap();
        for (name, text) in files {
            fs::write(folder.join(name), format!("{text}\n")).unwrap();
        }
    }
}
