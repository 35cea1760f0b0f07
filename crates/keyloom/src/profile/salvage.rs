//! Reading a damaged profile one statement at a time.

use super::read::Reader;
use crate::Error;
use std::{format, string::String, vec::Vec};
use toml_edit::{Document, DocumentMut, Item, RawString, Table};

/// No real header, or statement of several lines, is longer. These keep the work linear.
const HEADER_BYTES: usize = 1024;
const STATEMENT_BYTES: usize = 8192;

/// Gives `reader` each statement that parses alone, and puts them together as a sound document
/// in which the other lines are comments.
pub(super) fn salvage(text: &str, reader: &mut Reader) -> DocumentMut {
    let lines: Vec<_> = text.trim_start_matches('\u{feff}').lines().collect();
    let mut sound = DocumentMut::new();
    // After a damaged header this is `None`, as there is no telling what the entries are for.
    let mut header = Some("");
    let mut comments = String::new();
    let mut next = 0;
    while next < lines.len() && !reader.has_given_up() {
        let (number, line) = (next + 1, lines[next].trim());
        if line.is_empty() || line.starts_with('#') {
            comments += &format!("{}\n", printable(line));
            next += 1;
            continue;
        }
        let opens =
            line.starts_with('[') || line.ends_with(']') && !line.contains(['=', '"', '\'']);
        let above = if opens { (line.len() <= HEADER_BYTES).then_some("") } else { header };
        let found = match above {
            Some(above) => statement(above, &lines[next..]),
            None => Err("the header of its table is damaged".into()),
        };
        if opens {
            header = found.is_ok().then_some(line);
        }
        match found {
            Ok((body, length)) => {
                let above = above.unwrap_or_default();
                if let Ok(piece) = Document::parse(&format!("{above}\n{body}")[..]) {
                    reader.read(&piece, number - 1);
                }
                if let Ok(piece) = format!("{above}\n{comments}{body}").parse::<DocumentMut>() {
                    merge(&mut sound, &piece);
                }
                comments.clear();
                next += length;
            }
            Err(cause) => {
                reader.report.warn(Some(number), || Error::new(format!("line skipped: {cause}")));
                comments += &format!("# {}\n", printable(line));
                next += 1;
            }
        }
    }
    sound.set_trailing(comments);
    sound
}

/// The statement that `lines` start with and its number of lines, or why there is none.
fn statement(header: &str, lines: &[&str]) -> Result<(String, usize), String> {
    let attempt = |length: usize| {
        let body = lines[..length].join("\n") + "\n";
        match Document::parse(format!("{header}\n{body}")) {
            Ok(_) => Ok((body, length)),
            Err(error) => Err(error.message().into()),
        }
    };
    attempt(1).or_else(|cause| {
        let mut bytes = 0;
        let near = lines.iter().take_while(|line| {
            bytes += line.len() + 1;
            bytes <= STATEMENT_BYTES
        });
        let ends = near.enumerate().skip(1).filter(|(_, line)| line.contains([']', '}']));
        ends.take(4).find_map(|(n, _)| attempt(n + 1).ok()).ok_or(cause)
    })
}

/// TOML allows no control characters in a comment.
fn printable(line: &str) -> String {
    line.replace(char::is_control, " ")
}

/// The comments and spaces that a piece of decoration holds.
pub(super) fn raw(decoration: Option<&RawString>) -> &str {
    decoration.and_then(RawString::as_str).unwrap_or_default()
}

fn merge(into: &mut Table, from: &Table) {
    for (key, item) in from.iter().filter_map(|(name, _)| from.get_key_value(name)) {
        match (into.get_mut(key), item) {
            (Some(Item::Table(old)), Item::Table(new)) => {
                if !new.is_implicit() {
                    old.set_implicit(false);
                    old.set_dotted(false);
                }
                if !raw(new.decor().prefix()).is_empty() {
                    let both = [old.decor(), new.decor()].map(|decor| raw(decor.prefix())).concat();
                    old.decor_mut().set_prefix(both);
                }
                merge(old, new);
            }
            _ => drop(into.insert_formatted(key, item.clone())),
        }
    }
}
