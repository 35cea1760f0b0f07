//! What the player sees of the console: whether it is open, the line, its history and the log.

use keyloom::Mapper;
use std::{collections::VecDeque, fmt::Display};

/// How many lines the log and the history each keep.
const KEPT: usize = 1000;

#[derive(Debug, Default)]
pub(crate) struct Prompt {
    pub(crate) open: bool,
    pub(crate) line: String,
    pub(crate) log: VecDeque<String>,
    pub(crate) history: VecDeque<String>,
    /// How many lines back in the history `line` is from.
    back: usize,
    /// The line that was being typed before going back.
    draft: String,
}

fn keep(lines: &mut VecDeque<String>, line: &str) {
    if lines.len() == KEPT {
        lines.pop_front();
    }
    lines.push_back(line.into());
}

impl Prompt {
    pub(crate) fn set_open(&mut self, input: &mut Mapper, open: bool) {
        if self.open != open {
            self.open = open;
            input.set_typing(open);
        }
    }

    /// The game may end typing for a text field of its own, but keys must not reach it from here.
    #[inline]
    pub(crate) fn keep_typing(&self, input: &mut Mapper) {
        if self.open {
            input.set_typing(true);
        }
    }

    pub(crate) fn print(&mut self, text: impl Display) {
        text.to_string().lines().for_each(|line| keep(&mut self.log, line));
    }

    /// Empties the line into the history and the log.
    pub(crate) fn take_line(&mut self) -> String {
        let line = std::mem::take(&mut self.line).trim().to_owned();
        self.back = 0;
        if !line.is_empty() && self.history.back() != Some(&line) {
            keep(&mut self.history, &line);
        }
        self.print(format_args!("> {line}"));
        line
    }

    pub(crate) fn recall(&mut self, steps_back: isize) {
        let back = self.back.saturating_add_signed(steps_back).min(self.history.len());
        if self.back == 0 {
            self.draft.clone_from(&self.line);
        }
        if back != self.back {
            self.line
                .clone_from(self.history.get(self.history.len() - back).unwrap_or(&self.draft));
            self.back = back;
        }
    }
}
