//! Warnings about one profile.

use super::Origin;
use crate::Error;
use alloc::{format, vec::Vec};

/// Suggesting a name and finding a line each take linear time, so only this many are worked out.
const SHOWN: usize = 100;

pub(super) struct Report<'a> {
    text: &'a str,
    warnings: Vec<Error>,
    pub(super) count: usize,
}

impl Report<'_> {
    pub(super) fn new(text: &str) -> Report<'_> {
        Report { text, warnings: Vec::new(), count: 0 }
    }

    pub(super) fn warn(&mut self, line: Option<usize>, error: impl FnOnce() -> Error) {
        self.count += 1;
        if self.count <= SHOWN {
            let source = line.and_then(|line| self.text.lines().nth(line - 1));
            self.warnings.push(match line.zip(source) {
                Some((line, source)) => error().on_line(line, source),
                None => error(),
            });
        }
    }

    pub(super) fn finish(mut self) -> Vec<Error> {
        if self.count > SHOWN {
            self.warnings.push(Error::new(format!("and {} more warnings", self.count - SHOWN)));
        }
        self.warnings
    }
}

impl Origin {
    /// What reading found and these others, in the order of the file and with its name.
    pub(super) fn warnings(&self, mut others: Vec<Error>) -> Vec<Error> {
        others.splice(..0, self.faults.iter().cloned());
        others.sort_by_key(|warning| warning.line().unwrap_or(usize::MAX));
        match &self.file {
            Some(file) => others.into_iter().map(|warning| warning.in_file(file)).collect(),
            None => others,
        }
    }
}
