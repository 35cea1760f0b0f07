//! The cards that lie over a page and wait for the player.

use super::Session;
use super::commands::Command;
use super::pages::direction;
use super::row::{Column, Look, Row};
use crate::words as say;
use keyloom::rebind::{Answer, Capture, Place, Question};
use keyloom::{Class, Time};
use keyloom_fit::Fit;

/// The dialog's own questions. The rebinder keeps those about conflicts.
pub enum Asking {
    Leave,
    Fit(Box<Fit>),
}

pub struct Card {
    pub title: String,
    pub lines: Vec<String>,
    /// How much of a capture's time is left, from 1 to 0.
    pub time_left: Option<f32>,
    pub buttons: Row,
}

impl Session {
    pub(super) fn has_card(&self) -> bool {
        let rebinder = &self.rebinder;
        self.asking.is_some() || rebinder.listening().is_some() || rebinder.question().is_some()
    }

    pub(super) fn card(&self) -> Option<Card> {
        if let Some((place, capture)) = self.rebinder.listening() {
            return Some(self.capture_card(place, capture));
        }
        if let Some(question) = self.rebinder.question() {
            return Some(self.conflict_card(question));
        }
        Some(match self.asking.as_ref()? {
            Asking::Fit(fit) => self.fit_card(fit),
            Asking::Leave => {
                let buttons = [
                    (say::APPLY, Command::Apply),
                    (say::DISCARD, Command::Discard),
                    (say::KEEP_EDITING, Command::Back),
                ];
                self.new_card(self.words.get(say::UNSAVED), Vec::new(), buttons)
            }
        })
    }

    /// The first of several buttons is the usual answer.
    pub(super) fn new_card(
        &self,
        title: String,
        lines: Vec<String>,
        buttons: impl IntoIterator<Item = (&'static str, Command)>,
    ) -> Card {
        let cell = |(text, command)| self.button(Column::End, text, command);
        let mut cells: Vec<_> = buttons.into_iter().map(cell).collect();
        if let [first, _, ..] = &mut cells[..] {
            first.look = Look::Primary;
        }
        Card { title, lines, time_left: None, buttons: Row::of(cells) }
    }

    fn capture_card(&self, place: Place, capture: &Capture) -> Card {
        // A change of layout during the capture can take the binding away.
        let on_pad =
            |slot| self.rebinder.bindings(place.action(), Class::Pad).any(|it| it.0 == slot);
        let class_of = |slot| if on_pad(slot) { Class::Pad } else { Class::Keyboard };
        let (class, part) = match place {
            Place::New(_, class) => (class, None),
            Place::Binding(slot) => (class_of(slot), None),
            Place::Part(slot, dir) => (class_of(slot), Some(dir)),
        };
        let ask = match (part.or(capture.step()), class) {
            (Some(dir), _) => {
                self.words.fill(say::PRESS_FOR, &[("direction", &self.words.get(direction(dir)))])
            }
            (None, Class::Keyboard) => self.words.get(say::PRESS_KEY),
            (None, Class::Pad) => self.words.get(say::PRESS_PAD),
        };
        let so_far: Vec<String> =
            capture.so_far().iter().map(|&it| self.text_of(&it.into())).collect();
        let lines = vec![ask, so_far.join("  ")];
        let card = self.new_card(self.title(place.action()), lines, [(say::CANCEL, Command::Back)]);
        let part = |time: Time| (time.as_secs_f64() / capture.timeout().as_secs_f64()) as f32;
        Card { time_left: Some(part(capture.time_left())), ..card }
    }

    fn conflict_card(&self, question: &Question) -> Card {
        let control = match question.conflicts.first() {
            Some(conflict) if question.binding.modifiers.is_empty() => {
                self.text_of(&conflict.control.into())
            }
            _ => self.text_of(&question.binding),
        };
        let others = self.titles(question.conflicts.iter().map(|conflict| conflict.other.action));
        let answers = question.answers.iter().map(|&answer| match answer {
            Answer::Swap => (say::SWAP, Command::Answer(answer)),
            Answer::Replace => (say::REPLACE, Command::Answer(answer)),
            Answer::Share => (say::SHARE, Command::Answer(answer)),
        });
        self.new_card(
            self.words.fill(say::IN_USE, &[("control", &control)]),
            vec![self.words.fill(say::USED_BY, &[("actions", &others)])],
            answers.chain([(say::CANCEL, Command::Back)]),
        )
    }
}
