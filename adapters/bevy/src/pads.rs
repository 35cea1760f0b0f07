//! Gamepads: their events in, and rumble out.

use crate::{Controls, devices::Devices, devices::up_to};
use bevy_app::App;
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_input::gamepad::{
    GamepadAxis, GamepadButton, GamepadConnection, GamepadConnectionEvent, GamepadRumbleIntensity,
    GamepadRumbleRequest, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use keyloom::adapter::Feedback;
use keyloom::{
    Control, Device, Dir, Event, Input, PadButton, PadFamily, PadInfo, Plane, Time, Vec2,
};

/// The longest that one request shakes a pad, so that a game that hangs stops shaking.
const LEASE: Time = Time::from_millis(400);

#[derive(SystemParam)]
pub(crate) struct PadMessages<'w, 's> {
    /// From before Bevy's own dead zones, since the bindings have theirs.
    ordered: MessageReader<'w, 's, RawGamepadEvent>,
    /// The pads that are there at the start are announced only here.
    connections: MessageReader<'w, 's, GamepadConnectionEvent>,
}

/// For apps that have no input plugin.
pub(crate) fn add_messages(app: &mut App) {
    app.add_message::<RawGamepadEvent>()
        .add_message::<GamepadConnectionEvent>()
        .add_message::<GamepadRumbleRequest>();
}

/// Which of Keyloom's devices each of Bevy's gamepad entities is.
#[derive(Resource, Debug, Default)]
pub struct Pads(Vec<Pad>);

#[derive(Debug)]
struct Pad {
    entity: Entity,
    device: Device,
    sticks: [Vec2; 2],
    /// Its last axis message was a stick's x.
    sent_x: bool,
    /// What the motors were last told, and until when.
    shaking: Option<(GamepadRumbleIntensity, Time)>,
}

impl Pads {
    /// The device of a gamepad that is connected.
    pub fn device(&self, gamepad: Entity) -> Option<Device> {
        self.0.iter().find(|pad| pad.entity == gamepad).map(|pad| pad.device)
    }

    /// The gamepad entity of a device that is connected.
    pub fn entity(&self, device: Device) -> Option<Entity> {
        self.0.iter().find(|pad| pad.device == device).map(|pad| pad.entity)
    }

    pub(crate) fn read(&mut self, messages: &mut PadMessages, out: &mut Vec<Event>) {
        let PadMessages { ordered, connections } = messages;
        for event in ordered.read() {
            match event {
                RawGamepadEvent::Connection(message) => {
                    up_to(connections, message).for_each(|message| self.connect(message, out));
                }
                RawGamepadEvent::Button(message) => out.extend(self.button(message)),
                RawGamepadEvent::Axis(message) => self.axis(message, out),
            }
        }
        connections.read().for_each(|message| self.connect(message, out));
    }

    /// A pad that is new gets the lowest number that is free.
    fn pad(&mut self, entity: Entity) -> &mut Pad {
        let at = self.0.iter().position(|pad| pad.entity == entity).unwrap_or_else(|| {
            let free = (1..=u16::MAX).map(Device::pad).find(|&n| self.entity(n).is_none());
            let device = free.unwrap_or(Device::pad(u16::MAX));
            self.0.push(Pad {
                entity,
                device,
                sticks: [Vec2::ZERO; 2],
                sent_x: false,
                shaking: None,
            });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    fn connect(&mut self, message: &GamepadConnectionEvent, out: &mut Vec<Event>) {
        let entity = message.gamepad;
        if let GamepadConnection::Connected { vendor_id, product_id, .. } = message.connection {
            let (vendor, product) = (vendor_id.unwrap_or(0), product_id.unwrap_or(0));
            let info = PadInfo::new(PadFamily::of_vendor(vendor), vendor, product, "");
            out.push(Event::plug(self.pad(entity).device, info));
        } else if let Some(device) = self.device(entity) {
            self.0.retain(|pad| pad.entity != entity);
            // Linux lets go of a pad's buttons as it removes it, which must cancel, not end.
            while let Some(last) = out.iter().rposition(|event| event.device == device)
                && matches!(out[last].input, Input::Up(_) | Input::Level(_, 0.0))
            {
                out.remove(last);
            }
            out.push(Event::unplug(device));
        }
    }

    fn button(&mut self, message: &RawGamepadButtonChangedEvent) -> Option<Event> {
        let control = control(message.button)?;
        let event = match message.button {
            GamepadButton::LeftTrigger2 | GamepadButton::RightTrigger2 => {
                Event::level(control, message.value)
            }
            _ if message.value >= 0.5 => Event::down(control),
            _ => Event::up(control),
        };
        Some(event.on(self.pad(message.gamepad).device))
    }

    fn axis(&mut self, message: &RawGamepadAxisChangedEvent, out: &mut Vec<Event>) {
        let (stick, plane, vertical) = match message.axis {
            GamepadAxis::LeftStickX => (0, Plane::LeftStick, false),
            GamepadAxis::LeftStickY => (0, Plane::LeftStick, true),
            GamepadAxis::RightStickX => (1, Plane::RightStick, false),
            GamepadAxis::RightStickY => (1, Plane::RightStick, true),
            _ => return,
        };
        let pad = self.pad(message.gamepad);
        let position = &mut pad.sticks[stick];
        *(if vertical { &mut position.y } else { &mut position.x }) = message.value;
        let (device, Vec2 { x, y }) = (pad.device, *position);
        // Bevy sends a stick's x and y apart, and the stick was never at the corner between them.
        let half_of_it = |last: &mut Event| {
            last.device == device && matches!(last.input, Input::Set(other, _) if other == plane)
        };
        if vertical && pad.sent_x {
            out.pop_if(half_of_it);
        }
        pad.sent_x = !vertical;
        out.push(Event::set(plane, x, y).on(device));
    }
}

fn control(button: GamepadButton) -> Option<Control> {
    let dpad = |dir| Some(Control::Half(Plane::Dpad, dir));
    Some(Control::Pad(match button {
        GamepadButton::DPadUp => return dpad(Dir::Up),
        GamepadButton::DPadLeft => return dpad(Dir::Left),
        GamepadButton::DPadDown => return dpad(Dir::Down),
        GamepadButton::DPadRight => return dpad(Dir::Right),
        GamepadButton::South => PadButton::South,
        GamepadButton::East => PadButton::East,
        GamepadButton::North => PadButton::North,
        GamepadButton::West => PadButton::West,
        GamepadButton::LeftTrigger => PadButton::LeftShoulder,
        GamepadButton::RightTrigger => PadButton::RightShoulder,
        GamepadButton::LeftTrigger2 => PadButton::LeftTrigger,
        GamepadButton::RightTrigger2 => PadButton::RightTrigger,
        GamepadButton::Select => PadButton::Select,
        GamepadButton::Start => PadButton::Start,
        GamepadButton::Mode => PadButton::Guide,
        GamepadButton::LeftThumb => PadButton::LeftThumb,
        GamepadButton::RightThumb => PadButton::RightThumb,
        GamepadButton::C => PadButton::Misc,
        GamepadButton::Z => PadButton::Paddle1,
        GamepadButton::Other(_) => return None,
    }))
}

pub(crate) fn rumble(
    players: Query<&Controls>,
    devices: Res<Devices>,
    mut pads: ResMut<Pads>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let now = devices.state.now();
    for Pad { entity, device, shaking, .. } in &mut pads.bypass_change_detection().0 {
        let outputs =
            players.iter().filter_map(Controls::live).map(|player| player.pad_output(*device));
        let (mut intensity, mut lasts) = (GamepadRumbleIntensity::weak_motor(0.0), Time::ZERO);
        for output in outputs.filter(|output| output.strong + output.weak > 0.0) {
            intensity.strong_motor = intensity.strong_motor.max(output.strong);
            intensity.weak_motor = intensity.weak_motor.max(output.weak);
            lasts = lasts.max(output.lasts);
        }
        // A request is renewed when half of it has run, unless it already covers the effect.
        let enough = now + lasts.min(LEASE * 0.5);
        if shaking.is_some_and(|(told, until)| told == intensity && until >= enough) {
            continue;
        }
        // Bevy adds requests up, so the last one has to go first.
        let gamepad = *entity;
        if shaking.take().is_some() {
            requests.write(GamepadRumbleRequest::Stop { gamepad });
        }
        if lasts > Time::ZERO {
            let length = lasts.min(LEASE);
            requests.write(GamepadRumbleRequest::Add {
                gamepad,
                intensity,
                duration: length.into(),
            });
            *shaking = Some((intensity, now + length));
        }
    }
}
