//! Profiles from TOML. Nothing in a file stops the rest from loading.

use super::{Entry, Key, Origin, Profile, Setting, Target};
use super::{apply::check_class, report::Report, salvage::salvage};
use crate::map::Value;
use crate::map::toml::{self, Entry as Node};
use crate::{Class, Error, Map, Result, Warning};
use std::{collections::BTreeMap, format, string::String, vec::Vec};
use toml_edit::Document;

/// The version of the profile format that this release reads and writes.
pub(super) const FORMAT: i32 = 1;

/// Reading stops after this many faults: such a file is no profile, and each fault takes time.
const MOST_FAULTS: usize = 10_000;

/// An entry, with the keys that lead to it as the file spells them.
pub(super) struct Found {
    pub(super) key: Key,
    pub(super) setting: Setting,
    pub(super) path: Vec<String>,
    line: usize,
}

pub(super) struct Reader<'a> {
    pub(super) report: Report<'a>,
    pub(super) found: Vec<Found>,
    newer: bool,
    /// Where the lines of the document being read end, and the number of its first.
    lines: (Vec<usize>, usize),
    path: Vec<String>,
}

impl Profile {
    /// Reads a profile from the text of a TOML file.
    ///
    /// Whatever can be read is, even from damaged text. [`Profile::warnings`] and
    /// [`Map::apply`] report the rest.
    pub fn from_toml(text: &str) -> Profile {
        let text = &without_lone_returns(text);
        let mut reader = Reader::new(text);
        let parsed = toml::parse(text);
        let damaged = parsed.is_err();
        match parsed {
            Ok(document) => reader.read(&document, 1),
            Err(error) if toml::check_size(text).is_err() => return Profile::unreadable(error),
            Err(error) => {
                salvage(text, &mut reader);
                if reader.report.count == 0 {
                    reader.report.warn(None, || error);
                }
            }
        }
        let gave_up = reader.has_given_up();
        let Reader { mut report, found, newer, .. } = reader;
        let mut entries = BTreeMap::new();
        for Found { key, setting, path, line } in found {
            if entries.contains_key(&key) {
                let name = path.last().map_or("", String::as_str);
                report.warn(Some(line), || Error::about(name, format!("`{name}` is given twice")));
                if setting == Setting::Unread {
                    continue;
                }
            }
            entries.insert(key, Entry { setting, line: Some(line) });
        }
        let mut faults = report.finish();
        if gave_up {
            faults.push(Error::new(format!("reading stopped after {MOST_FAULTS} faults")));
        }
        let damaged = damaged || gave_up;
        let origin = Origin { text: text.into(), faults, damaged, newer, ..Origin::default() };
        Profile { entries, origin }
    }

    /// An empty profile that stands for something that could not be read at all.
    pub(super) fn unreadable(error: Error) -> Profile {
        let origin = Origin { faults: std::vec![error], damaged: true, ..Origin::default() };
        Profile { entries: BTreeMap::new(), origin }
    }

    /// What could not be read. [`Map::apply`] gives these too, with what does
    /// not suit the map.
    pub fn warnings(&self) -> Vec<Warning> {
        self.origin.warnings(Vec::new())
    }

    /// Whether its text was not valid TOML. A host that stores the text itself should keep a copy
    /// before it stores [`Profile::to_toml`] in its place.
    pub fn is_damaged(&self) -> bool {
        self.origin.damaged
    }
}

/// An editor shows a lone CR as the end of a line, but TOML has no use for one.
pub(super) fn without_lone_returns(text: &str) -> String {
    Vec::from_iter(text.split("\r\n").map(|part| part.replace('\r', "\n"))).join("\r\n")
}

impl Reader<'_> {
    pub(super) fn new(text: &str) -> Reader<'_> {
        let (found, path) = (Vec::new(), Vec::new());
        Reader { report: Report::new(text), found, newer: false, lines: (Vec::new(), 1), path }
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.report.count >= MOST_FAULTS
    }

    /// Reads a document that starts on line `first` of the file.
    pub(super) fn read(&mut self, document: &Document<&str>, first: usize) {
        self.lines = (document.raw().match_indices('\n').map(|(at, _)| at).collect(), first);
        self.each(&Node::root(document), "", &|this, top| match &top.key.to_lowercase()[..] {
            "format" => this.format(top),
            "assists" => this.each(top, "[assists]", &|this, assist| {
                this.value(Key::Assist(assist.key.to_ascii_lowercase()), assist);
            }),
            "roles" => this.each(top, "[roles.keyboard]", &|this, section| {
                this.section(section, &["keyboard", "pad", "options"], &|this, section, leaf| {
                    this.each(section, "[roles.keyboard]", &|this, role| {
                        leaf(this, Target::Role(role.key.trim().to_lowercase()), role);
                    });
                });
            }),
            _ => {
                let known = ["format", "keyboard", "pad", "options", "assists", "roles"];
                this.section(top, &known, &|this, section, leaf| {
                    let header = format!("[{}.game]", section.key);
                    this.each(section, &header, &|this, context| {
                        this.each(context, &header, &|this, action| {
                            let name = format!("{}.{}", context.key.trim(), action.key.trim());
                            leaf(this, Target::Action(name), action);
                        });
                    });
                });
            }
        });
    }

    /// Reads `keyboard`, `pad` or `options`. `walk` finds its targets and hands each to a leaf.
    fn section(
        &mut self,
        node: &Node,
        known: &[&str],
        walk: &dyn Fn(&mut Self, &Node, Leaf<Self>),
    ) {
        match &node.key.to_lowercase()[..] {
            "keyboard" => walk(self, node, &|this, to, at| this.bindings(to, Class::Keyboard, at)),
            "pad" => walk(self, node, &|this, to, at| this.bindings(to, Class::Pad, at)),
            "options" => walk(self, node, &|this, target, options| {
                this.each(options, "aim = { toggle = true }", &|this, option| {
                    this.value(Key::Option(target.clone(), option.key.to_lowercase()), option);
                });
            }),
            _ => self.warn(node, || Error::unknown("section", node.key, known)),
        }
    }

    fn each(&mut self, table: &Node, example: &str, read: &dyn Fn(&mut Self, &Node)) {
        if !table.item.is_table_like() {
            let cause = || format!("`{}` must be a table, as in `{example}`", table.key);
            return self.warn(table, || Error::about(table.key, cause()));
        }
        for node in table.entries().unwrap_or_default() {
            // No name in a map is longer, and each entry keeps a copy of the keys above it.
            if node.key.len() > Map::MAX_NAME {
                let cause = || format!("a name has at most {} bytes", Map::MAX_NAME);
                self.warn(&node, || Error::new(cause()));
            } else if !self.has_given_up() {
                self.path.push(node.key.into());
                read(self, &node);
                self.path.pop();
            }
        }
    }

    fn format(&mut self, node: &Node) {
        let format = node.plain_value().and_then(|value| value.number("format"));
        self.newer |= format.as_ref().is_ok_and(|&format| format > FORMAT as f32);
        if format != Ok(FORMAT as f32) {
            let fate =
                if self.newer { "; the file is newer and will not be rewritten" } else { "" };
            self.warn(node, || Error::new(format!("this release reads format {FORMAT}{fate}")));
        }
    }

    fn bindings(&mut self, target: Target, class: Class, node: &Node) {
        let parse = |value: Value| value.list(node.key)?.iter().map(|text| text.parse()).collect();
        let setting = (node.plain_value().and_then(parse))
            .and_then(|list: Vec<_>| check_class(&list, class).map(|()| Setting::Bindings(list)));
        self.add(Key::Bindings(target, class), setting, node);
    }

    fn value(&mut self, key: Key, node: &Node) {
        self.add(key, node.plain_value().map(Setting::Value), node);
    }

    fn add(&mut self, key: Key, setting: Result<Setting>, node: &Node) {
        let setting = setting.unwrap_or_else(|error| {
            self.warn(node, || error);
            Setting::Unread
        });
        self.found.push(Found { key, setting, path: self.path.clone(), line: self.line(node) });
    }

    fn warn(&mut self, node: &Node, error: impl FnOnce() -> Error) {
        self.report.warn(Some(self.line(node)), error);
    }

    fn line(&self, node: &Node) -> usize {
        let (ends, first) = &self.lines;
        (first + ends.partition_point(|&end| end < node.span.start)).max(1)
    }
}

type Leaf<'a, R> = &'a dyn Fn(&mut R, Target, &Node);
