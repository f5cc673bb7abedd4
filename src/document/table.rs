//! The entries of one kind, indexed by [`Id`].

use std::fmt;
use std::ops::Index;
use std::sync::OnceLock;

use super::id::Id;

/// Every entry of one kind, in definition order.
#[derive(Clone)]
pub struct Table<T> {
    /// A cell is empty if its entry failed to deserialize, or if a lazy table has not loaded it yet.
    entries: Vec<OnceLock<T>>,
    lazy_source: Option<LazySource<T>>,
}

#[derive(Clone)]
struct LazySource<T> {
    byte_offsets: Vec<usize>,
    load_entry: LoadEntryFn<T>,
}

/// Loads the entry at `index`, given the byte offset of every entry.
type LoadEntryFn<T> = fn(byte_offsets: &[usize], index: usize) -> Option<T>;

impl<T> Table<T> {
    pub(crate) fn with_capacity(entry_count: usize) -> Self {
        Self { entries: Vec::with_capacity(entry_count), lazy_source: None }
    }

    /// A table that calls `load_entry` on the first access to each entry.
    pub(crate) fn new_lazy(byte_offsets: Vec<usize>, load_entry: LoadEntryFn<T>) -> Self {
        let mut table = Self::with_capacity(byte_offsets.len());
        for _ in 0..byte_offsets.len() {
            table.push(None);
        }
        table.lazy_source = Some(LazySource { byte_offsets, load_entry });
        table
    }

    /// Appends `entry`. `None` only reserves the index.
    pub(crate) fn push(&mut self, entry: Option<T>) {
        self.entries.push(match entry {
            Some(entry) => OnceLock::from(entry),
            None => OnceLock::new(),
        });
    }

    /// `None` if `id` is out of range, or its entry failed to deserialize.
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        let index = id.index() as usize;
        self.entries.get(index)?.get().or_else(|| self.load_entry(index))
    }

    #[cold]
    fn load_entry(&self, index: usize) -> Option<&T> {
        let source = self.lazy_source.as_ref()?;
        let entry = (source.load_entry)(&source.byte_offsets, index)?;
        Some(self.entries[index].get_or_init(|| entry))
    }

    /// Iterates in definition order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> + Clone {
        (0..self.entries.len() as u32).map(Id::new).filter_map(|id| Some((id, self.get(id)?)))
    }
}

impl<T: fmt::Debug> fmt::Debug for Table<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), lazy_source: None }
    }
}

impl<T> FromIterator<T> for Table<T> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        Self { entries: entries.into_iter().map(OnceLock::from).collect(), lazy_source: None }
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        self.get(id).expect("`id` must come from the content that it indexes")
    }
}
