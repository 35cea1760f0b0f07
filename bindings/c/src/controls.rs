//! Controls
//!
//! A key is its USB HID usage, which is also its SDL scancode: 4 is the key in the place of A. The
//! buttons of mice and pads are in SDL's order, so `KEYLOOM_MOUSE_LEFT + button - 1` and
//! `KEYLOOM_PAD_SOUTH + button` convert them. One that Keyloom has no name for is ignored.

use crate::boundary::{Fault, Result, Text, call, need};
use crate::{keyloom_input, keyloom_status};
use keyloom::{Control, Dir, Key, MouseButton, PadButton, Plane};
use std::mem::MaybeUninit;

/// A key, button, trigger, stick or wheel.
pub type keyloom_control = u32;

/// The main button.
pub const KEYLOOM_MOUSE_LEFT: u32 = 0x200;
/// The wheel, pressed.
pub const KEYLOOM_MOUSE_MIDDLE: u32 = 0x201;
/// The second button.
pub const KEYLOOM_MOUSE_RIGHT: u32 = 0x202;
/// The nearer side button.
pub const KEYLOOM_MOUSE_BACK: u32 = 0x203;
/// The further side button.
pub const KEYLOOM_MOUSE_FORWARD: u32 = 0x204;
/// The lowest face button: Xbox A, PlayStation cross, Switch B.
pub const KEYLOOM_PAD_SOUTH: u32 = 0x300;
/// The right face button.
pub const KEYLOOM_PAD_EAST: u32 = 0x301;
/// The left face button.
pub const KEYLOOM_PAD_WEST: u32 = 0x302;
/// The top face button.
pub const KEYLOOM_PAD_NORTH: u32 = 0x303;
/// Select, Back, View or Share.
pub const KEYLOOM_PAD_SELECT: u32 = 0x304;
/// The maker's button.
pub const KEYLOOM_PAD_GUIDE: u32 = 0x305;
/// Start, Menu or Options.
pub const KEYLOOM_PAD_START: u32 = 0x306;
/// The left stick, pressed.
pub const KEYLOOM_PAD_LEFT_THUMB: u32 = 0x307;
/// The right stick, pressed.
pub const KEYLOOM_PAD_RIGHT_THUMB: u32 = 0x308;
/// The left bumper.
pub const KEYLOOM_PAD_LEFT_SHOULDER: u32 = 0x309;
/// The right bumper.
pub const KEYLOOM_PAD_RIGHT_SHOULDER: u32 = 0x30a;
/// On the d-pad.
pub const KEYLOOM_PAD_UP: u32 = 0x30b;
/// On the d-pad.
pub const KEYLOOM_PAD_DOWN: u32 = 0x30c;
/// On the d-pad.
pub const KEYLOOM_PAD_LEFT: u32 = 0x30d;
/// On the d-pad.
pub const KEYLOOM_PAD_RIGHT: u32 = 0x30e;
/// Share, Capture or Mute.
pub const KEYLOOM_PAD_MISC: u32 = 0x30f;
/// Add 0 to 3 for the upper right, upper left, lower right and lower left.
pub const KEYLOOM_PAD_PADDLE: u32 = 0x310;
/// The touchpad, pressed.
pub const KEYLOOM_PAD_TOUCHPAD: u32 = 0x314;
/// Takes `KEYLOOM_EVENT_SET`.
pub const KEYLOOM_PAD_LEFT_TRIGGER: u32 = 0x380;
/// Takes `KEYLOOM_EVENT_SET`.
pub const KEYLOOM_PAD_RIGHT_TRIGGER: u32 = 0x381;
/// Add the number of a raw joystick's button, from 0 to 127.
pub const KEYLOOM_JOY_BUTTON: u32 = 0x400;
/// Takes `KEYLOOM_EVENT_SET`.
pub const KEYLOOM_PAD_LEFT_STICK: u32 = 0x500;
/// Takes `KEYLOOM_EVENT_SET`.
pub const KEYLOOM_PAD_RIGHT_STICK: u32 = 0x501;
/// The whole d-pad. Takes `KEYLOOM_EVENT_SET`.
pub const KEYLOOM_PAD_DPAD: u32 = 0x502;
/// Takes `KEYLOOM_EVENT_MOVE`, in counts.
pub const KEYLOOM_MOUSE_MOVE: u32 = 0x503;
/// Takes `KEYLOOM_EVENT_MOVE`, in notches or parts of one.
pub const KEYLOOM_MOUSE_WHEEL: u32 = 0x504;
/// Takes `KEYLOOM_EVENT_MOVE`, in degrees of yaw and pitch.
pub const KEYLOOM_PAD_GYRO: u32 = 0x505;
/// Add the number of a raw joystick's hat, from 0 to 3. Takes `KEYLOOM_EVENT_SET`.
pub const KEYLOOM_JOY_HAT: u32 = 0x600;
/// Add the number of a raw joystick's axis, from 0 to 31. Takes `KEYLOOM_EVENT_RAW_AXIS`.
pub const KEYLOOM_JOY_AXIS: u32 = 0x700;

/// The directions of the planes follow, four to each. They have no constants.
const HALVES: u32 = 0x1000;

const MOUSE: [MouseButton; 5] = {
    use MouseButton::*;
    [Left, Middle, Right, Back, Forward]
};
const PAD: [Control; 21] = {
    use {Control::Half, Control::Pad, PadButton::*};
    [
        Pad(South),
        Pad(East),
        Pad(West),
        Pad(North),
        Pad(Select),
        Pad(Guide),
        Pad(Start),
        Pad(LeftThumb),
        Pad(RightThumb),
        Pad(LeftShoulder),
        Pad(RightShoulder),
        Half(Plane::Dpad, Dir::Up),
        Half(Plane::Dpad, Dir::Down),
        Half(Plane::Dpad, Dir::Left),
        Half(Plane::Dpad, Dir::Right),
        Pad(Misc),
        Pad(Paddle1),
        Pad(Paddle2),
        Pad(Paddle3),
        Pad(Paddle4),
        Pad(Touchpad),
    ]
};
const PLANES: [Plane; 6] =
    [Plane::LeftStick, Plane::RightStick, Plane::Dpad, Plane::Mouse, Plane::Wheel, Plane::Gyro];

/// Finds a control by the name that bindings use, such as "Space", "KeyW" or "Pad.LeftStick".
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_find_control(
    input: Option<&mut keyloom_input>,
    name: Text,
    control: Option<&mut MaybeUninit<keyloom_control>>,
) -> keyloom_status {
    call(input, |_| {
        let name = name.get("name")?;
        let mut codes = 0..HALVES + 4 * (KEYLOOM_JOY_AXIS + 0x100 - KEYLOOM_PAD_LEFT_STICK);
        let code = match name.parse::<Control>() {
            Ok(wanted) => codes.find(|&code| button(code).ok() == Some(Some(wanted))),
            Err(error) => {
                let wanted: Plane = name.parse().map_err(|_| error)?;
                codes.find(|&code| plane(code) == Some(wanted))
            }
        };
        let several = || Fault::refused(format_args!("`{name}` can be more than one control"));
        need(control, "control")?.write(code.ok_or_else(several)?);
        Ok(())
    })
}

/// The key or button of each code below the sticks'. Players mix their devices in no order that a
/// processor could predict, so a table is quicker than a `match`.
pub(crate) static BUTTONS: [Option<Control>; KEYLOOM_PAD_LEFT_STICK as usize] = {
    let (mut table, mut code) = ([None; _], 0);
    while code < KEYLOOM_PAD_LEFT_STICK {
        let low = code as u8 as usize;
        table[code as usize] = match (code & !0xff, Key::from_usage(code as u16)) {
            (..KEYLOOM_MOUSE_LEFT, Some(key)) => Some(Control::Key(key)),
            (KEYLOOM_MOUSE_LEFT, _) if low < MOUSE.len() => Some(Control::Mouse(MOUSE[low])),
            (KEYLOOM_PAD_SOUTH, _) if low < PAD.len() => Some(PAD[low]),
            (KEYLOOM_JOY_BUTTON, _) => Some(Control::Joy(low as u8)),
            _ => None,
        };
        code += 1;
    }
    table[KEYLOOM_PAD_LEFT_TRIGGER as usize] = Some(Control::Pad(PadButton::LeftTrigger));
    table[KEYLOOM_PAD_RIGHT_TRIGGER as usize] = Some(Control::Pad(PadButton::RightTrigger));
    table
};

/// The key, button or half axis with this code, or `None` for one that is ignored.
pub(crate) fn button(code: keyloom_control) -> Result<Option<Control>> {
    match BUTTONS.get(code as usize) {
        Some(&button) => Ok(button),
        None => half(code).map(Some).ok_or_else(|| not_a("key or button", code)),
    }
}

fn half(code: keyloom_control) -> Option<Control> {
    let plane = plane(KEYLOOM_PAD_LEFT_STICK + code.checked_sub(HALVES)? / 4)?;
    Some(Control::Half(plane, Dir::ALL[code as usize % 4]))
}

/// The stick, wheel or the like with this code.
#[inline]
pub(crate) fn plane(code: keyloom_control) -> Option<Plane> {
    match code & !0xff {
        KEYLOOM_PAD_LEFT_STICK => PLANES.get(code as usize & 0xff).copied(),
        KEYLOOM_JOY_HAT => Some(Plane::Hat(code as u8)),
        KEYLOOM_JOY_AXIS => Some(Plane::Axis(code as u8)),
        _ => None,
    }
}

#[cold]
pub(crate) fn not_a(what: &str, code: keyloom_control) -> Fault {
    Fault::bad_value(format_args!("control {code:#x} is not a {what}"))
}
