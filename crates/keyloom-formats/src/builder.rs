//! What every importer shares: valid names, and an account of each binding.

use crate::{Import, Note};
use keyloom::map::{Action, Context, Kind};
use keyloom::{Binding, ContextId, Error, Map, Result};
use std::{collections::HashMap, fmt::Display};

/// A file can ask for a note every two bytes. Those past this many are only counted.
const MAX_NOTES: usize = 10_000;

/// Few enough that the map stays within the limits of a file, and can be written in little memory.
const MAX_BINDINGS: usize = 500_000;

/// An import in the making.
#[derive(Default)]
pub(crate) struct Builder {
    map: Map,
    notes: Vec<Note>,
    /// How many more notes there were, and how many bindings they left out.
    unlisted: (usize, usize),
    carried: usize,
    /// How many the map has, which may be several for one that was carried.
    bindings: usize,
    /// How often each lower-case name has been asked for, by the context that it is in.
    names: HashMap<(Option<ContextId>, String), usize>,
    /// The line being read, for notes.
    pub(crate) line: Option<usize>,
}

/// An action that is not yet in the map, under the file's name for it.
pub(crate) struct Draft {
    pub(crate) action: Action,
    context: ContextId,
    /// What notes call it.
    subject: String,
}

/// `name` with `_` for each character that a map does not allow.
pub(crate) fn plain_name(name: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    // Short enough that a number can follow it.
    if name.is_empty() { "_".into() } else { name.chars().take(240).map(plain).collect() }
}

/// The start of a file's word, for a note that may be made many times over.
pub(crate) fn clipped(word: &str) -> &str {
    &word[..word.floor_char_boundary(255)]
}

impl Draft {
    /// Gives it the role that its system gives to `name`, from a table of names and roles.
    pub(crate) fn take_role(&mut self, name: &str, roles: &[(&str, &str)]) {
        if let Some(&(_, role)) = roles.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            self.action.role = Some(role.into());
        }
    }
}

impl Builder {
    /// A free name for `original`, and the label that keeps the original if it differs.
    fn name(&mut self, within: Option<ContextId>, original: &str) -> (String, Option<String>) {
        let base = plain_name(original);
        let mut name = base.clone();
        let key = |name: &str| (within, name.to_ascii_lowercase());
        while self.names.contains_key(&key(&name)) {
            let uses = self.names.entry(key(&base)).and_modify(|uses| *uses += 1).or_default();
            name = format!("{base}_{uses}");
        }
        self.names.insert(key(&name), 1);
        let label = (name != original && !original.is_empty()).then(|| original.into());
        (name, label)
    }

    pub(crate) fn context(&mut self, mut context: Context) -> Result<ContextId> {
        (context.name, context.label) = self.name(None, &context.name);
        self.map.add_context(context)
    }

    pub(crate) fn draft(&mut self, context: ContextId, original: &str, kind: Kind) -> Draft {
        let (name, label) = self.name(Some(context), original);
        let mut action = Action::new(&name, kind);
        action.label = label;
        Draft { action, context, subject: format!("{}.{name}", self.map[context].name) }
    }

    /// Adds the bindings that stand for `count` of the file's, which it calls `what`, or says why
    /// they are left out. Returns whether it added them.
    pub(crate) fn bind(
        &mut self,
        draft: &mut Draft,
        what: impl Display,
        count: usize,
        bindings: Result<Vec<Binding>>,
    ) -> bool {
        let action = &mut draft.action;
        let checked = bindings.and_then(|mut bindings| {
            bindings.iter_mut().for_each(|binding| binding.modifiers.sort_unstable());
            bindings.retain(|binding| !action.bindings.contains(binding));
            if action.bindings.len() + bindings.len() > Map::MAX_BINDINGS {
                let most = Map::MAX_BINDINGS;
                return Err(Error::new(format!("an action has at most {most} bindings")));
            }
            bindings.iter().try_for_each(|binding| binding.check(action.kind)).map(|()| bindings)
        });
        match checked {
            Ok(bindings) => {
                action.bindings.extend(bindings);
                self.carried += count;
                true
            }
            Err(why) => {
                self.note(count, format!("{}: left out {what}: {}", draft.subject, why.message()));
                false
            }
        }
    }

    /// Notes a change to an action that loses no binding.
    pub(crate) fn remark(&mut self, draft: &Draft, text: impl Display) {
        self.note(0, format!("{}: {text}", draft.subject));
    }

    pub(crate) fn note(&mut self, dropped: usize, text: impl Into<String>) {
        if self.notes.len() < MAX_NOTES {
            self.notes.push(Note::new(self.line, dropped, text));
        } else {
            self.unlisted = (self.unlisted.0 + 1, self.unlisted.1 + dropped);
        }
    }

    pub(crate) fn add(&mut self, draft: Draft) -> Result<()> {
        self.bindings += draft.action.bindings.len();
        if self.bindings > MAX_BINDINGS {
            return Err(Error::new(format!("an import has at most {MAX_BINDINGS} bindings")));
        }
        self.map.add_action(draft.context, draft.action).map(drop)
    }

    pub(crate) fn finish(mut self) -> Result<Import> {
        if let (more @ 1.., dropped) = self.unlisted {
            self.notes.push(Note::new(None, dropped, format!("and {more} more notes")));
        }
        if self.map.to_toml().len() > Map::MAX_BYTES {
            let limit = Map::MAX_BYTES >> 20;
            return Err(Error::new(format!("its map would be past the limit of {limit} MiB")));
        }
        Ok(Import { map: self.map, notes: self.notes, carried: self.carried })
    }
}
