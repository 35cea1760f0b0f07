//! Events in
//!
//! Send every release, whoever took the press. The system's key repeat is ignored. +Y is up, so
//! flip the mouse and sticks if your source has it down.

use crate::boundary::{Fault, Result, ask, call, choose, need, time};
use crate::controls::{BUTTONS, KEYLOOM_PAD_SOUTH, button, not_a, plane};
use crate::{keyloom_control, keyloom_input, keyloom_status};
use keyloom::{Class, Control, Device, Event, Input, PadFamily, PadInfo, Plane, Time};
use std::hint::select_unpredictable;

/// `control` went down. For a key, give `letter` if you know it.
pub const KEYLOOM_EVENT_DOWN: u32 = 1;
/// `control` went up.
pub const KEYLOOM_EVENT_UP: u32 = 2;
/// `control` went down, but must fire nothing, since your own UI took it.
pub const KEYLOOM_EVENT_WITHHELD: u32 = 3;
/// A stick or hat is at `x`, `y`, from -1 to 1; or a trigger at `x`, from 0 to 1.
pub const KEYLOOM_EVENT_SET: u32 = 4;
/// The mouse, wheel or gyro moved by `x`, `y`.
pub const KEYLOOM_EVENT_MOVE: u32 = 5;
/// A raw joystick's axis reads `x`. Send each at the start, so that pedals are known by their rest.
pub const KEYLOOM_EVENT_RAW_AXIS: u32 = 6;
/// The pointer is at `x`, `y`, in pixels from the window's top left.
pub const KEYLOOM_EVENT_POINTER: u32 = 7;
/// The key `control` types `letter` in the player's layout. This is for prompts.
pub const KEYLOOM_EVENT_LAYOUT: u32 = 8;
/// The window gained focus.
pub const KEYLOOM_EVENT_FOCUS: u32 = 9;
/// The window lost focus, which cancels what is held.
pub const KEYLOOM_EVENT_BLUR: u32 = 10;
/// `pad` arrived. Give its `family`, `model` and `serial` if you know them.
pub const KEYLOOM_EVENT_PLUG: u32 = 11;
/// `pad` is gone, which cancels what it held.
pub const KEYLOOM_EVENT_UNPLUG: u32 = 12;
/// `pad`'s gyro is turning at `x`, `y` degrees a second. Send every reading in place of
/// `KEYLOOM_EVENT_MOVE`, and its drift is measured and taken out whenever the pad is put down.
pub const KEYLOOM_EVENT_RAW_GYRO: u32 = 13;

/// The family of the vendor in `model`.
pub const KEYLOOM_FAMILY_BY_VENDOR: u32 = 0;
/// A pad of no known family.
pub const KEYLOOM_FAMILY_GENERIC: u32 = 1;
/// A, B, X and Y, with A at the bottom.
pub const KEYLOOM_FAMILY_XBOX: u32 = 2;
/// Cross, circle, square and triangle.
pub const KEYLOOM_FAMILY_PLAYSTATION: u32 = 3;
/// A on the right, where it confirms.
pub const KEYLOOM_FAMILY_SWITCH: u32 = 4;
/// A raw joystick, whose controls have only numbers.
pub const KEYLOOM_FAMILY_JOYSTICK: u32 = 5;

/// By `KEYLOOM_FAMILY_` constant.
pub(crate) const FAMILIES: [Option<PadFamily>; 6] = {
    use PadFamily::*;
    [None, Some(Generic), Some(Xbox), Some(PlayStation), Some(Switch), Some(Joystick)]
};

/// Something that a device did. Start from zeros, and set the fields that its `type` names.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct keyloom_event {
    /// When it happened.
    pub time: f64,
    /// A `KEYLOOM_EVENT_` constant.
    pub r#type: u32,
    /// The key, button or stick.
    pub control: keyloom_control,
    /// Your number for the pad, from 1 to 65535. 0 means 1. Keys and the mouse have none.
    pub pad: u32,
    /// The Unicode character that the key types with no modifier, or 0.
    pub letter: u32,
    /// Rightwards.
    pub x: f32,
    /// Upwards, except for the pointer.
    pub y: f32,
    /// A `KEYLOOM_FAMILY_` constant.
    pub family: u32,
    /// The USB vendor in the high half, and the product in the low.
    pub model: u32,
    /// Tells pads of one model apart when they reconnect: a hash of a serial number or port.
    pub serial: u32,
}

/// Queues an event for the next `keyloom_update` or `keyloom_next_event`.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_push(
    input: Option<&mut keyloom_input>,
    event: Option<&keyloom_event>,
) -> keyloom_status {
    call(input, |input| {
        let event = need(event, "event")?;
        let time = time(event.time)?;
        if let Some(event) = event.translate(time, input)? {
            input.players.push(time, event);
        }
        Ok(())
    })
}

/// Makes an event take effect at once, for a host that must know on the spot whether to pass it on.
/// Says `KEYLOOM_OK` if a binding claimed it or a Controls screen was listening, and otherwise
/// `KEYLOOM_NONE`.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_send(
    input: Option<&mut keyloom_input>,
    event: Option<&keyloom_event>,
) -> keyloom_status {
    ask(input, |input| {
        let event = need(event, "event")?;
        let time = time(event.time)?;
        Ok(event.translate(time, input)?.is_some_and(|event| input.send(time, event)))
    })
}

impl keyloom_event {
    /// The same event in the core's terms, unless its control is one that is ignored.
    #[inline(always)]
    fn translate(&self, time: Time, input: &mut keyloom_input) -> Result<Option<Event>> {
        let pad = pad(self.pad)?;
        // The two commonest, with no branch between them, since they come in no order.
        if let KEYLOOM_EVENT_DOWN | KEYLOOM_EVENT_UP = self.r#type
            && let Some(&Some(control)) = BUTTONS.get(self.control as usize)
        {
            let (down, up) = (Input::Down(control, self.letter()), Input::Up(control));
            let input = select_unpredictable(self.r#type == KEYLOOM_EVENT_UP, up, down);
            let device =
                select_unpredictable(self.control < KEYLOOM_PAD_SOUTH, Device::KEYBOARD, pad);
            return Ok(Some(Event { device, input }));
        }
        let (x, y) = (self.x, self.y);
        let event = match (self.r#type, plane(self.control)) {
            (KEYLOOM_EVENT_SET, Some(plane)) if !plane.is_relative() => {
                Some(Event::set(plane, x, y))
            }
            (KEYLOOM_EVENT_MOVE, Some(plane)) if plane.is_relative() => {
                Some(Event::moved(plane, x, y))
            }
            _ => self.translate_rare(time, pad, input)?,
        };
        Ok(event
            .map(|event| if event.device.class() == Class::Pad { event.on(pad) } else { event }))
    }

    #[cold]
    fn translate_rare(
        &self,
        time: Time,
        pad: Device,
        input: &mut keyloom_input,
    ) -> Result<Option<Event>> {
        Ok(match self.r#type {
            KEYLOOM_EVENT_DOWN => button(self.control)?.map(Event::down),
            KEYLOOM_EVENT_UP => button(self.control)?.map(Event::up),
            KEYLOOM_EVENT_SET if plane(self.control).is_some() => {
                return Err(not_a("stick", self.control));
            }
            KEYLOOM_EVENT_SET => button(self.control)?.map(|control| Event::level(control, self.x)),
            KEYLOOM_EVENT_MOVE => return Err(not_a("mouse, wheel or gyro", self.control)),
            KEYLOOM_EVENT_WITHHELD => button(self.control)?.map(Event::withheld),
            KEYLOOM_EVENT_RAW_AXIS => match plane(self.control) {
                Some(Plane::Axis(axis)) => {
                    input.raw_axes.entry(pad).or_default().set(time, axis, self.x)
                }
                _ => return Err(not_a("joystick's axis", self.control)),
            },
            KEYLOOM_EVENT_POINTER => Some(Event::pointer(self.x, self.y)),
            KEYLOOM_EVENT_LAYOUT => match button(self.control)? {
                Some(Control::Key(key)) => self.letter().map(|letter| Event::layout(key, letter)),
                Some(_) => return Err(not_a("key", self.control)),
                None => None,
            },
            KEYLOOM_EVENT_FOCUS => Some(Event::focus(true)),
            KEYLOOM_EVENT_BLUR => Some(Event::focus(false)),
            KEYLOOM_EVENT_PLUG => {
                let keyloom_event { model, serial, .. } = *self;
                let family = choose("family", self.family, &FAMILIES)?;
                let family = family.unwrap_or(PadFamily::of_vendor((model >> 16) as u16));
                Some(Event::plug(pad, PadInfo { family, model, serial }))
            }
            KEYLOOM_EVENT_UNPLUG => {
                input.raw_axes.remove(&pad);
                input.gyros.remove(&pad);
                Some(Event::unplug(pad))
            }
            KEYLOOM_EVENT_RAW_GYRO => {
                let rates = [self.y, -self.x, 0.0].map(f32::to_radians);
                let turn = input.gyros.entry(pad).or_default().sample(time, rates);
                turn.map(|turn| Event::moved(Plane::Gyro, turn.x, turn.y))
            }
            other => return Err(Fault::bad_value(format_args!("{other} is not a type of event"))),
        })
    }

    /// SDL's key codes for keys that type nothing are control characters, or beyond Unicode.
    #[inline]
    fn letter(&self) -> Option<char> {
        char::from_u32(self.letter).filter(|&letter| letter > ' ' && !letter.is_control())
    }
}

/// The pad with this number.
#[inline]
pub(crate) fn pad(number: u32) -> Result<Device> {
    number.try_into().map(Device::pad).map_err(|_| too_high(number))
}

#[cold]
fn too_high(pad: u32) -> Fault {
    Fault::bad_value(format_args!("pad {pad} is above the limit of 65535"))
}
