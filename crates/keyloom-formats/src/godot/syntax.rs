//! Godot's configuration syntax: sections of `key=value`, whose values nest and span lines.

use keyloom::{Error, Result};

/// Real files nest four deep.
const MAX_DEPTH: usize = 64;

/// A word, a string or a bracketed group. A dictionary's items are its keys and values in turn.
#[derive(Default)]
pub(super) struct Value<'a> {
    /// The word, the inside of the string, or the name before the bracket.
    pub(super) text: &'a str,
    pub(super) items: Vec<Value<'a>>,
    pub(super) line: usize,
}

impl<'a> Value<'a> {
    /// Whether its text is this word, in any letter case.
    pub(super) fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// A dictionary's entry, or a property of `Object(Class, "key": value, ...)`.
    pub(super) fn get(&self, key: &str) -> Option<&Value<'a>> {
        let pairs = self.items.get(usize::from(self.is("Object"))..)?;
        pairs.as_chunks().0.iter().rfind(|[name, _]| name.is(key)).map(|[_, value]| value)
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.text.parse().ok()
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value.is("true"))
    }
}

pub(super) struct Entry<'a> {
    pub(super) section: &'a str,
    pub(super) key: String,
    pub(super) value: Value<'a>,
}

pub(super) struct Parser<'a> {
    text: &'a str,
    at: usize,
    line: usize,
    section: &'a str,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Parser<'a> {
        Parser { text, at: 0, line: 1, section: "" }
    }

    pub(super) fn next_entry(&mut self) -> Result<Option<Entry<'a>>> {
        loop {
            self.skip("");
            let start = self.at;
            let key = match self.peek() {
                None => return Ok(None),
                Some('[') => {
                    self.section = self.until(|c| "]\r\n".contains(c))[1..].trim();
                    self.expect(']', start, "this section's name has no `]`")?;
                    continue;
                }
                Some('"') => unescape(self.string()?),
                Some(_) => self.until(|c| "=\r\n".contains(c)).trim().into(),
            };
            self.until(|c| c != ' ' && c != '\t');
            self.expect('=', start, "expected `name=value` or `[section]`")?;
            return Ok(Some(Entry { section: self.section, key, value: self.value(0)? }));
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value<'a>> {
        self.skip("");
        let (start, line) = (self.at, self.line);
        if depth > MAX_DEPTH {
            return Err(self.error(start, &format!("nested past the limit of {MAX_DEPTH} levels")));
        }
        let text = self.until(|c| c.is_whitespace() || "\"()[]{},:;=".contains(c));
        // The word before a string is a mark such as `&`.
        if self.peek() == Some('"') {
            return Ok(Value { text: self.string()?, items: Vec::new(), line });
        }
        // `Array[Type](...)` has two groups, and the second is the value.
        let mut items = Vec::new();
        while let Some(kind) = self.peek().and_then(|open| "([{".find(open)) {
            items = self.group([')', ']', '}'][kind], depth)?;
        }
        if self.at == start {
            return Err(self.error(start, "expected a value"));
        }
        Ok(Value { text, items, line })
    }

    fn group(&mut self, close: char, depth: usize) -> Result<Vec<Value<'a>>> {
        let (start, mut items) = (self.at, Vec::new());
        self.at += 1;
        loop {
            self.skip(",:");
            if self.peek().is_none_or(|next| ")]}=".contains(next)) {
                self.expect(close, start, &format!("this bracket has no `{close}`"))?;
                return Ok(items);
            }
            items.push(self.value(depth + 1)?);
        }
    }

    /// The inside of the string that starts here, with its escapes as written.
    fn string(&mut self) -> Result<&'a str> {
        let (start, mut escaped) = (self.at, false);
        self.at += 1;
        let inside = self.until(|c| {
            let ends = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            ends
        });
        self.expect('"', start, "this string has no closing quote").map(|()| inside)
    }

    /// Passes spaces, comments and these `marks`.
    fn skip(&mut self, marks: &str) {
        loop {
            self.until(|c| !c.is_whitespace() && !marks.contains(c));
            if !matches!(self.peek(), Some(';' | '#')) {
                return;
            }
            self.until(|c| c == '\n' || c == '\r');
        }
    }

    fn until(&mut self, stop: impl FnMut(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.find(stop).unwrap_or(rest.len())];
        self.at += taken.len();
        self.line += taken.matches('\n').count();
        taken
    }

    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    fn expect(&mut self, mark: char, blame: usize, cause: &str) -> Result<()> {
        if self.peek() != Some(mark) {
            return Err(self.error(blame, cause));
        }
        self.at += 1;
        Ok(())
    }

    fn error(&self, at: usize, cause: &str) -> Error {
        Error::new(cause).at(self.text, at..at)
    }
}

/// Godot's escapes are JSON's, near enough for a name.
fn unescape(inside: &str) -> String {
    serde_json::from_str(&format!("\"{inside}\"")).unwrap_or_else(|_| inside.into())
}
