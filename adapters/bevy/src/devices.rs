//! The keyboard, the mouse and the pads, as they are now.

use crate::pads::{PadMessages, Pads};
use crate::window::{Window, WindowMessages};
use bevy_ecs::prelude::*;
use keyloom::{Control, Device, Event, Key, Map, Mapper, PadButton, Time};

/// What the game's UI has taken, and which of Keyloom's devices each of Bevy's gamepads is.
#[derive(Resource, Debug, Default)]
pub struct Devices {
    /// While this is set, clicks and the wheel fire nothing. Releases and motion still get through.
    pub ui_has_mouse: bool,
    /// While this is set, key presses fire nothing. Releases still get through.
    pub ui_has_keyboard: bool,
    /// Of the last frame.
    pub(crate) now: Time,
    pub(crate) pads: Pads,
    window: Window,
    /// As the players last had it, for the prompts and rumble of those who come after them.
    pub(crate) in_use: Option<Device>,
}

impl Devices {
    /// The device of a gamepad that is connected.
    pub fn device(&self, gamepad: Entity) -> Option<Device> {
        self.pads.device(gamepad)
    }

    /// The gamepad entity of a device that is connected.
    pub fn entity(&self, device: Device) -> Option<Entity> {
        self.pads.entity(device)
    }

    /// Translates a frame's messages.
    pub(crate) fn read(
        &mut self,
        (window, pads): &mut (WindowMessages, PadMessages),
        out: &mut Vec<Event>,
    ) {
        (self.window.ui_has_mouse, self.window.ui_has_keyboard) =
            (self.ui_has_mouse, self.ui_has_keyboard);
        self.window.read(window, out);
        self.pads.read(pads, out);
    }

    /// The events that tell a newcomer which pads there are, and whether the window has the focus.
    pub(crate) fn present(&self) -> impl Iterator<Item = Event> {
        self.pads.plugs().chain([Event::focus(!self.window.blurred)])
    }

    /// A mapper with no actions, which knows the devices as if it had heard them all along.
    pub(crate) fn mapper(&self) -> Mapper {
        // Only input can tell a mapper which device is in use, and with no actions it fires nothing.
        let tap = self.in_use.and_then(|device| match self.entity(device) {
            Some(_) => Some((Control::from(PadButton::Start), device)),
            None => (device == Device::KEYBOARD).then_some((Key::Escape.into(), device)),
        });
        let tap = tap.into_iter().flat_map(|(c, on)| [Event::down(c).on(on), Event::up(c).on(on)]);
        let standing = self.window.standing().chain(self.pads.standing());
        let mut mapper = Mapper::new(Map::new());
        tap.chain(self.present()).chain(standing).for_each(|event| mapper.push(self.now, event));
        // The second update leaves none of it in `Mapper::device_events`.
        mapper.update(self.now);
        mapper.update(self.now);
        mapper
    }
}
