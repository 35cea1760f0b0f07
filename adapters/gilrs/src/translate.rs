//! One pad's gilrs events as Keyloom's.

use crate::node::{Node, Part};
use gilrs::{Axis, Button, EventType, Gamepad, MappingSource, ev::Code};
use keyloom::adapter::RawAxes;
use keyloom::{Control, Dir, Event, PadButton, PadFamily, PadInfo, Plane, Time, Vec2};

/// What one pad's events need remembered: gilrs reports one axis or direction at a time.
pub(crate) struct Translator {
    /// Whether its controls have numbers, not names.
    raw: bool,
    sticks: [Vec2; 2],
    /// For a named pad, the first is the d-pad.
    hats: [Vec2; 4],
    /// A d-pad may come as buttons, as the first hat, or as both at once.
    dpad_buttons: [bool; 4],
    axes: RawAxes,
}

impl Translator {
    pub(crate) fn new(pad: &Gamepad) -> Translator {
        // gilrs lays a gamepad's names over every device. Linux drivers use them only for real
        // pads; elsewhere they fit those that the system calls pads, which have no id, and those of
        // the console makers.
        let is_pad = if cfg!(target_os = "linux") {
            pad.button_code(Button::South).is_some()
        } else {
            pad.uuid() == [0; 16] || maker(pad) != PadFamily::Generic
        };
        Translator {
            raw: !is_pad && !is_in_database(pad),
            sticks: [Vec2::ZERO; 2],
            hats: [Vec2::ZERO; 4],
            dpad_buttons: [false; 4],
            axes: RawAxes::default(),
        }
    }

    pub(crate) fn info(&self, pad: &Gamepad, node: &Node) -> PadInfo {
        let (vendor, product) = (pad.vendor_id().unwrap_or(0), pad.product_id().unwrap_or(0));
        let family = if self.raw { PadFamily::Joystick } else { maker(pad) };
        PadInfo::new(family, vendor, product, &node.serial().unwrap_or_default())
    }

    pub(crate) fn settle(&mut self, now: Time) -> Option<Event> {
        self.axes.settle(now)
    }

    pub(crate) fn translate(
        &mut self,
        pad: &Gamepad,
        node: &Node,
        event: EventType,
    ) -> Option<Event> {
        // Every press and release also comes as a change, which has a trigger's level too.
        match event {
            EventType::ButtonChanged(button, level, code) => {
                if let Some((dir, opposite)) = dpad(button) {
                    Some(self.dpad_button(pad, dir, opposite, level, code))
                } else if let Some(button) = pad_button(pad, button).filter(|_| !self.raw) {
                    named_button(pad, button, level)
                } else {
                    match node.part(code)? {
                        Part::Button(number) => Some(press(Control::Joy(number), level)),
                        part => self.numbered_axis(part, level * 2.0 - 1.0),
                    }
                }
            }
            EventType::AxisChanged(axis, value, code) if self.raw || axis == Axis::Unknown => {
                // Undo the flip that gilrs gives to what it takes for a vertical axis.
                let flipped = matches!(axis, Axis::LeftStickY | Axis::RightStickY | Axis::DPadY);
                self.numbered_axis(node.part(code)?, if flipped { -value } else { value })
            }
            EventType::AxisChanged(axis, value, _) => self.named_axis(pad, axis, value),
            _ => None,
        }
    }

    fn named_axis(&mut self, pad: &Gamepad, axis: Axis, value: f32) -> Option<Event> {
        let trigger = |button: PadButton| Some(Event::level(button, (value + 1.0) / 2.0));
        let (stick, vertical, value) = match axis {
            Axis::DPadX => return self.move_hat(0, false, value),
            Axis::DPadY => return self.move_hat(0, true, value),
            Axis::LeftZ if has_z_triggers(pad) => return trigger(PadButton::LeftTrigger),
            Axis::RightZ if has_z_triggers(pad) => return trigger(PadButton::RightTrigger),
            Axis::LeftStickX => (0, false, value),
            Axis::LeftStickY => (0, true, value),
            Axis::RightStickX | Axis::LeftZ => (1, false, value),
            Axis::RightStickY => (1, true, value),
            Axis::RightZ => (1, true, -value),
            Axis::Unknown => return None,
        };
        let Vec2 { x, y } = set(&mut self.sticks[stick], vertical, value);
        Some(Event::set([Plane::LeftStick, Plane::RightStick][stick], x, y))
    }

    /// `value` has the device's own sign: down is positive.
    fn numbered_axis(&mut self, part: Part, value: f32) -> Option<Event> {
        match part {
            Part::Axis(axis) => {
                // gilrs never says where an axis rests, so its first report stands for that. But a
                // digital pad's first report is a press, from the centre to the very end.
                if axis < 2 && value.abs() > 0.99 {
                    self.axes.assume_centred(axis);
                }
                self.axes.set(Time::now(), axis, value)
            }
            Part::Hat { hat, vertical } => {
                self.move_hat(hat, vertical, if vertical { -value } else { value })
            }
            Part::Button(_) => None,
        }
    }

    fn dpad_button(
        &mut self,
        pad: &Gamepad,
        dir: Dir,
        opposite: Button,
        level: f32,
        code: Code,
    ) -> Event {
        // Where a mapping puts two directions on one axis, gilrs keeps one of them, and reports the
        // whole axis as that button: half down at rest.
        let is_axis = pad.deadzone(code).is_some();
        if is_axis && pad.button_code(opposite).is_none() {
            let vertical = matches!(dir, Dir::Up | Dir::Down);
            let value = (level * 2.0 - 1.0).round();
            set(&mut self.hats[0], vertical, if vertical { -value } else { value });
        } else {
            self.dpad_buttons[dir as usize] = level >= 0.5;
        }
        self.hat_event(0)
    }

    fn move_hat(&mut self, hat: u8, vertical: bool, value: f32) -> Option<Event> {
        set(self.hats.get_mut(usize::from(hat))?, vertical, value.round());
        Some(self.hat_event(hat))
    }

    fn hat_event(&self, hat: u8) -> Event {
        let Vec2 { mut x, mut y } = self.hats[usize::from(hat)];
        for dir in Dir::ALL.into_iter().filter(|&dir| hat == 0 && self.dpad_buttons[dir as usize]) {
            (x, y) = (x + dir.unit().x, y + dir.unit().y);
        }
        let plane = if hat == 0 && !self.raw { Plane::Dpad } else { Plane::Hat(hat) };
        Event::set(plane, x.clamp(-1.0, 1.0), y.clamp(-1.0, 1.0))
    }
}

fn set(position: &mut Vec2, vertical: bool, value: f32) -> Vec2 {
    *(if vertical { &mut position.y } else { &mut position.x }) = value;
    *position
}

fn press(control: Control, level: f32) -> Event {
    if level >= 0.5 { Event::down(control) } else { Event::up(control) }
}

fn named_button(pad: &Gamepad, button: PadButton, level: f32) -> Option<Event> {
    match button {
        // Some drivers report a trigger as a button as well as an axis.
        PadButton::LeftTrigger | PadButton::RightTrigger if has_z_triggers(pad) => None,
        PadButton::LeftTrigger | PadButton::RightTrigger => Some(Event::level(button, level)),
        _ => Some(press(button.into(), level)),
    }
}

fn maker(pad: &Gamepad) -> PadFamily {
    PadFamily::of_vendor(pad.vendor_id().unwrap_or(0))
}

fn is_in_database(pad: &Gamepad) -> bool {
    pad.mapping_source() == MappingSource::SdlMappings
}

/// The Z axes of a pad that is not in the database are its triggers, or else its right stick.
fn has_z_triggers(pad: &Gamepad) -> bool {
    pad.axis_code(Axis::LeftZ).is_some() && pad.axis_code(Axis::RightStickX).is_some()
}

fn dpad(button: Button) -> Option<(Dir, Button)> {
    Some(match button {
        Button::DPadUp => (Dir::Up, Button::DPadDown),
        Button::DPadLeft => (Dir::Left, Button::DPadRight),
        Button::DPadDown => (Dir::Down, Button::DPadUp),
        Button::DPadRight => (Dir::Right, Button::DPadLeft),
        _ => return None,
    })
}

fn pad_button(pad: &Gamepad, button: Button) -> Option<PadButton> {
    // Linux's Xbox drivers name X and Y by letter, and the kernel's codes for those are crossed.
    let crossed =
        cfg!(target_os = "linux") && maker(pad) == PadFamily::Xbox && !is_in_database(pad);
    Some(match button {
        Button::North if crossed => PadButton::West,
        Button::West if crossed => PadButton::North,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::North => PadButton::North,
        Button::West => PadButton::West,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Guide,
        Button::LeftThumb => PadButton::LeftThumb,
        Button::RightThumb => PadButton::RightThumb,
        _ => return None,
    })
}
