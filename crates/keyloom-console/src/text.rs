//! Command text, such as `OnPress fire 1 | Scale -1 turn`, before it meets any game's commands.

use keyloom::{Error, Result};
use std::str::FromStr;

/// When a bound command runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// When its control goes down.
    #[default]
    OnPress,
    /// Each tick while its control is down, and once for a press shorter than a tick.
    OnHold,
    /// When its control goes up.
    OnRelease,
    /// At both.
    OnPressAndRelease,
}

pub(crate) const MODES: [(&str, Mode); 4] = [
    ("OnPress", Mode::OnPress),
    ("OnHold", Mode::OnHold),
    ("OnRelease", Mode::OnRelease),
    ("OnPressAndRelease", Mode::OnPressAndRelease),
];

/// The words that can come before a command, besides the modes.
pub(crate) const TOKENS: [&str; 4] = ["Scale", "ButtonThreshold", "ForceArguments", "AxisAmp"];

/// What one control is bound to. Parse it from text.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CommandText {
    /// The parts between `|` that hold a command.
    pub parts: Vec<Part>,
    /// `ButtonThreshold`: how far a half axis travels before it is down.
    pub threshold: Option<f32>,
}

/// One command of a [`CommandText`], with the tokens before it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// When it runs, if not when its command does by default.
    pub mode: Option<Mode>,
    /// `Scale`, or its old name `AxisAmp`.
    pub scale: Option<f32>,
    /// `ForceArguments`: a continuous command is called as a binary one, apart from its sum.
    pub force_arguments: bool,
    /// The command's name and its arguments, without their quotes or braces.
    pub words: Vec<String>,
}

impl CommandText {
    /// The length of the longest text that is read, in bytes.
    pub const MAX_BYTES: usize = 4096;
    /// The threshold of a half axis that has no `ButtonThreshold`.
    pub const THRESHOLD: f32 = 0.8;
}

/// The words of each part. Quotes and braces keep spaces and `|` inside a word.
pub(crate) fn split(text: &str) -> Result<Vec<Vec<String>>> {
    let (mut parts, mut words, mut word) = (Vec::new(), Vec::new(), None::<String>);
    let (mut quoted, mut depth) = (false, 0);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let bare = !quoted && depth == 0;
        let kept = match letter {
            '|' if bare => {
                words.extend(word.take());
                parts.push(std::mem::take(&mut words));
                continue;
            }
            _ if bare && letter.is_whitespace() => {
                words.extend(word.take());
                continue;
            }
            '\\' if quoted => letters.next_if(|next| "\"\\".contains(*next)).or(Some('\\')),
            '"' if depth == 0 => {
                quoted = !quoted;
                None
            }
            '{' if !quoted => {
                depth += 1;
                (depth > 1).then_some(letter)
            }
            '}' if depth > 0 => {
                depth -= 1;
                (depth > 0).then_some(letter)
            }
            _ => Some(letter),
        };
        word.get_or_insert_default().extend(kept);
    }
    match (quoted, depth) {
        (true, _) => Err(Error::new("a quote is not closed")),
        (_, 1..) => Err(Error::new("a `{` is not closed")),
        _ => {
            words.extend(word);
            parts.push(words);
            Ok(parts)
        }
    }
}

impl FromStr for CommandText {
    type Err = Error;

    fn from_str(text: &str) -> Result<CommandText> {
        if text.len() > CommandText::MAX_BYTES {
            let limit = CommandText::MAX_BYTES;
            return Err(Error::new(format!(
                "the command is longer than the limit of {limit} bytes"
            )));
        }
        if text.contains(|c: char| c.is_control() && c != '\t') {
            return Err(Error::new("a command is one line, with no control characters"));
        }
        let mut all = CommandText::default();
        for words in split(text)? {
            let part = all.part(words)?;
            if !part.words.is_empty() {
                all.parts.push(part);
            } else if part != Part::default() {
                return Err(Error::new(
                    "a command must follow a word such as `OnPress` or `Scale`",
                ));
            }
        }
        Ok(all)
    }
}

impl CommandText {
    fn part(&mut self, words: Vec<String>) -> Result<Part> {
        let (mut part, mut words) = (Part::default(), words.into_iter());
        while let Some(word) = words.next() {
            let is = |token: &str| word.eq_ignore_ascii_case(token);
            let mut number = |wanted: &str, fits: fn(f32) -> bool| {
                let given = words.next().unwrap_or_default();
                let cause = || format!("`{word}` takes a number {wanted}, not `{given}`");
                given.parse().ok().filter(|&n| fits(n)).ok_or_else(|| Error::about(&given, cause()))
            };
            if let Some(&(_, mode)) = MODES.iter().find(|(token, _)| is(token)) {
                part.mode = Some(mode);
            } else if is("Scale") || is("AxisAmp") {
                part.scale = Some(number("such as -0.5, within a million", |n| n.abs() <= 1e6)?);
            } else if is("ButtonThreshold") {
                self.threshold = Some(number("above 0 and at most 1", |n| n > 0.0 && n <= 1.0)?);
            } else if is("ForceArguments") {
                part.force_arguments = true;
            } else {
                part.words = [word].into_iter().chain(words).collect();
                break;
            }
        }
        Ok(part)
    }
}
