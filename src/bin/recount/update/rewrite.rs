//! Changes some spans of a file, and no other byte, in one step.

use std::fs::{self, Metadata};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::markup::splice;
use crate::problems::Replacement;
use crate::source::plain;

const SAVED_MEANWHILE: &str = "it was saved while the cells ran, so run the command again";

/// `path` is no symbolic link, and the replacements are in order and apart.
pub(super) fn rewrite(path: &Path, replacements: &[&Replacement]) -> Result<()> {
    let about = fs::metadata(path)?;
    ensure!(!about.permissions().readonly(), "it is read-only");
    // Renaming would get round a file's own permissions, so they are asked first.
    fs::File::options().write(true).open(path)?;

    let saved = fs::read_to_string(path)?;
    let text = plain(&saved);
    let mut readings: Vec<_> = replacements.iter().map(|it| &it.span.file).collect();
    readings.sort_by_key(|file| Arc::as_ptr(file));
    readings.dedup_by_key(|file| Arc::as_ptr(file));
    ensure!(readings.iter().all(|it| it.text == text), SAVED_MEANWHILE);

    let folder = path.parent().context("it is in no folder")?;
    let mut fresh = NamedTempFile::new_in(folder).context("cannot write beside it")?;
    fresh.write_all(replaced(&saved, replacements).as_bytes())?;
    copy_rights(&about, fresh.as_file())?;
    fresh.as_file().sync_all()?;
    ensure!(fs::read(path)? == saved.as_bytes(), SAVED_MEANWHILE);
    fresh.persist(path)?;
    Ok(())
}

fn copy_rights(from: &Metadata, to: &fs::File) -> Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Anyone may keep the group that they share, but only root can keep another's ownership.
        let _ = fchown(to, None, Some(from.gid()));
        let _ = fchown(to, Some(from.uid()), None);
    }
    Ok(to.set_permissions(from.permissions())?)
}

/// A saved file with some replacements made. Their spans count neither its byte-order mark, nor the
/// carriage return of a Windows line end.
fn replaced(saved: &str, replacements: &[&Replacement]) -> String {
    let mark = saved.len() - saved.trim_start_matches('\u{feff}').len();
    let returns = saved[mark..].match_indices("\r\n").enumerate();
    let line_ends: Vec<_> = returns.map(|(earlier, (at, _))| at - earlier).collect();
    let as_saved = |offset: usize| mark + offset + line_ends.partition_point(|end| *end < offset);

    let edits = replacements.iter().map(|replacement| {
        let bytes = &replacement.span.bytes;
        let bytes = as_saved(bytes.start)..as_saved(bytes.end);
        let text = match saved[bytes.clone()].contains("\r\n") {
            true => replacement.text.replace('\n', "\r\n"),
            false => replacement.text.clone(),
        };
        (bytes, text)
    });
    splice(saved, edits.collect())
}
