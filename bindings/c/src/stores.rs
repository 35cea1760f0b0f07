//! What a handle keeps on C's behalf: text, and objects that C knows by id.

use crate::boundary::{Fault, Result, Text, c_string};
use keyloom::profile::Layer;
use std::collections::{BTreeMap, BTreeSet};
use std::{ffi::CString, fmt::Display};

/// The text that has been given to C.
#[derive(Debug, Default)]
pub(crate) struct Texts {
    /// One copy of each, so asking every frame takes no more memory.
    names: BTreeSet<CString>,
    documents: BTreeMap<Document, CString>,
}

/// What a text that is not kept for good is about. Numbers are players'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Document {
    Warning,
    Profile(u32, Layer),
    Recording(u32),
    #[cfg(feature = "fit")]
    Report(u32),
}

impl Texts {
    /// Text that lasts as long as the handle.
    pub fn name(&mut self, text: impl Display) -> Text {
        let text = c_string(text);
        if !self.names.contains(&text) {
            self.names.insert(text.clone());
        }
        Text::of(self.names.get(&text).map_or(c"", CString::as_c_str))
    }

    /// Text that lasts until the next one about the same thing.
    pub fn document(&mut self, about: Document, text: impl Display) -> Text {
        let kept = self.documents.entry(about).or_default();
        *kept = c_string(text);
        Text::of(kept)
    }
}

/// Objects by id. No id is used twice, so a stale one is always noticed.
#[derive(Debug)]
pub(crate) struct Table<T> {
    what: &'static str,
    next: u32,
    /// In order of id.
    entries: Vec<(u32, T)>,
}

impl<T> Table<T> {
    /// A table whose ids count from `first`.
    pub fn new(what: &'static str, first: u32) -> Table<T> {
        Table { what, next: first, entries: Vec::new() }
    }

    pub fn add(&mut self, entry: T) -> Result<u32> {
        let id = self.next;
        let full = || Fault::refused(format_args!("every {} id has been used", self.what));
        self.next = id.checked_add(1).ok_or_else(full)?;
        self.entries.push((id, entry));
        Ok(id)
    }

    fn place(&self, id: u32) -> Result<usize> {
        let place = self.entries.binary_search_by_key(&id, |entry| entry.0);
        place.map_err(|_| Fault::bad_id(self.what, id))
    }

    pub fn get(&self, id: u32) -> Result<&T> {
        self.place(id).map(|place| &self.entries[place].1)
    }

    pub fn get_mut(&mut self, id: u32) -> Result<&mut T> {
        self.place(id).map(|place| &mut self.entries[place].1)
    }

    pub fn remove(&mut self, id: u32) -> Result<()> {
        self.place(id).map(|place| drop(self.entries.remove(place)))
    }
}
