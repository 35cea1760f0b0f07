//! What devices send in, and what actions send out.

use crate::{ActionId, Button, Class, Control, Error, Key, Plane, Result, Time, Vec2};
use alloc::format;
use core::{fmt, str::FromStr};

/// The keyboard with its mouse, or one pad. As text it is `keyboard` or `pad1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Device(u16);

impl Device {
    /// The keyboard and the mouse.
    pub const KEYBOARD: Device = Device(0);

    /// Pad or joystick `number`, from 1. The adapter chooses the numbers; 0 counts as 1.
    #[inline]
    pub const fn pad(number: u16) -> Device {
        Device(if number == 0 { 1 } else { number })
    }

    /// A pad's number, or 0 for the keyboard.
    #[inline]
    pub const fn number(self) -> u16 {
        self.0
    }

    /// Whether it is the keyboard or a pad.
    #[inline]
    pub const fn class(self) -> Class {
        if self.0 == 0 { Class::Keyboard } else { Class::Pad }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0 == 0 { f.write_str("keyboard") } else { write!(f, "pad{}", self.0) }
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(text: &str) -> Result<Device> {
        let name = text.to_ascii_lowercase();
        match name.strip_prefix("pad").and_then(|number| number.parse().ok()) {
            Some(number @ 1..) => Ok(Device(number)),
            _ if name == "keyboard" => Ok(Device::KEYBOARD),
            _ => Err(Error::about(text, format!("`{text}` is not a device, such as `pad2`"))),
        }
    }
}

/// Whose conventions a pad follows, for its buttons' names and for confirm and cancel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadFamily {
    /// A pad of no known family.
    #[default]
    Generic,
    /// A, B, X and Y from the bottom anticlockwise, with X on the left.
    Xbox,
    /// Cross, circle, square and triangle.
    PlayStation,
    /// A on the right, where it confirms.
    Switch,
    /// A raw joystick, wheel or the like, whose controls have only numbers.
    Joystick,
}

impl PadFamily {
    /// The family of the pads that this USB vendor makes.
    pub const fn of_vendor(vendor: u16) -> PadFamily {
        match vendor {
            0x045e => PadFamily::Xbox,
            0x054c => PadFamily::PlayStation,
            0x057e => PadFamily::Switch,
            _ => PadFamily::Generic,
        }
    }
}

/// What an adapter knows about a pad. Zero means not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PadInfo {
    /// Whose conventions it follows.
    pub family: PadFamily,
    /// The same for all pads of one model: the USB vendor in the high half, the product in the low.
    pub model: u32,
    /// Tells pads of one model apart across reconnections: a hash of a serial number or port.
    pub serial: u32,
}

impl PadInfo {
    /// From a pad's USB ids, and any text that tells it from others of its model; empty if none does.
    pub fn new(family: PadFamily, vendor: u16, product: u16, serial: &str) -> PadInfo {
        // FNV-1a, which is the same in every run and on every platform.
        let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let serial = if serial.is_empty() { 0 } else { serial.bytes().fold(0x811c_9dc5, mix) };
        PadInfo { family, model: u32::from(vendor) << 16 | u32::from(product), serial }
    }
}

/// Something that a device did.
///
/// ```
/// use keyloom::{Device, Event, Key, PadButton, Plane};
///
/// let azerty = Event::down(Key::W).types('z');
/// let second_pad = Event::down(PadButton::South).on(Device::pad(2));
/// let stick = Event::set(Plane::LeftStick, 0.3, -1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// The device. The constructors choose the keyboard or pad 1, as the control suggests.
    pub device: Device,
    /// What it did.
    pub input: Input,
}

/// What a device did. Numbers are clamped, and NaN or infinity is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A control went down; for a key, with what it types in the player's layout without
    /// modifiers, if known. A repeat with no `Up` between is ignored.
    Down(Control, Option<char>),
    /// A control went down, but must fire nothing: the host's own UI took it, say.
    Withheld(Control),
    /// A control went up. Always send this, whoever took the press.
    Up(Control),
    /// A trigger or other half axis is this far down, from 0 to 1.
    Level(Control, f32),
    /// A stick, d-pad, hat or raw axis is at this position, from −1 to 1 each way.
    Set(Plane, Vec2),
    /// The mouse, wheel or gyro moved this far.
    Move(Plane, Vec2),
    /// The pointer is here in the window, in the host's pixels from the top left.
    Pointer(Vec2),
    /// This key types this character in the player's layout. It only affects prompts.
    Layout(Key, char),
    /// The key that has just gone down typed this, with Shift, Caps Lock and AltGr applied. It fires
    /// nothing and is never recorded: it is there for [`Mapper::device_events`](crate::Mapper::device_events).
    Text(char),
    /// The window gained or lost focus.
    Focus(bool),
    /// A pad arrived. One that sends other events first counts as plugged in, with nothing known.
    Plug(PadInfo),
    /// The device is gone.
    Unplug,
}

impl Input {
    /// The key or button that it is about, and whether that is down. A half axis is neither.
    pub(crate) fn button(self) -> Option<(Control, bool)> {
        let (control, down) = match self {
            Input::Down(control, _) | Input::Withheld(control) => (control, true),
            Input::Up(control) => (control, false),
            Input::Level(control, level) => (control, (0.5..f32::INFINITY).contains(&level)),
            _ => return None,
        };
        (control.index().is_some() && !control.is_half_axis()).then_some((control, down))
    }
}

impl Event {
    #[inline]
    const fn of(class: Class, input: Input) -> Event {
        Event { device: Device(matches!(class, Class::Pad) as u16), input }
    }

    /// [`Input::Down`].
    #[inline]
    pub fn down(control: impl Into<Control>) -> Event {
        let control = control.into();
        Event::of(control.class(), Input::Down(control, None))
    }

    /// [`Input::Withheld`].
    #[inline]
    pub fn withheld(control: impl Into<Control>) -> Event {
        let control = control.into();
        Event::of(control.class(), Input::Withheld(control))
    }

    /// [`Input::Up`].
    #[inline]
    pub fn up(control: impl Into<Control>) -> Event {
        let control = control.into();
        Event::of(control.class(), Input::Up(control))
    }

    /// [`Input::Level`].
    #[inline]
    pub fn level(control: impl Into<Control>, level: f32) -> Event {
        let control = control.into();
        Event::of(control.class(), Input::Level(control, level))
    }

    /// [`Input::Set`].
    #[inline]
    pub const fn set(plane: Plane, x: f32, y: f32) -> Event {
        Event::of(plane.class(), Input::Set(plane, Vec2::new(x, y)))
    }

    /// [`Input::Move`].
    #[inline]
    pub const fn moved(plane: Plane, x: f32, y: f32) -> Event {
        Event::of(plane.class(), Input::Move(plane, Vec2::new(x, y)))
    }

    /// [`Input::Pointer`].
    pub const fn pointer(x: f32, y: f32) -> Event {
        Event::of(Class::Keyboard, Input::Pointer(Vec2::new(x, y)))
    }

    /// [`Input::Layout`].
    pub const fn layout(key: Key, letter: char) -> Event {
        Event::of(Class::Keyboard, Input::Layout(key, letter))
    }

    /// [`Input::Text`].
    pub const fn text(character: char) -> Event {
        Event::of(Class::Keyboard, Input::Text(character))
    }

    /// [`Input::Focus`].
    pub const fn focus(focused: bool) -> Event {
        Event::of(Class::Keyboard, Input::Focus(focused))
    }

    /// [`Input::Plug`].
    pub const fn plug(device: Device, info: PadInfo) -> Event {
        Event { device, input: Input::Plug(info) }
    }

    /// [`Input::Unplug`].
    pub const fn unplug(device: Device) -> Event {
        Event { device, input: Input::Unplug }
    }

    /// The same event from another device.
    #[inline]
    #[must_use]
    pub const fn on(self, device: Device) -> Event {
        Event { device, ..self }
    }

    /// The same key press, with what the key types in the player's layout.
    #[inline]
    #[must_use]
    pub const fn types(mut self, letter: char) -> Event {
        if let Input::Down(_, typed) = &mut self.input {
            *typed = Some(letter);
        }
        self
    }
}

/// Something that happened to an action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActionEvent {
    /// When: the time of the device's event, or the exact time at which a timer was due.
    pub time: Time,
    /// Which action. It compares with typed handles.
    pub action: ActionId,
    /// What happened.
    pub change: Change,
}

/// What happened to an action. Every `Start` is followed by exactly one `End` or `Cancel`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// A button went down.
    Start,
    /// The player let go of it.
    End,
    /// It was taken from the player: by a context, a lost focus, an unplugged pad or a rebind.
    Cancel,
    /// It is still down, and repeats.
    Repeat,
    /// An axis or vector has this new value, or a motion this new speed in units a second.
    Value(Vec2),
    /// The mouse, wheel or gyro moved a motion this far.
    Motion(Vec2),
}

impl ActionEvent {
    /// Whether this is that button's start.
    #[inline]
    pub fn starts(&self, button: Button) -> bool {
        self.action == button && matches!(self.change, Change::Start)
    }

    /// Whether this is that button's end: the player let go of it. A cancel is not that.
    #[inline]
    pub fn ends(&self, button: Button) -> bool {
        self.action == button && matches!(self.change, Change::End)
    }

    /// Whether this is that button's end or cancel.
    #[inline]
    pub fn stops(&self, button: Button) -> bool {
        self.action == button && matches!(self.change, Change::End | Change::Cancel)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Change::Start => f.write_str("start"),
            Change::End => f.write_str("end"),
            Change::Cancel => f.write_str("cancel"),
            Change::Repeat => f.write_str("repeat"),
            Change::Value(Vec2 { x, y }) => write!(f, "value x={x:.3} y={y:.3}"),
            Change::Motion(Vec2 { x, y }) => write!(f, "motion x={x:.3} y={y:.3}"),
        }
    }
}
