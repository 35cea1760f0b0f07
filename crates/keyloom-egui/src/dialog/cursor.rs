//! Where the player is in the dialog, and what each step does there.

use super::Session;
use super::commands::Command;
use super::nav::Step;
use super::pages::Page;
use super::row::{Cell, Column, Look, Row, Touch};
use keyloom::Class;
use keyloom::rebind::Place;

/// A row of the dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    Header,
    Body(usize),
    Footer,
    Card,
}

#[derive(Clone, Copy)]
pub struct Cursor {
    pub line: Line,
    /// These two stay as they are through rows that lack such a cell.
    column: Column,
    nth: usize,
}

impl Cursor {
    pub const TOP: Cursor = Cursor { line: Line::Header, column: Column::Start, nth: 0 };

    pub fn first_in(column: Column) -> Cursor {
        Cursor { column, ..Cursor::TOP }
    }

    fn at(line: Line, row: &Row, cell: usize) -> Cursor {
        let column = row.cells[cell].column;
        let nth = row.cells[..cell].iter().filter(|cell| cell.column == column).count();
        Cursor { line, column, nth }
    }

    /// The nearest cell of a row.
    fn cell(self, row: &Row) -> Option<usize> {
        let distance = |&n: &usize| {
            let other = Cursor::at(self.line, row, n);
            let nth = if other.column == self.column { self.nth } else { 0 };
            ((other.column as u8).abs_diff(self.column as u8), other.nth.abs_diff(nth))
        };
        (0..row.cells.len()).min_by_key(distance)
    }
}

impl Session {
    /// The cell of this line that has the cursor, if one has.
    pub(super) fn cursor_in(&self, line: Line, row: &Row) -> Option<usize> {
        match line {
            Line::Card => Some(self.answer.min(row.cells.len().checked_sub(1)?)),
            _ if line != self.cursor.line || self.has_card() => None,
            _ => self.cursor.cell(row),
        }
    }

    fn row(&self, line: Line) -> Row {
        match line {
            Line::Header => self.header(),
            Line::Body(n) => self.rows(n..n + 1).pop().unwrap_or_default(),
            Line::Footer => self.footer(),
            Line::Card => self.card().map(|card| card.buttons).unwrap_or_default(),
        }
    }

    pub(super) fn step(&mut self, step: Step) {
        let line = if self.has_card() { Line::Card } else { self.cursor.line };
        let row = self.row(line);
        let at = self.cursor_in(line, &row);
        let was_typing = self.nav.input.is_typing();
        self.nav.set_typing(false);
        (self.error, self.scroll_to_cursor) = (None, true);

        match (step, at.map(|at| (at, row.cells[at].look))) {
            (Step::Back, _) if was_typing => {}
            (Step::Back | Step::Accept, _) if self.trying_stick => self.trying_stick = false,
            _ if self.trying_stick => {}
            (Step::Back, _) => self.run(Command::Back),
            (Step::Accept, Some((at, _))) => self.touch(line, &row, at, Touch::Click),
            (Step::Right(by), Some((at, Look::Slider(slider)))) => {
                self.touch(line, &row, at, Touch::Slide(slider.stop(slider.value, by)));
            }
            (Step::Right(by), Some((at, _))) => {
                let next = at.saturating_add_signed(by).min(row.cells.len() - 1);
                self.touch(line, &row, next, Touch::Focus);
            }
            (Step::Down(by) | Step::Part(by), Some((at, _))) if line == Line::Card => {
                self.answer = wrap(at, by, row.cells.len());
            }
            _ if line == Line::Card => {}
            (Step::Down(by), _) => self.move_down(by),
            (Step::Part(by), _) => {
                // Jump to the end of the list that the move will leave by.
                if let Line::Body(_) = line {
                    self.cursor.line = Line::Body(if by > 0 { self.row_count() - 1 } else { 0 });
                }
                self.move_down(by);
            }
            (Step::Tab(by), _) => {
                let (here, tabs) = ((self.page, self.rebinder.layer()), self.tabs());
                let now = tabs.iter().position(|&(_, page, layer)| (page, layer) == here);
                if let Some((_, page, layer)) = now.map(|now| tabs[wrap(now, by, tabs.len())]) {
                    self.turn_to(page, layer);
                }
            }
            (Step::Remove, Some((at, _))) => self.touch(line, &row, at, Touch::Remove),
            (Step::Undo, _) => self.run(Command::Undo),
            (Step::Apply, _) => self.run(Command::Apply),
            (Step::Search, _) if self.page == Page::List => self.run(Command::Search),
            _ => {}
        }
    }

    /// Moves to the next row that is not a heading. The footer leads round to the header.
    pub(super) fn move_down(&mut self, by: isize) {
        let count = self.row_count();
        if self.cursor.line == Line::Header && by > 0 {
            let on_pad = self.nav.class() == Class::Pad;
            self.cursor = Cursor::first_in(if on_pad { Column::Pad } else { Column::Keyboard });
        }
        loop {
            let now = match self.cursor.line {
                Line::Header => 0,
                Line::Body(n) => (n + 1).min(count),
                _ => count + 1,
            };
            self.cursor.line = match wrap(now, by, count + 2) {
                0 => Line::Header,
                n if n <= count => Line::Body(n - 1),
                _ => Line::Footer,
            };
            if !self.row(self.cursor.line).cells.is_empty() {
                return;
            }
        }
    }

    /// After an edit, the cursor's row may be gone or be a heading.
    pub(super) fn settle_cursor(&mut self) {
        if self.row(self.cursor.line).cells.is_empty() {
            self.move_down(-1);
        }
    }

    pub(super) fn touch(&mut self, line: Line, row: &Row, at: usize, touch: Touch) {
        match line {
            Line::Card => self.answer = at,
            _ => self.cursor = Cursor::at(line, row, at),
        }
        self.nav.set_typing(false);
        self.error = None;
        let Cell { look, command: Some(command), .. } = row.cells[at] else { return };
        match (touch, look, command) {
            (Touch::Click, Look::Switch(on), Command::Set(setting)) => {
                self.set(setting, (!on).into())
            }
            (Touch::Slide(to), _, Command::Set(setting)) => self.set(setting, setting.value(to)),
            (Touch::Remove, _, Command::Listen(Place::Binding(slot))) => {
                self.run(Command::Remove(slot))
            }
            (Touch::Click, ..) => self.run(command),
            _ => {}
        }
    }
}

fn wrap(at: usize, by: isize, count: usize) -> usize {
    (at as isize + by).rem_euclid(count as isize) as usize
}
