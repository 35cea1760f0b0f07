//! Profiles to TOML, as the least edit of the text that they came from.

use super::read::{FORMAT, Reader};
use super::salvage::{raw, salvage};
use super::{Key, Profile, Setting, Target, apply::table_of};
use crate::map::Value;
use crate::map::toml::{check_size, parse, to_toml};
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::{borrow::Cow, format, mem, string::String, string::ToString, vec, vec::Vec};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike};

impl Profile {
    /// The profile as the text of a TOML file.
    ///
    /// The comments, order, spelling and unknown entries of the text that it was read from are
    /// kept. Damaged lines become comments.
    ///
    /// # Errors
    /// If that text is of a newer format, which this release could only spoil; or if the result
    /// would be too large to read back.
    pub fn to_toml(&self) -> Result<String> {
        if self.origin.newer {
            return Err(Error::new("the profile is of a newer format, and is left as it is"));
        }
        let original = &self.origin.text[..];
        let text: Cow<str> = match self.origin.damaged && parse(original).is_err() {
            true => salvage(original, &mut Reader::new("")).to_string().into(),
            false => original.into(),
        };
        // Should the pieces not fit together, the entries alone are still worth saving.
        let parsed = parse(&text).or_else(|_| parse(""))?;
        let mut reader = Reader::new("");
        reader.read(&parsed, 1);

        let (mut edit, mut written) = (Edit::default(), BTreeSet::new());
        // How the text spells each action or role that has options, for those that it gains.
        let mut spelling = BTreeMap::new();
        for found in reader.found {
            if let (Key::Option(target, _), [.., name, _]) = (&found.key, &found.path[..]) {
                spelling.insert(target.clone(), name.clone());
            }
            match self.setting(&found.key) {
                Some(setting) if [&found.setting, &Setting::Unread].contains(&setting) => {}
                setting => drop(edit.changes.insert(found.path, setting.and_then(value_of))),
            }
            written.insert(found.key);
        }
        let mut document = parsed.into_mut();
        edit.visit(document.as_table_mut(), false);
        let trailing = edit.comments + raw(Some(document.trailing()));
        document.set_trailing(trailing);
        if !document.iter().any(|(key, _)| key.eq_ignore_ascii_case("format")) {
            document.insert("format", toml_edit::value(i64::from(FORMAT)));
        }
        for (key, setting) in self.settings().filter(|(key, _)| !written.contains(key)) {
            if let Some(value) = value_of(setting) {
                insert(&mut document, key, value, &spelling);
            }
        }
        let text = document.to_string();
        let text = match original.contains("\r\n") {
            true => text.replace("\r\n", "\n").replace('\n', "\r\n"),
            false => text,
        };
        check_size(&text).map(|()| text)
    }
}

fn value_of(setting: &Setting) -> Option<toml_edit::Value> {
    Some(to_toml(match setting {
        Setting::Bindings(list) => Value::List(list.iter().map(ToString::to_string).collect()),
        Setting::Value(value) => value.clone(),
        Setting::Unread => return None,
    }))
}

/// One pass over a document that replaces and removes values.
#[derive(Default)]
struct Edit {
    changes: BTreeMap<Vec<String>, Option<toml_edit::Value>>,
    path: Vec<String>,
    /// The comments of what has gone, which move down to the next line that stays.
    comments: String,
}

impl Edit {
    fn visit(&mut self, table: &mut dyn TableLike, inline: bool) {
        for (mut key, item) in table.iter_mut() {
            self.path.push(key.get().into());
            let change = self.changes.remove(&self.path);
            let mut gone = matches!(change, Some(None));
            match (change, &mut *item) {
                (Some(Some(mut new)), old) => {
                    if let Some(old) = old.as_value() {
                        self.keep_inner(old);
                        *new.decor_mut() = old.decor().clone();
                    }
                    *old = new.into();
                }
                (None, Item::Table(table)) => {
                    if !table.is_implicit() && !self.comments.is_empty() {
                        let prefix = self.before(raw(table.decor().prefix()));
                        table.decor_mut().set_prefix(prefix);
                    }
                    let filled = !table.is_empty();
                    self.visit(table, false);
                    let around = [table.decor().prefix(), table.decor().suffix()];
                    if filled && table.is_empty() && !around.iter().any(|s| raw(*s).contains('#')) {
                        table.set_implicit(true);
                    }
                }
                (None, Item::Value(toml_edit::Value::InlineTable(table))) if !table.is_empty() => {
                    self.visit(table, true);
                    gone = TableLike::is_empty(table);
                }
                _ => {}
            }
            if gone {
                self.keep(raw(key.leaf_decor().prefix()));
                if let Some(old) = item.as_value() {
                    self.keep_inner(old);
                    self.keep(raw(old.decor().suffix()));
                }
                // An empty item is not written, and unlike removing it this shifts nothing.
                *item = Item::None;
            } else if !inline && item.is_value() && !self.comments.is_empty() {
                let prefix = self.before(raw(key.leaf_decor().prefix()));
                key.leaf_decor_mut().set_prefix(prefix);
            }
            self.path.pop();
        }
    }

    fn before(&mut self, prefix: &str) -> String {
        mem::take(&mut self.comments) + prefix
    }

    fn keep(&mut self, decoration: &str) {
        for comment in decoration.lines().map(str::trim).filter(|line| !line.is_empty()) {
            self.comments += &format!("{comment}\n");
        }
    }

    /// Keeps the comments between the items of a list.
    fn keep_inner(&mut self, value: &toml_edit::Value) {
        let Some(list) = value.as_array() else { return };
        for item in list {
            self.keep(raw(item.decor().prefix()));
            self.keep(raw(item.decor().suffix()));
        }
        self.keep(raw(Some(list.trailing())));
    }
}

fn insert(
    document: &mut DocumentMut,
    key: &Key,
    value: toml_edit::Value,
    spelling: &BTreeMap<Target, String>,
) {
    fn path<'a>(section: &'a str, target: &'a Target) -> Vec<&'a str> {
        match target {
            Target::Role(role) => vec!["roles", section, role],
            Target::Action(name) => {
                let (context, action) = name.split_once('.').unwrap_or(("", name));
                vec![section, context, action]
            }
        }
    }
    let (tables, name) = match key {
        Key::Assist(name) => (vec!["assists"], &name[..]),
        Key::Option(target, name) => {
            let mut tables = path("options", target);
            tables[2] = spelling.get(target).map_or(tables[2], String::as_str);
            (tables, &name[..])
        }
        Key::Bindings(target, class) => {
            let mut tables = path(table_of(*class), target);
            let name = tables.pop().unwrap_or_default();
            (tables, name)
        }
    };
    let mut table: &mut dyn TableLike = document.as_table_mut();
    let mut inline = false;
    for (depth, wanted) in tables.into_iter().enumerate() {
        let loosely = || table.iter().map(|(key, _)| key).find(|k| k.eq_ignore_ascii_case(wanted));
        // Headers are few enough to search, and a context's actions are not.
        let loose = depth < 2 && !table.contains_key(wanted);
        let name = String::from(loose.then(loosely).flatten().unwrap_or(wanted));
        if !table.get(&name).is_some_and(Item::is_table_like) {
            let mut new = Table::new();
            new.set_implicit(true);
            let new = if inline || depth == 2 { InlineTable::new().into() } else { new.into() };
            if let Some(in_the_way) = table.insert(&name, new).filter(|old| !old.is_none()) {
                table.insert(&format!("{name}-unread"), in_the_way);
            }
        }
        let Some(item) = table.get_mut(&name) else { return };
        inline = item.is_value();
        let Some(inner) = item.as_table_like_mut() else { return };
        table = inner;
    }
    table.insert(name, value.into());
    if inline {
        table.fmt();
    }
}
