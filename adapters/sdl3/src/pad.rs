//! One gamepad or raw joystick.

use crate::desktop::press;
use crate::ffi;
use keyloom::adapter::{Gyro, PadOutput, RawAxes};
use keyloom::{Control, Device, Dir, Event, PadButton, PadFamily, PadInfo, Plane, Time, Vec2};
use sdl3::event::Event as Sdl;
use sdl3::gamepad::{Axis, Button, Gamepad, GamepadType};
use sdl3::joystick::{Joystick, JoystickId};
use sdl3::sensor::SensorType;

/// SDL stops the motors this long after the game last spoke.
const LEASE: Time = Time::from_millis(400);

/// A gamepad or joystick that SDL has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pad {
    /// What its events come from: the lowest number that was free when it arrived.
    pub device: Device,
    /// SDL's own number for it, with which to open it for what Keyloom does not cover.
    pub id: JoystickId,
    /// Its name.
    pub name: String,
    /// Its family and identity.
    pub info: PadInfo,
}

pub(crate) struct Open {
    pub(crate) pad: Pad,
    joystick: Joystick,
    /// `None` for a raw joystick.
    gamepad: Option<Gamepad>,
    /// Whether the sink has been told of it.
    heard: bool,
    sticks: [Vec2; 2],
    axes: RawAxes,
    gyro: Gyro,
    shown: PadOutput,
}

/// The pad whose control sent this event.
pub(crate) fn source(event: &Sdl) -> Option<JoystickId> {
    match *event {
        Sdl::GamepadButtonDown { which, .. }
        | Sdl::GamepadButtonUp { which, .. }
        | Sdl::GamepadAxisMotion { which, .. }
        | Sdl::GamepadSensorUpdated { which, .. }
        | Sdl::JoyButtonDown { which, .. }
        | Sdl::JoyButtonUp { which, .. }
        | Sdl::JoyAxisMotion { which, .. }
        | Sdl::JoyHatMotion { which, .. } => Some(which),
        _ => None,
    }
}

impl Open {
    pub(crate) fn new(device: Device, joystick: Joystick, gamepad: Option<Gamepad>) -> Open {
        if let Some(gamepad) = &gamepad {
            // It fails on a pad with no gyro.
            let _ = gamepad.sensor_set_enabled(SensorType::Gyroscope, true);
        }
        let (vendor, product, serial) = ffi::identity(&joystick);
        let family = gamepad.as_ref().map_or(PadFamily::Joystick, |pad| family(pad.r#type()));
        let info = PadInfo::new(family, vendor, product, &serial);
        Open {
            pad: Pad { device, id: joystick.id(), name: joystick.name(), info },
            joystick,
            gamepad,
            heard: false,
            sticks: [Vec2::ZERO; 2],
            axes: RawAxes::default(),
            gyro: Gyro::new(),
            shown: PadOutput::default(),
        }
    }

    pub(crate) fn id(&self) -> JoystickId {
        self.pad.id
    }

    /// Tells the sink whether it is `present`, if that is news, and returns the same.
    pub(crate) fn announce(&mut self, present: bool, send: &mut impl FnMut(Event)) -> bool {
        if present != self.heard {
            let Pad { device, info, .. } = self.pad;
            send(if present { Event::plug(device, info) } else { Event::unplug(device) });
        }
        self.heard = present;
        present
    }

    pub(crate) fn settle(&mut self, now: Time) -> Option<Event> {
        Some(self.axes.settle(now).filter(|_| self.heard)?.on(self.pad.device))
    }

    /// A pad with no motors or no light refuses, and that is no fault.
    pub(crate) fn show(&mut self, output: PadOutput) {
        let shown = std::mem::replace(&mut self.shown, output);
        if shown.lasts.max(output.lasts) > Time::ZERO {
            let [strong, weak] = [output.strong, output.weak].map(|level| (level * 65535.0) as u16);
            // To SDL, no time at all means for ever.
            let millis = (output.lasts.min(LEASE).as_millis_f64() as u32).max(1);
            let _ = self.joystick.set_rumble(strong, weak, millis);
        }
        if let Some([red, green, blue]) = output.light.filter(|_| output.light != shown.light) {
            let _ = self.joystick.set_led(red, green, blue);
        }
    }

    pub(crate) fn translate(&mut self, event: &Sdl, time: Time, taken: bool) -> Option<Event> {
        // A gamepad also reports as a joystick.
        let raw = self.gamepad.is_none();
        match *event {
            Sdl::GamepadButtonDown { button, .. } => Some(press(control(button)?, taken)),
            Sdl::JoyButtonDown { button_idx, .. } if raw => {
                Some(press(Control::Joy(button_idx), taken))
            }
            // SDL puts every control at rest before it reports a removal, which must cancel what
            // that would end.
            _ if !self.joystick.connected() => None,
            Sdl::GamepadButtonUp { button, .. } => Some(Event::up(control(button)?)),
            Sdl::GamepadAxisMotion { axis, value, .. } => Some(self.axis(axis, unit(value))),
            Sdl::GamepadSensorUpdated {
                sensor: SensorType::Gyroscope, data, timestamp, ..
            } => {
                let turn = self.gyro.sample(Time::from_micros(timestamp / 1000), data)?;
                Some(Event::moved(Plane::Gyro, turn.x, turn.y))
            }
            _ if !raw => None,
            Sdl::JoyButtonUp { button_idx, .. } => Some(Event::up(Control::Joy(button_idx))),
            Sdl::JoyAxisMotion { axis_idx, value, .. } => {
                self.axes.set(time, axis_idx, unit(value))
            }
            Sdl::JoyHatMotion { hat_idx, state, .. } => {
                let [up, right, down, left] =
                    [0, 1, 2, 3].map(|bit| f32::from(state.to_raw() >> bit & 1));
                Some(Event::set(Plane::Hat(hat_idx), right - left, up - down))
            }
            _ => None,
        }
    }

    fn axis(&mut self, axis: Axis, value: f32) -> Event {
        let [left, right] = &mut self.sticks;
        let (plane, stick) = match axis {
            Axis::TriggerLeft => return Event::level(PadButton::LeftTrigger, value),
            Axis::TriggerRight => return Event::level(PadButton::RightTrigger, value),
            Axis::LeftX | Axis::LeftY => (Plane::LeftStick, left),
            Axis::RightX | Axis::RightY => (Plane::RightStick, right),
        };
        match axis {
            Axis::LeftX | Axis::RightX => stick.x = value,
            _ => stick.y = -value,
        }
        Event::set(plane, stick.x, stick.y)
    }
}

impl Drop for Open {
    /// Closing the pad would stop it only if the game had not opened it too.
    fn drop(&mut self) {
        self.show(PadOutput::default());
    }
}

fn unit(value: i16) -> f32 {
    (f32::from(value) / f32::from(i16::MAX)).max(-1.0)
}

fn family(kind: GamepadType) -> PadFamily {
    use GamepadType::*;
    match kind {
        Xbox360 | XboxOne => PadFamily::Xbox,
        PS3 | PS4 | PS5 => PadFamily::PlayStation,
        NintendoSwitchPro
        | NintendoSwitchJoyconLeft
        | NintendoSwitchJoyconRight
        | NintendoSwitchJoyconPair => PadFamily::Switch,
        Unknown | Standard => PadFamily::Generic,
    }
}

fn control(button: Button) -> Option<Control> {
    let dpad = |dir| Some(Control::Half(Plane::Dpad, dir));
    Some(Control::Pad(match button {
        Button::DPadUp => return dpad(Dir::Up),
        Button::DPadLeft => return dpad(Dir::Left),
        Button::DPadDown => return dpad(Dir::Down),
        Button::DPadRight => return dpad(Dir::Right),
        Button::Misc2 | Button::Misc3 | Button::Misc4 | Button::Misc5 | Button::Misc6 => {
            return None;
        }
        Button::Misc1 => PadButton::Misc,
        Button::RightPaddle1 => PadButton::Paddle1,
        Button::LeftPaddle1 => PadButton::Paddle2,
        Button::RightPaddle2 => PadButton::Paddle3,
        Button::LeftPaddle2 => PadButton::Paddle4,
        Button::Touchpad => PadButton::Touchpad,
        Button::Back => PadButton::Select,
        Button::Guide => PadButton::Guide,
        Button::Start => PadButton::Start,
        Button::LeftStick => PadButton::LeftThumb,
        Button::RightStick => PadButton::RightThumb,
        Button::LeftShoulder => PadButton::LeftShoulder,
        Button::RightShoulder => PadButton::RightShoulder,
        Button::North => PadButton::North,
        Button::East => PadButton::East,
        Button::South => PadButton::South,
        Button::West => PadButton::West,
    }))
}
