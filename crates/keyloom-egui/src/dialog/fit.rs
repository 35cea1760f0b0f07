//! "Fit to this device": what the player is asked, and what a yes changes.

use super::Session;
use super::cards::Card;
use super::commands::Command;
use crate::words as say;
use keyloom::profile::Profile;
use keyloom::{Binding, Control, Rebinder};
use keyloom_fit::Fit;

impl Session {
    pub(super) fn fit_card(&self, fit: &Fit) -> Card {
        // Unless the game shows the pop-up menu, what would be in it is out of reach.
        let in_menu = fit.overflow().filter(|_| self.has_popup);
        let lost = Vec::from_iter(fit.unplaced().chain(fit.overflow().filter(|_| !self.has_popup)));
        let stranded = Vec::from_iter(fit.stranded());

        let mut lines = vec![self.words.get(say::FIT_HELP)];
        for (phrase, actions) in [
            (say::FIT_MENU, self.titles(in_menu)),
            (say::FIT_UNPLACED, self.titles(lost.iter().copied())),
            (say::FIT_STRANDS, self.titles(stranded.iter().copied())),
        ] {
            lines.extend(
                (!actions.is_empty()).then(|| self.words.fill(phrase, &[("actions", &actions)])),
            );
        }
        let cancel = (say::CANCEL, Command::Back);
        let buttons = if !stranded.is_empty() {
            vec![cancel]
        } else if lost.is_empty() {
            vec![(say::FIT_BUTTON, Command::TakeFit), cancel]
        } else {
            // One press too many must not cost the player a control.
            vec![cancel, (say::FIT_ANYWAY, Command::TakeFit)]
        };
        let title =
            self.words.fill(say::FIT_TO, &[("device", &self.words.get(fit.hardware().name()))]);
        self.new_card(title, lines, buttons)
    }
}

/// What a fit changes in the draft. Bindings that the device cannot set off are in nothing's way,
/// and the player may have another device for them, so they stay.
pub fn changes(fit: &Fit, rebinder: &Rebinder) -> Profile {
    let (map, mut changes) = (rebinder.map(), Profile::new());
    let lacks = |control: Control| !fit.hardware().can_work(&control.into(), rebinder.layout());
    let stays = |binding: &&Binding| {
        binding.controls().all(lacks) || binding.modifiers.iter().copied().any(lacks)
    };
    for (id, action) in map.actions() {
        for class in fit.hardware().classes() {
            let Some(fitted) = fit.profile().get(map.name(id), class) else { continue };
            let mut bindings = Vec::from_iter(action.bindings_on(class).filter(stays).cloned());
            bindings.retain(|binding| !fitted.contains(binding));
            bindings.splice(..0, fitted.iter().cloned());
            if action.bindings_on(class).ne(&bindings) {
                changes.bind(map.name(id), class, bindings);
            }
        }
    }
    changes
}
