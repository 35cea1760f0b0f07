//! Maps as TOML, read and written.

use crate::map::{Action, Context, Kind, Value};
use crate::{ActionId, ContextId, Error, Map, Result};
use std::{collections::BTreeSet, format, ops::Range, string::String, vec::Vec};
use toml_edit::{Document, DocumentMut, InlineTable, Item, Table};
use toml_parser::{Source, lexer::TokenKind as Token};

/// The version of the map format that this release reads.
const FORMAT: i32 = 1;

/// A table is two bytes of a file and a kilobyte once parsed, so a limit on bytes is not enough.
const MAX_TABLES: usize = 500_000;
const MAX_KEYS: usize = 500_000;
const MAX_ITEMS: usize = 2_000_000;

/// Refuses text that would take too much memory to parse.
pub(crate) fn check_size(text: &str) -> Result<()> {
    let past = |limit| Err(Error::new(format!("larger than the limit of {limit}")));
    if text.len() > Map::MAX_BYTES {
        return past(format!("{} MiB", Map::MAX_BYTES >> 20));
    }
    let (mut tables, mut keys, mut items) = (0, 0, 0);
    for token in Source::new(text).lex() {
        match token.kind() {
            Token::Dot | Token::LeftCurlyBracket | Token::LeftSquareBracket => tables += 1,
            Token::Equals => keys += 1,
            Token::Comma | Token::Newline => items += 1,
            _ => {}
        }
    }
    if tables > MAX_TABLES {
        return past(format!("{MAX_TABLES} tables, lists and decimals"));
    }
    if keys > MAX_KEYS {
        return past(format!("{MAX_KEYS} keys"));
    }
    if items > MAX_ITEMS {
        return past(format!("{MAX_ITEMS} lines and list items"));
    }
    Ok(())
}

/// Parses TOML, keeping the place of everything in it.
pub(crate) fn parse(text: &str) -> Result<Document<&str>> {
    check_size(text)?;
    Document::parse(text)
        .map_err(|error| Error::new(error.message()).at(text, error.span().unwrap_or_default()))
}

/// A key and its value in a parsed file.
#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub(crate) key: &'a str,
    pub(crate) item: &'a Item,
    text: &'a str,
    pub(crate) span: Range<usize>,
}

impl<'a> Entry<'a> {
    /// The whole file, as a table with no key.
    pub(crate) fn root(document: &'a Document<&'a str>) -> Entry<'a> {
        Entry { key: "", item: document.as_item(), text: document.raw(), span: 0..0 }
    }

    /// Places an error at this entry.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.at(self.text, self.span.clone())
    }

    pub(crate) fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    /// The entries of this table.
    pub(crate) fn entries(&self) -> Result<Vec<Entry<'a>>> {
        let table = self.item.as_table_like().ok_or_else(|| {
            self.blame(Error::about(self.key, format!("`{}` must be a table", self.key)))
        })?;
        let entry = |(key, item): (&'a str, &'a Item)| {
            let name = table.key(key).and_then(|key| key.span()).unwrap_or(self.span.clone());
            let end = item.span().map_or(name.end, |value| value.end.max(name.end));
            Entry { key, item, text: self.text, span: name.start..end }
        };
        Ok(table.iter().map(entry).collect())
    }

    /// This entry's value, as settings take it.
    pub(crate) fn value(&self) -> Result<Value> {
        self.plain_value().map_err(|error| self.blame(error))
    }

    /// The same, but an error has no place, which takes a pass over the file to find.
    pub(crate) fn plain_value(&self) -> Result<Value> {
        use toml_edit::Value as Toml;
        let value = match self.item.as_value() {
            Some(Toml::Boolean(flag)) => Some(Value::Flag(*flag.value())),
            Some(Toml::Integer(number)) => Some(Value::Number(*number.value() as f64)),
            Some(Toml::Float(number)) => Some(Value::Number(*number.value())),
            Some(Toml::String(text)) => Some(text.value().as_str().into()),
            Some(Toml::Array(items)) => (items.iter().map(|item| item.as_str().map(String::from)))
                .collect::<Option<_>>()
                .map(Value::List),
            _ => None,
        };
        let wanted = "text in quotes, a list of such texts, a number, true or false";
        value.ok_or_else(|| Error::new(format!("`{}` must be {wanted}", self.key)))
    }
}

/// A setting's value as TOML.
pub(crate) fn to_toml(value: Value) -> toml_edit::Value {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Number(number) if number == (number as i64) as f64 => (number as i64).into(),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.into_iter().collect(),
    }
}

/// An action as its file gives it: all its settings, and the entry that holds them.
struct Pending<'a> {
    id: ActionId,
    entry: Entry<'a>,
    settings: Vec<Entry<'a>>,
}

impl Map {
    /// Reads a map from the text of a TOML file.
    ///
    /// # Errors
    /// The first fault, with its line and column.
    pub fn from_toml(text: &str) -> Result<Map> {
        let document = parse(text)?;
        let (mut map, mut pending) = (Map::new(), Vec::new());
        for top in Entry::root(&document).entries()? {
            if top.is("context") {
                top.entries()?
                    .iter()
                    .try_for_each(|entry| map.read_context(entry, &mut pending))?;
            } else if !top.is("format") {
                let hint = "actions go under a header such as `[context.game.actions]`";
                return Err(
                    top.blame(Error::about(top.key, format!("unknown `{}`; {hint}", top.key)))
                );
            } else if top.value()?.whole("format") != Ok(FORMAT) {
                return Err(
                    top.blame(Error::new(format!("this release reads maps of format {FORMAT}")))
                );
            }
        }
        // Combos are marked first, so that each is checked by its own steps and not against all others.
        let combos = pending.iter().filter(|it| it.settings.iter().any(|s| s.is("combo")));
        for (count, Pending { id, entry, .. }) in (1..).zip(combos) {
            Map::check_combos(count).map_err(|error| entry.blame(error))?;
            map.actions[id.index()].action.combo = Some(String::new());
        }
        // Settings come last, since one may name an action that follows it.
        for Pending { id, entry, settings } in pending {
            let set = |action: &mut Action, setting: &Entry| {
                action.set(setting.key, &setting.value()?).map_err(|error| setting.blame(error))
            };
            map.edit(id, |action| settings.iter().try_for_each(|setting| set(action, setting)))
                .map_err(|error| Entry { span: entry.extent(&settings), ..entry }.blame(error))?;
        }
        Ok(map)
    }

    fn read_context<'a>(
        &mut self,
        entry: &Entry<'a>,
        pending: &mut Vec<Pending<'a>>,
    ) -> Result<()> {
        let id = match self.context_named(entry.key) {
            Some(id) => id,
            None => self.add_context(Context::new(entry.key)).map_err(|e| entry.blame(e))?,
        };
        let settings = entry.entries()?;
        no_repeats(settings.iter().filter(|setting| !setting.is("actions")))?;
        for setting in settings {
            if setting.is("actions") {
                for action in setting.entries()? {
                    pending.push(self.read_action(id, action)?);
                }
            } else {
                // A misspelt `actions` is a table, and is best reported by its name.
                let value = setting.value().unwrap_or(Value::List(Vec::new()));
                self.contexts[id.index()].set(setting.key, &value).map_err(|e| setting.blame(e))?;
            }
        }
        Ok(())
    }

    fn read_action<'a>(&mut self, context: ContextId, entry: Entry<'a>) -> Result<Pending<'a>> {
        let settings = match entry.item.is_table_like() {
            true => entry.entries()?,
            false => std::vec![Entry { key: "bind", ..entry.clone() }],
        };
        no_repeats(&settings)?;
        let mut action = Action::new(entry.key, Kind::Button);
        for kind in settings.iter().filter(|setting| setting.is("kind")) {
            action.set(kind.key, &kind.value()?).map_err(|error| kind.blame(error))?;
        }
        let id = self.add_action(context, action).map_err(|error| entry.blame(error))?;
        Ok(Pending { id, entry, settings })
    }

    /// The map as the text of a TOML file. Assists belong to a profile, and are left out.
    ///
    /// A map that was built in code can give text past [`Map::MAX_BYTES`], which would not read back.
    pub fn to_toml(&self) -> String {
        let mut actions = std::vec![Table::new(); self.contexts.len()];
        for (id, action) in self.actions() {
            let mut settings = action.settings();
            if let Some((_, value)) = settings.iter_mut().find(|(key, _)| *key == "bind")
                && let [binding] = &action.bindings[..]
            {
                *value = Value::Text(format!("{binding}"));
            }
            let value = match &settings[..] {
                [] => to_toml(Value::List(Vec::new())),
                [("bind", bindings)] => to_toml(bindings.clone()),
                _ => InlineTable::from_iter(settings.into_iter().map(|(k, v)| (k, to_toml(v))))
                    .into(),
            };
            actions[self.context_of(id).index()].insert(&action.name, value.into());
        }
        let mut contexts = Table::new();
        contexts.set_implicit(true);
        for (context, actions) in self.contexts.iter().zip(actions) {
            let mut table: Table =
                context.settings().into_iter().map(|(k, v)| (k, to_toml(v))).collect();
            table.set_implicit(true);
            table.insert("actions", actions.into());
            contexts.insert(&context.name, table.into());
        }
        format!("{}", DocumentMut::from(Table::from_iter([("context", contexts)])))
    }
}

/// TOML lets `bind` and `Bind` stand side by side, and one would silently win.
fn no_repeats<'a>(settings: impl IntoIterator<Item = &'a Entry<'a>>) -> Result<()> {
    let mut seen = BTreeSet::new();
    let repeat = settings.into_iter().find(|it| !seen.insert(it.key.to_ascii_lowercase()));
    repeat.map_or(Ok(()), |it| {
        Err(it.blame(Error::about(it.key, format!("`{}` is given twice", it.key))))
    })
}

impl Entry<'_> {
    /// From this entry's key to the end of its last setting, which may be lines later.
    fn extent(&self, settings: &[Entry]) -> Range<usize> {
        self.span.start..settings.iter().map(|s| s.span.end).fold(self.span.end, usize::max)
    }
}
