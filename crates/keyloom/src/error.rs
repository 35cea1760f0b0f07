//! The one error type: a cause and, where there is one, a place.

use alloc::{boxed::Box, format, string::String};
use core::{fmt, ops::Range};

/// A result whose error is Keyloom's [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// A fault that did not stop the job, such as an entry of a profile that was left out.
pub type Warning = Error;

/// What is wrong, and where.
///
/// It prints as `file:line:column: cause`, then the source line with the fault underlined.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Default, PartialEq, Eq)]
struct Details {
    message: String,
    /// The text at fault, by which an outer parser narrows the place that it knows.
    word: String,
    file: Option<String>,
    place: Option<Place>,
}

#[derive(Clone, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    /// In characters of `excerpt`.
    underline: Range<usize>,
}

/// How many characters of a message or a source line are kept: a file may be one huge line.
const SHOWN: usize = 300;

impl Error {
    /// An error with this cause and no place yet.
    pub fn new(message: impl Into<String>) -> Error {
        Error::about("", message)
    }

    /// An error about `word`, which [`Error::at`] and [`Error::on_line`] then point to.
    pub fn about(word: &str, message: impl Into<String>) -> Error {
        let mut message = message.into();
        if let Some((end, _)) = message.char_indices().nth(2 * SHOWN) {
            message.replace_range(end.., "…");
        }
        Error(Box::new(Details { message, word: word.into(), ..Details::default() }))
    }

    /// ``unknown {what} `{word}` ``, suggesting the nearest of the `known` names if one is near.
    pub fn unknown(what: &str, word: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Error {
        let hint = nearest(word, known).map(|name| format!("; did you mean `{name}`?"));
        Error::about(word, format!("unknown {what} `{word}`{}", hint.unwrap_or_default()))
    }

    /// Places the error within the bytes `span` of `text`, unless it has a place.
    #[must_use]
    pub fn at(self, text: &str, span: Range<usize>) -> Error {
        if self.0.place.is_some() {
            return self;
        }
        let start = text.floor_char_boundary(span.start);
        let span = self.narrow(text, start..text.floor_char_boundary(span.end).max(start));
        let before = &text[..span.start];
        let from = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let source = text[from..].split('\n').next().unwrap_or_default();
        self.placed(line, source, span.start - from..(span.end - from).min(source.len()))
    }

    /// Places the error on line number `line` (from 1), which reads `source`, unless it has a place.
    #[must_use]
    pub fn on_line(self, line: usize, source: &str) -> Error {
        if self.0.place.is_some() {
            return self;
        }
        let span = self.narrow(source, 0..source.len());
        self.placed(line, source, span)
    }

    /// Names the file that the error is in.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Error {
        self.0.file = Some(format!("{file}"));
        self
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file, as it was named.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// The first whole-word use of the error's word in `span`, or else all of `span`.
    fn narrow(&self, text: &str, span: Range<usize>) -> Range<usize> {
        let word = self.0.word.as_str();
        let mut uses = text[span.clone()].match_indices(word).map(|(at, _)| span.start + at);
        let alone = |&at: &usize| {
            let joined = text[..at].ends_with(char::is_alphanumeric)
                || text[at + word.len()..].starts_with(char::is_alphanumeric);
            !joined || !word.contains(char::is_alphanumeric)
        };
        match uses.find(alone) {
            Some(at) if !word.is_empty() => at..at + word.len(),
            _ => span,
        }
    }

    fn placed(mut self, line: usize, source: &str, span: Range<usize>) -> Error {
        let suspects = match self.0.word.as_str() {
            "" if line == 1 => unquoted(source.trim_start_matches('\u{feff}')),
            "" => unquoted(source),
            word => word.into(),
        };
        if let Some((c, what)) = suspects.chars().find_map(|c| Some((c, lookalike(c)?))) {
            self.0.message += &format!("; this line has {what} (U+{:04X})", u32::from(c));
        }
        let before = source[..span.start].trim_start_matches('\u{feff}').chars().count();
        let skipped = before.saturating_sub(SHOWN / 2);
        let excerpt: String = (source.trim_start_matches('\u{feff}').chars().skip(skipped))
            .take(SHOWN)
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        let width = source[span].trim_end().chars().count().clamp(1, SHOWN / 2);
        let underline = before - skipped..before - skipped + width;
        self.0.place = Some(Place { line, column: before + 1, excerpt, underline });
        self
    }
}

/// What `c` is, if it comes with pasted text and passes for something else on screen.
fn lookalike(c: char) -> Option<&'static str> {
    Some(match c {
        '\u{a0}' | '\u{202f}' => "a no-break space in place of a plain one",
        '\u{2000}'..='\u{200a}' | '\u{3000}' => "a typographic space in place of a plain one",
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => "an invisible character",
        '‘'..='‟' => "a curly quote in place of a straight one",
        '‐'..='―' | '−' => "a dash in place of `-`",
        '！'..='～' => "a full-width character in place of a plain one",
        _ => return None,
    })
}

/// A line without its comment and its closed quotes, where any character is in order.
fn unquoted(line: &str) -> String {
    let (mut bare, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(['"', '\'', '#']) {
        bare += &rest[..at];
        rest = match (&rest[at..=at], &rest[at + 1..]) {
            ("#", _) => "",
            (quote, inside) => match inside.split_once(quote) {
                Some((_, after)) => after,
                // Any of the quotes may be the one that was not closed.
                None => return line.into(),
            },
        };
    }
    bare + rest
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Details { message, file, place, .. } = &*self.0;
        match (file, place) {
            (Some(file), Some(place)) => write!(f, "{file}:{}:{}: ", place.line, place.column)?,
            (None, Some(place)) => write!(f, "line {}, column {}: ", place.line, place.column)?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, None) => {}
        }
        // A message quotes the file, whose escape codes must not reach a terminal.
        let shown = |c: char| if c.is_control() && c != '\n' { '\u{fffd}' } else { c };
        message.chars().try_for_each(|c| fmt::Write::write_char(f, shown(c)))?;
        if let Some(Place { excerpt, underline, .. }) = place {
            let (indent, width) = (underline.start, underline.len());
            write!(f, "\n    {}\n    {:indent$}{:^<width$}", excerpt.trim_end(), "", "")?;
        }
        Ok(())
    }
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}

/// The one of the `known` names that `word` is likeliest a slip for.
#[cfg(feature = "std")]
pub(crate) fn nearest(word: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    let word = word.to_lowercase();
    let allowed = word.len().div_ceil(3).min(4);
    (known.into_iter())
        .filter(|name| name.as_ref().len().abs_diff(word.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&word, &name.as_ref().to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name.as_ref().into())
}

#[cfg(not(feature = "std"))]
pub(crate) fn nearest(_: &str, _: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    None
}

/// As [`Error::unknown`], for names few enough to list if none is near.
pub(crate) fn unknown_among(what: &str, word: &str, known: &[&str]) -> Error {
    match nearest(word, known) {
        Some(_) => Error::unknown(what, word, known),
        None => none_of(what, word, known),
    }
}

fn none_of(what: &str, word: &str, known: &[&str]) -> Error {
    Error::about(word, format!("unknown {what} `{word}`; it is one of: {}", known.join(", ")))
}

/// The value that `word` names in `table`, whatever its letter case.
pub(crate) fn choose<T: Copy>(what: &str, word: &str, table: &[(&str, T)]) -> Result<T> {
    let found = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: alloc::vec::Vec<_> = table.iter().map(|&(name, _)| name).collect();
        none_of(what, word, &names)
    })
}

/// The name of `value` in `table`.
pub(crate) fn name_of<T: PartialEq>(value: T, table: &[(&'static str, T)]) -> &'static str {
    table.iter().find(|(_, other)| *other == value).map_or("", |&(name, _)| name)
}
