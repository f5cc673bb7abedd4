//! A save slot: its file, its backup, and a lock file that excludes other processes.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::error::{OpenError, SaveError};
use super::files::{create_parent_directory, remove_temporary_files, replace_file};
use super::save::Save;
use crate::content::Content;

/// The result of reading a slot.
#[derive(Debug)]
pub enum SlotContents<'c> {
    Empty,
    Loaded(Save<'c>),
    Corrupt {
        error: OpenError,
        backup: Option<Save<'c>>,
    },
    /// The save needs a newer version or other content, or cannot be read.
    OpenFailed(OpenError),
    /// Another process holds the lock.
    Locked,
}

/// A handle to one save file. It acquires the lock on the first write, and holds it until it is dropped.
#[derive(Debug)]
pub struct SaveSlot {
    path: PathBuf,
    lock_file: Option<File>,
    /// The file's contents when this handle last read or wrote it.
    cached_bytes: Option<Vec<u8>>,
    /// Whether the save failed to open. The next write then keeps it under another name.
    has_open_error: bool,
    pub modified_time: Option<SystemTime>,
}

/// Closing the lock file is not enough: a child process shares its descriptor until `exec`, and would keep the lock.
impl Drop for SaveSlot {
    fn drop(&mut self) {
        if let Some(lock_file) = &self.lock_file {
            let _ = lock_file.unlock();
        }
    }
}

/// Converts the error for a missing file to `Ok(None)`.
fn ignore_missing_file<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        result => result.map(Some),
    }
}

fn parse_save<'c>(bytes: &[u8], content: &'c Content) -> Result<Save<'c>, OpenError> {
    let (json, ..) = encoding_rs::UTF_8.decode(bytes);
    Save::from_json(&json, content)
}

impl SaveSlot {
    /// Reads the save at `path`, without writing any file.
    pub fn open<'c>(path: &Path, content: &'c Content) -> (Self, SlotContents<'c>) {
        let mut slot = Self {
            path: path.to_owned(),
            lock_file: None,
            cached_bytes: None,
            has_open_error: false,
            modified_time: fs::metadata(path).and_then(|metadata| metadata.modified()).ok(),
        };
        let contents = slot.read_contents(content);
        slot.has_open_error = matches!(contents, SlotContents::Corrupt { .. } | SlotContents::OpenFailed(_));
        (slot, contents)
    }

    fn read_contents<'c>(&mut self, content: &'c Content) -> SlotContents<'c> {
        if self.is_locked_by_other_process() {
            return SlotContents::Locked;
        }
        let bytes = match ignore_missing_file(fs::read(&self.path)) {
            Ok(Some(bytes)) => self.cached_bytes.insert(bytes),
            Ok(None) => return SlotContents::Empty,
            Err(error) => return SlotContents::OpenFailed(OpenError::Unreadable(error)),
        };
        match parse_save(bytes, content) {
            Ok(save) => SlotContents::Loaded(save),
            Err(error @ OpenError::Corrupt(_)) => SlotContents::Corrupt { error, backup: self.read_backup(content) },
            Err(error) => SlotContents::OpenFailed(error),
        }
    }

    fn read_backup<'c>(&self, content: &'c Content) -> Option<Save<'c>> {
        let bytes = fs::read(self.get_backup_path()).ok()?;
        parse_save(&bytes, content).ok()
    }

    fn get_backup_path(&self) -> PathBuf {
        self.path.with_extension("backup")
    }

    fn get_lock_path(&self) -> PathBuf {
        self.path.with_extension("lock")
    }

    /// The first path with the extension `damaged-N` that does not exist.
    fn find_unused_corrupt_copy_path(&self) -> PathBuf {
        let mut paths = (1_u64..).map(|number| self.path.with_extension(format!("damaged-{number}")));
        paths.find(|path| !path.exists()).expect("the range is unbounded")
    }

    fn is_locked_by_other_process(&self) -> bool {
        File::open(self.get_lock_path())
            .is_ok_and(|lock_file| matches!(lock_file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Acquires the lock if this handle does not hold it, and checks that the file still equals `cached_bytes`.
    fn acquire_lock(&mut self) -> Result<(), SaveError> {
        if self.lock_file.is_some() {
            return Ok(());
        }
        create_parent_directory(&self.path)?;
        let lock_file = File::create(self.get_lock_path())?;
        let lock_result = lock_file.try_lock();
        if matches!(lock_result, Err(TryLockError::WouldBlock)) {
            return Err(SaveError::SlotInUse);
        }
        if ignore_missing_file(fs::read(&self.path))? != self.cached_bytes {
            return Err(SaveError::SlotInUse);
        }
        remove_temporary_files(&self.path);
        remove_temporary_files(&self.get_backup_path());
        // On a file system without locks, the comparison above runs before every write instead.
        self.lock_file = lock_result.is_ok().then_some(lock_file);
        Ok(())
    }

    /// Atomically replaces the save. The previous file becomes the backup, or `.damaged-N` if it failed to open.
    pub fn write(&mut self, save: &Save) -> Result<(), SaveError> {
        self.acquire_lock()?;
        let new_bytes = save.to_json().ok_or(SaveError::MissingSetId)?.into_bytes();
        match &self.cached_bytes {
            Some(old_bytes) if *old_bytes == new_bytes => return Ok(()),
            Some(old_bytes) if self.has_open_error => replace_file(&self.find_unused_corrupt_copy_path(), old_bytes)?,
            Some(old_bytes) => replace_file(&self.get_backup_path(), old_bytes)?,
            None => {
                // A backup without a save belongs to an earlier game.
                let _ = fs::remove_file(self.get_backup_path());
            }
        }
        self.has_open_error = false;
        replace_file(&self.path, &new_bytes)?;
        self.cached_bytes = Some(new_bytes);
        Ok(())
    }

    /// Empties the slot. Its last save remains as the backup until the next write.
    pub fn delete(mut self) -> Result<(), SaveError> {
        let lock_result = self.acquire_lock();
        // An unreadable file cannot be compared with `cached_bytes`, and no other process can have loaded it.
        let is_unreadable = self.has_open_error && self.cached_bytes.is_none();
        if !is_unreadable {
            lock_result?;
        }
        ignore_missing_file(fs::rename(&self.path, self.get_backup_path()))?;
        Ok(())
    }
}
