//! What the dialog's cells do.

use super::cards::Asking;
use super::cursor::{Cursor, Line};
use super::pages::Page;
use super::row::Column;
use super::{Ending, Session, fit};
use crate::words;
use keyloom::map::{Slot, Value};
use keyloom::profile::Layer;
use keyloom::rebind::{Answer, Place};
use keyloom::{ActionId, Error, Result, Time};
use keyloom_fit::Fitter;
use keyloom_fit::screen::Nav;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Tab(Page, Layer),
    Open(Page),
    /// Leaves a card, a page or the dialog, whichever is on top.
    Back,
    Search,
    Listen(Place),
    Answer(Answer),
    Remove(Slot),
    Set(Setting),
    TryStick,
    Reset(ActionId),
    ResetAll,
    Undo,
    /// Works out a fit to this one of the devices, and asks.
    Fit(usize),
    TakeFit,
    Apply,
    Discard,
}

/// An action's option or, with no action, an assist, by its name in a profile.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting(pub Option<ActionId>, pub &'static str);

impl Setting {
    /// What a slider's number means.
    pub fn value(self, number: f32) -> Value {
        match self.1 {
            "tremor" if number == 0.0 => false.into(),
            "tremor" => Time::from_millis(number as u64).into(),
            _ => number.into(),
        }
    }
}

impl Session {
    pub(super) fn run(&mut self, command: Command) {
        let (rebinder, input) = (&mut self.rebinder, &mut self.nav.input);
        let mut result = Ok(());
        (self.answer, self.trying_stick) = (0, command == Command::TryStick && !self.trying_stick);
        match command {
            Command::Tab(page, layer) => {
                let cursor = self.cursor;
                self.turn_to(page, layer);
                self.cursor = cursor;
            }
            Command::Open(page) => {
                if self.page == Page::List {
                    self.list_cursor = self.cursor;
                }
                let layer = if page == Page::Fit { Layer::Player } else { rebinder.layer() };
                self.turn_to(page, layer);
            }
            Command::Back => self.back(),
            Command::Search => {
                self.cursor = Cursor::first_in(Column::End);
                // A keyboard that the device in hand cannot work, it could not close either.
                if self.keyboard.binding(Nav::Choose).is_some_and(|it| self.nav.pad_has(it)) {
                    self.keyboard.open(&mut self.nav.input, &self.search);
                } else {
                    self.nav.set_typing(true);
                }
            }
            Command::Listen(place) => result = rebinder.listen(input, place),
            Command::Answer(answer) => result = rebinder.answer(answer),
            Command::Remove(slot) => result = rebinder.remove(slot),
            Command::Set(_) | Command::TryStick => {}
            Command::Reset(action) => result = rebinder.reset(action),
            Command::ResetAll => rebinder.reset_all(None),
            Command::Undo => {
                let layer = rebinder.layer();
                if rebinder.undo() && rebinder.layer() != layer {
                    let layer = rebinder.layer();
                    self.turn_to(Page::List, layer);
                }
            }
            Command::Fit(device) => {
                let fitter = Fitter::for_profiles(rebinder.profiles(), &self.devices[device]);
                self.asking = Some(Asking::Fit(Box::new(fitter.layout(rebinder.layout()).run())));
            }
            Command::TakeFit => {
                if let Some(Asking::Fit(fit)) = self.asking.take() {
                    rebinder.set_layer(Layer::Player);
                    rebinder.merge(&fit::changes(&fit, rebinder));
                    self.turn_to(Page::List, Layer::Player);
                }
            }
            Command::Apply => (self.asking, self.ending) = (None, Some(Ending::Apply)),
            Command::Discard => self.ending = Some(Ending::Discard),
        }
        self.check(result);
        self.settle_cursor();
    }

    fn back(&mut self) {
        if self.has_card() {
            self.asking = None;
            self.rebinder.cancel(&mut self.nav.input);
        } else if matches!(self.page, Page::Action(_) | Page::Fit) {
            self.turn_to(Page::List, self.rebinder.layer());
            self.cursor = self.list_cursor;
        } else if self.rebinder.is_dirty() {
            self.asking = Some(Asking::Leave);
        } else {
            self.ending = Some(Ending::Discard);
        }
    }

    pub(super) fn set(&mut self, Setting(action, key): Setting, value: Value) {
        let result = match action {
            Some(action) => self.rebinder.set_option(action, key, value),
            None => self.rebinder.set_assist(key, value),
        };
        self.check(result);
    }

    /// Shows a page from its top, with the cursor on its first row.
    pub(super) fn turn_to(&mut self, page: Page, layer: Layer) {
        if layer != self.rebinder.layer() {
            self.rebinder.set_layer(layer);
        }
        self.page = page;
        self.list_entries();
        self.cursor = Cursor::TOP;
        self.move_down(1);
        (self.scroll, self.scroll_to_cursor) = (0.0, true);
    }

    pub(super) fn search_again(&mut self) {
        self.list_entries();
        (self.scroll, self.scroll_to_cursor) = (0.0, true);
        if self.cursor.line != Line::Header {
            self.turn_to(Page::List, self.rebinder.layer());
        }
    }

    pub(super) fn check<T>(&mut self, result: Result<T>) {
        if let Err(error) = result {
            self.fail(words::REFUSED, &error);
        }
    }

    pub(super) fn fail(&mut self, phrase: &str, error: &Error) {
        self.error = Some(self.words.fill(phrase, &[("reason", &error.to_string())]));
    }
}
