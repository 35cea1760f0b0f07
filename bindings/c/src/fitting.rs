//! Fitting
//!
//! Fitting gives every action a control on a device that the game was not made for. Buttons for
//! which there is no room go in a pop-up menu, which Keyloom works and you draw.

use crate::boundary::{Text, ask, call, need};
use crate::maps::id;
use crate::stores::Document;
use crate::{keyloom_action, keyloom_input, keyloom_player, keyloom_status};
use keyloom_fit::{Hardware, Popup, fit_profiles};
use std::mem::MaybeUninit;

/// The pop-up menu of the actions that have no control.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_popup {
    /// What to list. It lasts until the next `keyloom_get_popup`, or until the layer is replaced.
    pub entries: *const keyloom_action,
    /// How many there are.
    pub count: u32,
    /// The position of the one to highlight.
    pub selected: u32,
}

/// A player's pop-up, and its entries as C has them.
#[derive(Clone, Debug)]
pub(crate) struct Menu {
    popup: Popup,
    entries: Vec<keyloom_action>,
}

/// Fits the game to a device, and makes that the player's device layer. The player's own bindings
/// stay, and fitting again moves as little as it can. May give warnings. Call it at every start,
/// after loading the profiles: a layer that is loaded or set brings no pop-up.
///
/// `device` is a device file's TOML, or one of "pad", "eight-button", "four-button", "arcade",
/// "remote", "keyboard", "one-hand" and "mouse". `report`, which may be null, gets the layout as a
/// document: a profile with the reason for each choice, and the control that opens the pop-up.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_fit(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    device: Text,
    report: Option<&mut MaybeUninit<Text>>,
) -> keyloom_status {
    call(input, |input| {
        let hardware = match device.get("device")? {
            toml if toml.contains('=') => Hardware::from_toml(toml)?,
            name => Hardware::builtin(name)?,
        };
        let layout = input.players.get(player)?.layout();
        let fit = fit_profiles(input.profiles_of(player)?, &hardware, &layout)?;
        input.drop_popup(player);
        input.popups.insert(player, Menu { popup: Popup::new(&fit), entries: Vec::new() });
        if let Some(report) = report {
            report.write(input.texts.document(Document::Report(player), fit.to_toml(input.map())));
        }
        input.apply(player)
    })
}

/// Gives a player's pop-up menu if it is open, or says `KEYLOOM_NONE`. While it is open the player's
/// actions are hidden, and what they choose arrives as a press.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_popup(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    popup: Option<&mut MaybeUninit<keyloom_popup>>,
) -> keyloom_status {
    ask(input, |input| {
        let shown = need(popup, "popup")?;
        input.players.get(player)?;
        let open = input.popups.get_mut(&player).filter(|menu| menu.popup.is_open());
        let Some(Menu { popup, entries }) = open else { return Ok(false) };
        entries.clear();
        entries.extend(popup.entries().iter().map(|action| id(action.index())));
        let (count, selected) = (entries.len() as u32, popup.selected() as u32);
        shown.write(keyloom_popup { entries: entries.as_ptr(), count, selected });
        Ok(true)
    })
}

impl keyloom_input {
    /// For when the layout that it belongs to is gone.
    pub(crate) fn drop_popup(&mut self, player: u32) {
        if let (Some(mut old), Ok(mapper)) =
            (self.popups.remove(&player), self.players.get_mut(player))
        {
            old.popup.close(mapper);
        }
    }

    /// New seats take the first player's device layer, and so need its pop-up.
    pub(crate) fn share_popup(&mut self) {
        if let Some(menu) = self.popups.get(&0).cloned() {
            self.popups
                .extend((1..self.profiles.len() as u32).map(|player| (player, menu.clone())));
        }
    }

    pub(crate) fn update_popups(&mut self) {
        for (&player, menu) in &mut self.popups {
            if let Ok(mapper) = self.players.get_mut(player) {
                menu.popup.update(mapper);
            }
        }
    }
}
