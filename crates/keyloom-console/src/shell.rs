//! The console as the player uses it: typing, history, completion and its own commands.

use crate::bound::{Opener, Out};
use crate::command::{BUILT_IN, starts_with};
use crate::keybind::Keybind;
use crate::text::{MODES, TOKENS};
use crate::{Call, CommandText, Console, ini::unquote, names};
use keyloom::{ActionId, Binding, Control, Error, Key, Mapper, Result};
use std::fmt::Display;

/// The first word of `text`, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

/// These need no toolkit: a view draws [`Console::log`] and [`Console::line`], and passes keys on.
impl<T> Console<T> {
    /// Whether it is open. The command `openConsole` opens and closes it.
    pub fn is_open(&self) -> bool {
        self.prompt.open
    }

    /// The actions that open it, so that a game can [prompt](Mapper::prompt) for their keys.
    pub fn openers(&self) -> impl Iterator<Item = ActionId> {
        self.bound.openers.iter().map(|opener| opener.action)
    }

    /// Opens or closes it. While it is open the mapper is [typing](Mapper::set_typing).
    ///
    /// If a toolkit's key closes it, wait until the mapper has had that key, or the game gets it.
    pub fn set_open(&mut self, input: &mut Mapper, open: bool) {
        if !open && self.is_open() {
            self.stop_waiting(input);
        }
        self.prompt.set_open(input, open);
    }

    /// The last 1000 lines of output, oldest first.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.prompt.log.iter().map(String::as_str)
    }

    /// Adds text to the log.
    pub fn print(&mut self, text: impl Display) {
        self.prompt.print(text);
    }

    /// The line that is being typed.
    pub fn line(&self) -> &str {
        &self.prompt.line
    }

    /// The line, for a toolkit's text field to edit. Let in only what [`Console::accepts`].
    pub fn line_mut(&mut self) -> &mut String {
        &mut self.prompt.line
    }

    /// Whether a typed character belongs on the line. That of a key bound to `openConsole` never does.
    pub fn accepts(&self, input: &Mapper, typed: char) -> bool {
        let types_it = |&opener: &Control| {
            let letter = match opener {
                Control::Key(Key::Space) => Some(' '),
                Control::Key(key) => input.letter_of(key).or(key.us_letter()),
                Control::Letter(letter) => Some(letter.into()),
                _ => None,
            };
            letter.is_some_and(|letter| typed.to_lowercase().eq(letter.to_lowercase()))
        };
        // With Shift a key types another sign, which the mapper does not know. Letters and digits
        // are let in, since the player may start to type before that key is up.
        let is_sign = !typed.is_alphanumeric() && typed != ' ';
        let while_down = |key: &Control| types_it(key) || is_sign && key.is_key();
        let is_from = |opener: &Opener| match self.bound.is_down(opener.action) {
            true => while_down(&opener.control),
            false => !opener.needs_modifiers && types_it(&opener.control),
        };
        // A key's last repeats can arrive in the frame of its release.
        let starts_command = || self.commands.0.iter().any(|it| it.name()[0].starts_with(typed));
        if is_sign && self.line().is_empty() && !starts_command() {
            return false;
        }
        match &self.keybind {
            Keybind::Waiting(..) => return false,
            Keybind::Took(key) if while_down(key) => return false,
            _ => {}
        }
        self.is_open() && !typed.is_control() && !self.bound.openers.iter().any(is_from)
    }

    /// Adds to the line what it [accepts](Console::accepts) of this text.
    pub fn type_text(&mut self, input: &Mapper, text: &str) {
        for typed in text.chars() {
            if self.accepts(input, typed) && self.line().len() < CommandText::MAX_BYTES {
                self.prompt.line.push(typed);
            }
        }
    }

    /// Puts the line before in the history on the line, as Up does.
    pub fn recall_older(&mut self) {
        self.prompt.recall(1);
    }

    /// Puts the line after on it, as Down does, and at last what was being typed.
    pub fn recall_newer(&mut self) {
        self.prompt.recall(-1);
    }

    /// Completes the line's last word as far as it is certain, as Tab does, and logs the choices.
    pub fn complete(&mut self) {
        let choices = self.completions(self.line());
        let line = &mut self.prompt.line;
        let Some(first) = choices.first() else { return };
        let shared = |&end: &usize| {
            let head = first.get(..end).map(str::to_ascii_lowercase);
            head.is_some()
                && choices.iter().all(|c| c.get(..end).map(str::to_ascii_lowercase) == head)
        };
        line.truncate(line.trim_end_matches(in_word).len());
        line.push_str(&first[..(0..=first.len()).rfind(shared).unwrap_or(0)]);
        match choices.len() {
            1 => line.push(' '),
            _ => self.prompt.print(choices.join("  ")),
        }
    }

    /// The words that the last one of `line` could become, in order.
    pub fn completions(&self, line: &str) -> Vec<String> {
        let (before, start) = line.split_at(line.trim_end_matches(in_word).len());
        let (command, rest) = first_word(before);
        let mut words = match command.to_ascii_lowercase().as_str() {
            "bind" | "unbind" if rest.is_empty() => Control::all().map(|c| c.to_string()).collect(),
            "unbind" | "bindings" => Vec::new(),
            "bind" => self.next_words(first_word(rest).1, true),
            "keybind" => self.next_words(rest, true),
            "help" => self.next_words(rest, false),
            _ => self.next_words(before, false),
        };
        words.retain(|word| word.to_lowercase().starts_with(&start.to_lowercase()));
        words.sort_by_cached_key(|word| word.to_lowercase());
        words.dedup();
        words
    }

    /// What can follow command text, which is to be bound or else run.
    fn next_words(&self, text: &str, to_bind: bool) -> Vec<String> {
        // With a word in the place of the next, the parser tells tokens from the command.
        let parsed = format!("{text} ?").parse::<CommandText>();
        let Some(mut words) = parsed.ok().and_then(|mut text| Some(text.parts.pop()?.words)) else {
            return Vec::new();
        };
        words.pop();
        let mut next = Vec::new();
        if words.is_empty() && to_bind {
            let tokens = MODES.iter().map(|mode| mode.0).chain(TOKENS.into_iter().take(2));
            next.extend(tokens.chain([crate::command::OPEN]));
        } else if words.is_empty() {
            next.extend(BUILT_IN.map(|own| own.0));
        }
        for command in &self.commands.0 {
            let name = command.name();
            if starts_with(&words, name) {
                next.extend(
                    command.arguments.get(words.len() - name.len()).iter().flat_map(|a| a.1),
                );
            } else if starts_with(name, &words) {
                next.push(&name[words.len()]);
            }
        }
        next.into_iter().map(String::from).collect()
    }

    /// Runs the line, as Enter does. It goes into the history, and any error into the log.
    pub fn submit(&mut self, input: &mut Mapper, handler: impl FnMut(Call<T>)) {
        let line = self.prompt.take_line();
        if let Err(error) = self.run(input, &line, handler) {
            self.prompt.print(error);
        }
    }

    /// Runs one of the console's own commands, or each part of command text once.
    ///
    /// # Errors
    /// If a control, command or argument is bad, with a suggestion. Nothing has run then.
    pub fn run(
        &mut self,
        input: &mut Mapper,
        line: &str,
        handler: impl FnMut(Call<T>),
    ) -> Result<()> {
        let (command, rest) = first_word(line);
        let (control, text) = first_word(rest);
        match command.to_ascii_lowercase().as_str() {
            "bind" if !text.is_empty() => {
                self.bind_aloud(input, &names::typed(control)?, &unquote(text))?;
            }
            "keybind" if !rest.is_empty() => self.keybind(input, &unquote(rest))?,
            "unbind" if !rest.is_empty() => self.bind_aloud(input, &names::typed(rest)?, "")?,
            "bindings" => self.list_bindings(rest),
            "help" => self.help(rest)?,
            name @ ("bind" | "unbind" | "keybind") => {
                let arguments = BUILT_IN.iter().find(|own| own.0 == name).map_or("", |own| own.1);
                return Err(Error::new(format!("the form is `{name} {arguments}`")));
            }
            _ => {
                let program = self.bound.compile(&self.commands, line)?;
                self.bound.run(program, &mut Out { input, prompt: &mut self.prompt, handler });
            }
        }
        Ok(())
    }

    pub(crate) fn bind_aloud(
        &mut self,
        input: &mut Mapper,
        control: &Binding,
        text: &str,
    ) -> Result<()> {
        let could_open = !self.bound.openers.is_empty();
        self.bind_control(input, control, text)?;
        match text {
            "" => self.print(format_args!("{control} is unbound")),
            _ => self.print(format_args!("{control} = {text}")),
        }
        if could_open && self.bound.openers.is_empty() {
            self.print(
                "Nothing opens the console now. Use `keybind openConsole` before closing it.",
            );
        }
        Ok(())
    }

    fn list_bindings(&mut self, wanted: &str) {
        let mut found = false;
        for entry in self.file.entries() {
            let works = |control| self.bound.compile(&self.commands, entry.text).map(|_| control);
            let line = match entry.control.and_then(works) {
                Ok(control) => format!("{control} = {}", entry.text),
                Err(why) => format!("{} = {}  (no effect: {why})", entry.name, entry.text),
            };
            if line.to_lowercase().contains(&wanted.to_lowercase()) {
                self.prompt.print(line);
                found = true;
            }
        }
        if !found {
            self.print("no bindings");
        }
    }

    fn help(&mut self, wanted: &str) -> Result<()> {
        let wanted: Vec<_> = wanted.split_whitespace().map(String::from).collect();
        let own = BUILT_IN.iter().filter(|own| starts_with(&[own.0.into()], &wanted));
        let mut lines: Vec<_> = own
            .map(|(name, arguments, help)| format!("{:<26}  {help}", [*name, arguments].join(" ")))
            .collect();
        for command in self.commands.0.iter().filter(|command| starts_with(command.name(), &wanted))
        {
            let how = match command.continuous {
                true => "continuous",
                false => MODES.iter().find(|mode| mode.1 == command.mode).map_or("", |mode| mode.0),
            };
            lines.push(format!("{:<26}  {} ({how})", command.usage(), command.help));
        }
        if lines.is_empty() {
            self.commands.find(&wanted)?;
        }
        self.print(lines.join("\n"));
        Ok(())
    }
}

fn in_word(letter: char) -> bool {
    !letter.is_whitespace() && letter != '|'
}
