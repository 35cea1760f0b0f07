//! The commands that a game registers.

use crate::text::{MODES, TOKENS};
use crate::{Constructor, Mode};
use keyloom::{Error, Result};
use std::fmt;

type Construct<T> = dyn Fn(&[String]) -> Result<T, usize> + Send + Sync;

/// A named command, which turns its arguments into a `T` for the game's handler.
pub struct Command<T> {
    /// The words of its name, then its arguments' names in brackets.
    usage: Vec<String>,
    pub(crate) arguments: &'static [(&'static str, &'static [&'static str])],
    pub(crate) help: String,
    pub(crate) mode: Mode,
    pub(crate) continuous: bool,
    construct: Box<Construct<T>>,
}

/// The command that opens and closes the console.
pub(crate) const OPEN: &str = "openConsole";

/// The console's own commands, with their arguments and help.
pub(crate) const BUILT_IN: [(&str, &str, &str); 6] = [
    ("bind", "<control> <command>", "Bind a key, button or half axis by its name"),
    ("bindings", "[text]", "List the bindings, or those that hold this text"),
    ("help", "[command]", "List the commands, or explain one"),
    ("keybind", "<command>", "Bind the next key, button or half axis; Esc cancels"),
    ("unbind", "<control>", "Take a control's binding away"),
    (OPEN, "", "Open or close the console"),
];

impl<T> Command<T> {
    /// A binary command that runs on a press.
    ///
    /// `usage` is its name, of one word or several, then a word in brackets for each argument of
    /// `constructor`: `"give <item> [count]"`. The last argument takes all the words that are left.
    pub fn new<A, C: Constructor<A, T>>(usage: &str, constructor: C) -> Command<T> {
        Command {
            usage: usage.split_whitespace().map(String::from).collect(),
            arguments: C::ARGUMENTS,
            help: String::new(),
            mode: Mode::OnPress,
            continuous: false,
            construct: Box::new(move |words| constructor.construct(words)),
        }
    }

    /// Sets what `help` says about it.
    #[must_use]
    pub fn help(self, help: &str) -> Command<T> {
        Command { help: help.into(), ..self }
    }

    /// Sets when it runs, where its binding does not say.
    #[must_use]
    pub fn mode(self, mode: Mode) -> Command<T> {
        Command { mode, ..self }
    }

    /// Makes it continuous: once a tick it gets the sum of all its bindings.
    #[must_use]
    pub fn continuous(self) -> Command<T> {
        Command { continuous: true, mode: Mode::OnHold, ..self }
    }

    pub(crate) fn name(&self) -> &[String] {
        let length = self.usage.iter().take_while(|word| !word.starts_with(['<', '['])).count();
        &self.usage[..length]
    }

    pub(crate) fn usage(&self) -> String {
        self.usage.join(" ")
    }

    /// Its value for these words, which start with its name.
    pub(crate) fn construct(&self, words: &[String]) -> Result<T> {
        let (skip, count) = (self.name().len(), self.arguments.len());
        let mut given = words[skip..].to_vec();
        let refuse = |word: &str, cause: String| {
            Error::about(word, format!("{cause}; the form is `{}`", self.usage()))
        };
        if let Some(extra) = given.get(count) {
            if count == 0 {
                return Err(refuse(extra, format!("`{extra}` is one word too many")));
            }
            given[count - 1] = given[count - 1..].join(" ");
        }
        (self.construct)(&given).map_err(|at| {
            let (name, (wanted, choices)) = (&self.usage[skip + at], self.arguments[at]);
            match given.get(at) {
                None => refuse("", format!("{name} is missing")),
                Some(word) if choices.len() <= 2 => {
                    refuse(word, format!("{name} must be {wanted}, not `{word}`"))
                }
                Some(word) => {
                    let unknown = Error::unknown(name, word, choices);
                    Error::about(word, format!("{} (it must be {wanted})", unknown.message()))
                }
            }
        })
    }
}

impl<T> fmt::Debug for Command<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Command").field(&self.usage()).finish()
    }
}

/// All of a game's commands.
#[derive(Debug)]
pub(crate) struct Commands<T>(pub(crate) Vec<Command<T>>);

pub(crate) fn starts_with(words: &[String], name: &[String]) -> bool {
    words.len() >= name.len() && name.iter().zip(words).all(|(a, b)| a.eq_ignore_ascii_case(b))
}

impl<T> Commands<T> {
    pub(crate) fn add(&mut self, command: Command<T>) -> Result<()> {
        let name = command.name();
        let mut reserved =
            (BUILT_IN.iter().map(|own| own.0)).chain(MODES.map(|mode| mode.0)).chain(TOKENS);
        let same = |other: &Command<T>| other.name().len() == name.len();
        let cause = if name.is_empty() || name.iter().any(|w| w.contains(['|', '"', '{', '}'])) {
            "needs a name, with no `|`, quote or brace".into()
        } else if reserved.any(|word| word.eq_ignore_ascii_case(&name[0])) {
            "starts with one of the console's own words".into()
        } else if self.0.iter().any(|other| same(other) && starts_with(name, other.name())) {
            "has the name of another command".into()
        } else if command.usage.len() - name.len() != command.arguments.len() {
            format!("must name its {} arguments, each as `<name>`", command.arguments.len())
        } else {
            self.0.push(command);
            return Ok(());
        };
        Err(Error::new(format!("the command `{}` {cause}", command.usage())))
    }

    /// The place of the command with the longest name that `words` start with.
    pub(crate) fn position(&self, words: &[String]) -> Option<usize> {
        let matches = (0..self.0.len()).filter(|&at| starts_with(words, self.0[at].name()));
        matches.max_by_key(|&at| self.0[at].name().len())
    }

    /// As [`Commands::position`], or else the likeliest repair.
    pub(crate) fn find(&self, words: &[String]) -> Result<usize> {
        self.position(words).ok_or_else(|| {
            let first = words.first().map_or("", String::as_str);
            let family = self.0.iter().find(|c| c.name()[0].eq_ignore_ascii_case(first));
            let typed = words[..words.len().min(family.map_or(1, |c| c.name().len()))].join(" ");
            let own = BUILT_IN.iter().map(|own| own.0).chain(MODES.map(|m| m.0)).chain(TOKENS);
            let names = self.0.iter().map(|command| command.name().join(" "));
            Error::unknown("command", &typed, names.chain(own.map(String::from)))
        })
    }
}
