//! Fitting
//!
//! Fitting gives every action a control on a device that the game was not made for. Buttons for
//! which there is no room go in a pop-up menu, which Keyloom works and you draw.

use crate::boundary::{Text, ask, call, need};
use crate::maps::id;
use crate::{keyloom_action, keyloom_input, keyloom_player, keyloom_status};
use keyloom_fit::{Hardware, Popup, fit_profiles};

/// The pop-up menu of the actions that have no control.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_popup {
    /// What to list. It lasts until the next `keyloom_get_popup` or `keyloom_fit`.
    pub entries: *const keyloom_action,
    /// How many there are.
    pub count: u32,
    /// The position of the one to highlight.
    pub selected: u32,
}

/// A player's pop-up, and its entries as C has them.
#[derive(Debug)]
pub(crate) struct Menu {
    popup: Popup,
    entries: Vec<keyloom_action>,
}

/// Fits the game to a device, and makes that the player's device layer. The player's own bindings
/// stay, and fitting again moves as little as it can. May give warnings.
///
/// `device` is a device file's TOML, or one of "pad", "eight-button", "four-button", "arcade",
/// "remote", "keyboard", "one-hand" and "mouse". `report`, which may be null, gets the layout as a
/// document: a profile with the reason for each choice, and the control that opens the pop-up.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_fit(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    device: Text,
    report: Option<&mut Text>,
) -> keyloom_status {
    call(input, |input| {
        let hardware = match device.get("device")? {
            toml if toml.contains('=') => Hardware::from_toml(toml)?,
            name => Hardware::builtin(name)?,
        };
        let mapper = input.players.get_mut(player)?;
        let fit = fit_profiles(&mut input.profiles[player as usize], &hardware, &mapper.layout())?;
        let menu = Menu { popup: Popup::new(&fit), entries: Vec::new() };
        if let Some(mut old) = input.popups.insert(player, menu) {
            old.popup.close(mapper);
        }
        if let Some(report) = report {
            *report = input.texts.document(fit.to_toml(input.map()));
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
    popup: Option<&mut keyloom_popup>,
) -> keyloom_status {
    ask(input, |input| {
        let shown = need(popup, "popup")?;
        input.players.get(player)?;
        let open = input.popups.get_mut(&player).filter(|menu| menu.popup.is_open());
        let Some(Menu { popup, entries }) = open else { return Ok(false) };
        entries.clear();
        entries.extend(popup.entries().iter().map(|action| id(action.index())));
        let (count, selected) = (entries.len() as u32, popup.selected() as u32);
        *shown = keyloom_popup { entries: entries.as_ptr(), count, selected };
        Ok(true)
    })
}

impl keyloom_input {
    pub(crate) fn update_popups(&mut self) {
        for (&player, menu) in &mut self.popups {
            if let Ok(mapper) = self.players.get_mut(player) {
                menu.popup.update(mapper);
            }
        }
    }
}
