//! Playing on another device: the game is fitted to it, and keys stand in for its buttons.

use keyloom::{
    Class, Control, Device, Dir, Event, Input, Key, Mapper, PadButton, PadInfo, Plane, Profiles,
    Result, Time,
};
use keyloom_fit::{Fit, Hardware, Popup, fit_profiles};
use std::fmt;

const STAND_INS: [(Key, Control); 12] = [
    (Key::ArrowUp, Control::Half(Plane::Dpad, Dir::Up)),
    (Key::ArrowLeft, Control::Half(Plane::Dpad, Dir::Left)),
    (Key::ArrowDown, Control::Half(Plane::Dpad, Dir::Down)),
    (Key::ArrowRight, Control::Half(Plane::Dpad, Dir::Right)),
    (Key::Z, Control::Pad(PadButton::South)),
    (Key::X, Control::Pad(PadButton::East)),
    (Key::A, Control::Pad(PadButton::West)),
    (Key::S, Control::Pad(PadButton::North)),
    (Key::Q, Control::Pad(PadButton::LeftShoulder)),
    (Key::W, Control::Pad(PadButton::RightShoulder)),
    (Key::Enter, Control::Pad(PadButton::Start)),
    (Key::Backspace, Control::Pad(PadButton::Select)),
];
/// A number that a real pad is unlikely to have.
const PAD: Device = Device::pad(9);

pub struct Fitted {
    pub fit: Fit,
    pub popup: Popup,
}

impl Fitted {
    /// Puts the fit into `profiles`, for the caller to apply.
    pub fn new(hardware: &Hardware, profiles: &mut Profiles, input: &mut Mapper) -> Result<Fitted> {
        let fit = fit_profiles(profiles, hardware, &input.layout())?;
        let fitted = Fitted { popup: Popup::new(&fit), fit };
        fitted.push(input, input.now(), Event::focus(true));
        Ok(fitted)
    }

    /// After the player has rebound something, the pop-up menu may hold other actions.
    pub fn refit(&mut self, profiles: &mut Profiles, input: &mut Mapper) {
        let applied =
            fit_profiles(profiles, self.fit.hardware(), &input.layout()).and_then(|fit| {
                (self.popup, self.fit) = (Popup::new(&fit), fit);
                profiles.apply(input)
            });
        if let Err(error) = applied {
            eprintln!("warning: {error}");
        }
    }

    /// Passes an event on. If the device is a pad, the keyboard and mouse are only its stand-ins.
    pub fn push(&self, input: &mut Mapper, time: Time, event: Event) {
        if event.device != Device::KEYBOARD || !self.is_pad() {
            return input.push(time, event);
        }
        let stand_in = |key| self.stand_ins().find(|it| Control::Key(it.0) == key).map(|it| it.1);
        let on_pad = match event.input {
            Input::Down(key, _) => stand_in(key).map(Event::down),
            Input::Up(key) => stand_in(key).map(Event::up),
            // With the focus go the keys' releases, so the pad goes too.
            Input::Focus(focused) => {
                input.push(time, event);
                Some(if focused {
                    Event::plug(PAD, PadInfo::default())
                } else {
                    Event::unplug(PAD)
                })
            }
            _ => None,
        };
        on_pad.into_iter().for_each(|event| input.push(time, event.on(PAD)));
    }

    fn is_pad(&self) -> bool {
        self.fit.hardware().classes().all(|class| class == Class::Pad)
    }

    fn stand_ins(&self) -> impl Iterator<Item = (Key, Control)> {
        STAND_INS.into_iter().filter(|it| self.fit.hardware().controls().any(|own| own == it.1))
    }
}

impl fmt::Display for Fitted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Fitted to: {}.", self.fit.hardware().name())?;
        self.stand_ins().try_for_each(|(key, control)| match control {
            Control::Pad(button) => write!(f, " {key} is {button:?}."),
            Control::Half(_, Dir::Up) => write!(f, " The arrows are its d-pad."),
            _ => Ok(()),
        })
    }
}
