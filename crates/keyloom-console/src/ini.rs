//! `keybindings.ini`, kept line by line so that saving changes only what was rebound.

use crate::names;
use keyloom::binding::Source;
use keyloom::{Binding, Control, Error, Result};
use std::{collections::HashMap, fmt, ops::Range, path::Path};

/// The text of a `keybindings.ini`, with or without Orxonox's sections. It prints as that text.
///
/// It knows nothing of a game's commands: [`Console::load`](crate::Console::load) checks those.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keybindings {
    lines: Vec<Line>,
    file: Option<String>,
}

/// A line of a [`Keybindings`] that holds command text, or that is broken.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// Its number, from 1.
    pub line: usize,
    /// The control's name as it is written.
    pub name: &'a str,
    /// The control, or why this line has no effect.
    pub control: Result<Binding>,
    /// The command text, without its comment, outer quotes and escapes.
    pub text: &'a str,
}

#[derive(Clone, Debug, PartialEq)]
struct Line {
    /// With its line ending.
    source: String,
    meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq)]
enum Meaning {
    Nothing,
    Section(String),
    Broken(&'static str),
    Setting { name: String, control: Option<Box<Binding>>, text: String, span: Range<usize> },
}

/// An entry with this text is unbound on purpose.
const NO_BINDING: &str = "NoBinding";

/// How many unknown names get a suggestion. Each costs a comparison with every control's name.
const HINTED: usize = 20;

/// What tells two plain bindings apart.
pub(crate) type Chord = (Vec<Control>, Source);

pub(crate) fn chord(binding: &Binding) -> Chord {
    (binding.modifiers.clone(), binding.source.clone())
}

/// The length of `text` without its comment. `None` if a quote is left open.
fn scan(text: &str) -> Option<usize> {
    let (mut quoted, mut letters) = (false, text.char_indices());
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '"' => quoted = !quoted,
            _ if !quoted && is_comment(&text[at..]) => return Some(at),
            _ => {}
        }
    }
    (!quoted).then_some(text.len())
}

fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%', ';']) || text.starts_with("//")
}

/// Drops one pair of quotes that encloses all of `value`, and undoes the escapes inside it.
pub(crate) fn unquote(value: &str) -> String {
    let Some(inside) = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return value.into();
    };
    let (mut text, mut letters) = (String::new(), inside.chars().peekable());
    while let Some(letter) = letters.next() {
        let escaped = letters.next_if(|&next| letter == '\\' && "\"'\\".contains(next));
        text.push(escaped.unwrap_or(letter));
    }
    text.trim().into()
}

fn quote(text: &str, always: bool) -> String {
    // A `//` comment can follow with no space.
    if always || text.contains(['"', '\\', '/']) || scan(text) != Some(text.len()) {
        format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        text.into()
    }
}

fn meaning(source: &str, section: &str) -> Meaning {
    let line = source.trim_start_matches('\u{feff}').trim();
    if line.is_empty() || is_comment(line) {
        return Meaning::Nothing;
    }
    if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        return Meaning::Section(name.trim().into());
    }
    // `'='` is the name of a key.
    let is_sign = |&at: &usize| !(source[..at].ends_with('\'') && source[at..].starts_with("='"));
    let Some(sign) = source.match_indices('=').map(|(at, _)| at).find(is_sign) else {
        return Meaning::Broken("this line has no `=`; write `KeyA = command`");
    };
    let rest = source[sign + 1..].trim_end_matches(['\r', '\n']);
    let Some(end) = scan(rest) else { return Meaning::Broken("a quote is not closed") };
    let start = sign + 1 + (end - rest[..end].trim_start().len());
    let span = start..start + rest[..end].trim().len();
    let name = source[..sign].trim_start_matches('\u{feff}').trim().to_owned();
    let (control, text) =
        (names::in_file(&name, section).map(Box::new), unquote(&source[span.clone()]));
    Meaning::Setting { name, control, text, span }
}

impl Keybindings {
    /// The size of the largest file that is read.
    pub const MAX_BYTES: usize = 1 << 20;
    /// The most lines that a file may have.
    pub const MAX_LINES: usize = 10_000;

    /// A file with nothing in it. Its entries will have no sections.
    pub fn new() -> Keybindings {
        Keybindings::default()
    }

    /// Reads a file's text. Broken lines are kept, and [`Keybindings::entries`] reports them.
    ///
    /// # Errors
    /// If it is past a limit of size, or has the line endings of old Macs.
    pub fn parse(text: &str) -> Result<Keybindings> {
        if text.len() > Keybindings::MAX_BYTES || text.lines().count() > Keybindings::MAX_LINES {
            let lines = Keybindings::MAX_LINES;
            return Err(Error::new(format!("larger than the limit of 1 MiB and {lines} lines")));
        }
        if text.trim_end().contains('\r') && !text.contains('\n') {
            return Err(Error::new("its lines end in CR alone; save it with LF or CRLF"));
        }
        let (mut lines, mut section) = (Vec::new(), String::new());
        for source in text.split_inclusive('\n') {
            let meaning = meaning(source, &section);
            if let Meaning::Section(name) = &meaning {
                section.clone_from(name);
            }
            lines.push(Line { source: source.into(), meaning });
        }
        Ok(Keybindings { lines, file: None })
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, or is past a limit of size.
    pub fn load(path: impl AsRef<Path>) -> Result<Keybindings> {
        let file = path.as_ref().display().to_string();
        let text = keyloom::files::read_text(path, Keybindings::MAX_BYTES)?;
        let lines = Keybindings::parse(&text).map_err(|error| error.in_file(&file))?.lines;
        Ok(Keybindings { lines, file: Some(file) })
    }

    /// Replaces a file with this text, all at once or not at all.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        keyloom::files::write_text(path.as_ref(), &self.to_string())
    }

    /// Its lines that are bound or broken. Of several for one control, the last one holds.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let (mut entries, mut later) = (Vec::new(), HashMap::new());
        // Real files list many unknown names with no text, which are no fault.
        let mut unknown = self.lines.iter().enumerate().filter(|(_, line)| {
            matches!(&line.meaning, Meaning::Setting { control: None, text, .. } if !text.is_empty())
        });
        let last_hinted = unknown.nth(HINTED - 1).map(|(at, _)| at);
        for (at, Line { source, meaning }) in self.lines.iter().enumerate().rev() {
            let (name, control, text) = match meaning {
                Meaning::Broken(cause) => (source.trim(), Err(Error::new(*cause)), ""),
                Meaning::Setting { name, control, text, .. } if !text.is_empty() => {
                    let control = match control {
                        Some(control) => Ok(Binding::clone(control)),
                        None if last_hinted.is_none_or(|last| at <= last) => names::typed(name),
                        None => Err(Error::about(name, format!("unknown control `{name}`"))),
                    };
                    let control = control.and_then(|control| {
                        match *later.entry(chord(&control)).or_insert(at + 1) {
                            line if line == at + 1 => Ok(control),
                            line => Err(Error::new(format!("line {line} binds `{control}` again"))),
                        }
                    });
                    (name.as_str(), control, text.as_str())
                }
                _ => continue,
            };
            if !text.eq_ignore_ascii_case(NO_BINDING) {
                entries.push(Entry { line: at + 1, name, control, text });
            }
        }
        entries.reverse();
        entries
    }

    /// Gives an error the place of a line.
    pub(crate) fn blame(&self, line: usize, error: Error) -> Error {
        let error = error.on_line(line, &self.lines[line - 1].source);
        self.file.iter().fold(error, Error::in_file)
    }

    /// Sets a control's text, in the file's own form. Empty text unbinds it.
    pub(crate) fn set(&mut self, control: &Binding, text: &str) {
        let sections = self.sections().any(|(_, name)| !name.eq_ignore_ascii_case("KeyBinder"));
        let mut unwritten = text;
        for Line { source, meaning } in self.lines.iter_mut().rev() {
            if let Meaning::Setting { control: Some(named), text: old, span, .. } = meaning
                && **named == *control
            {
                let new = std::mem::take(&mut unwritten);
                if old != new {
                    let value = quote(new, sections || source[span.clone()].starts_with('"'));
                    source.replace_range(span.clone(), &value);
                    (*old, span.end) = (new.into(), span.start + value.len());
                }
            }
        }
        if !unwritten.is_empty() {
            let (section, name) = names::written(control, sections);
            let at = if sections { self.end_of(section) } else { self.lines.len() };
            let section = if sections { section } else { "" };
            self.insert(at, &format!("{name} = {}", quote(text, sections)), section);
        }
    }

    fn sections(&self) -> impl Iterator<Item = (usize, &str)> {
        self.lines.iter().enumerate().filter_map(|(at, line)| match &line.meaning {
            Meaning::Section(name) => Some((at, name.as_str())),
            _ => None,
        })
    }

    /// The place after the last entry of the section whose name starts so, added if it is missing.
    fn end_of(&mut self, section: &str) -> usize {
        let is_it = |name: &str| name.to_lowercase().starts_with(&section.to_lowercase());
        let Some((start, _)) = self.sections().find(|(_, name)| is_it(name)) else {
            let device = if section.ends_with('_') { "Unknown" } else { "" };
            self.insert(self.lines.len(), "", "");
            self.insert(self.lines.len(), &format!("[{section}{device}]"), "");
            return self.lines.len();
        };
        let next = self.sections().map(|(at, _)| at).find(|&at| at > start);
        let within = &self.lines[..next.unwrap_or(self.lines.len())];
        within.iter().rposition(|line| line.meaning != Meaning::Nothing).unwrap_or(start) + 1
    }

    fn insert(&mut self, at: usize, text: &str, section: &str) {
        let windows = self.lines.first().is_some_and(|line| line.source.ends_with("\r\n"));
        let ending = if windows { "\r\n" } else { "\n" };
        if let Some(last) = self.lines[..at].last_mut().filter(|line| !line.source.ends_with('\n'))
        {
            last.source.push_str(ending);
        }
        let source = format!("{text}{ending}");
        self.lines.insert(at, Line { meaning: meaning(&source, section), source });
    }
}

impl fmt::Display for Keybindings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| f.write_str(&line.source))
    }
}
