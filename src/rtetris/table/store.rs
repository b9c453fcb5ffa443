//! Replacing a file so that readers and crashes only ever see it whole.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".dropsolve-draft-";

/// Writes `bytes` to a draft, syncs that, and renames it to `path`.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, it is the file behind it that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    remove_abandoned_drafts(folder)?;

    let mut draft = locked_draft(folder)?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // This makes the new name last through a crash. Some systems can't open or sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The lock tells other writers that a draft is alive. Where there are no locks, they can't take
/// one either, and leave it alone.
fn locked_draft(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        // `File::create_new` gives the usual permissions, where `tempfile`'s own are private.
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, |at| File::create_new(at))?;
        let _ = draft.as_file().lock();
        // Another writer may have deleted it just before it was locked.
        if draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

/// Deletes what killed writers left behind.
fn remove_abandoned_drafts(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            // Another writer may have got there first.
            let _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}
