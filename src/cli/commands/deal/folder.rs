//! The files of a package on disk, in the layout of Kattis and DOMjudge.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
};

pub struct Folder {
    root: PathBuf,
}

/// What the judge runs a solution on once.
pub struct Test {
    pub input: Vec<u8>,
    pub answer: String,
    /// The kind of each case, a line each.
    pub description: String,
}

impl Folder {
    pub fn create(root: PathBuf) -> Result<Self> {
        let folder = Self { root };
        for group in ["sample", "secret"].map(|name| folder.data().join(name)) {
            let listed = fs::create_dir_all(&group).and_then(|()| fs::read_dir(&group));
            // Old cases would be overwritten, or judged with the new.
            if listed.map_err(|error| Failure::writing(&group, &error))?.next().is_some() {
                let failure =
                    Failure::new(Exit::File, format_args!("{} is not empty", group.display()));
                return Err(failure.help("empty it, or name another folder"));
            }
        }
        Ok(folder)
    }

    pub fn data(&self) -> PathBuf {
        self.root.join("data")
    }

    /// Kattis takes the folder's name as the problem's, and allows only some.
    pub fn has_valid_name(&self) -> bool {
        let root = self.root.canonicalize().unwrap_or_default();
        let name = root.file_name().unwrap_or_default().as_encoded_bytes();
        name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    }

    /// Writes all of a test's files, or none. `name` is as `secret/002`.
    pub fn add_test(&self, name: &str, test: &Test) -> Result {
        let path = |ending| self.data().join(format!("{name}.{ending}"));
        let files = [
            (path("desc"), test.description.as_bytes()),
            (path("ans"), test.answer.as_bytes()),
            (path("in"), &test.input),
        ];
        let written = files.iter().try_for_each(|(path, bytes)| {
            fs::write(path, bytes).map_err(|error| Failure::writing(path, &error))
        });
        written.inspect_err(|_| files.iter().for_each(|(path, _)| drop(fs::remove_file(path))))
    }

    /// A file that is there already may be the setter's own work, so it stays.
    pub fn add_document(&self, name: &str, text: &str) -> Result {
        // A statement with no language in its name is the English one too.
        let spellings = [name, &name.replace(".en.tex", ".tex")].map(|name| self.root.join(name));
        let Some(path) = spellings.iter().find(|path| path.symlink_metadata().is_ok()) else {
            let path = self.root.join(name);
            return write_new(&path, text).map_err(|error| Failure::writing(&path, &error));
        };
        if fs::read(path).ok().as_deref() != Some(text.as_bytes()) {
            console::warn(format_args!(
                "kept {}, which is not as this run would write it",
                path.display()
            ));
        }
        Ok(())
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}
