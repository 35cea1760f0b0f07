//! Gamepads: their events in, and rumble out.

use bevy_app::App;
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_input::gamepad::{
    GamepadAxis, GamepadButton, GamepadConnection, GamepadConnectionEvent, GamepadRumbleIntensity,
    GamepadRumbleRequest, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use keyloom::adapter::Feedback;
use keyloom::{
    Control, Device, Dir, Event, Input, Mapper, PadButton, PadFamily, PadInfo, Plane, Time, Vec2,
};

/// The longest that one request shakes a pad, so that a game that hangs stops shaking.
const LEASE: Time = Time::from_millis(400);

const STILL: (GamepadRumbleIntensity, Time) = (GamepadRumbleIntensity::weak_motor(0.0), Time::ZERO);
const STICKS: [Plane; 2] = [Plane::LeftStick, Plane::RightStick];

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

#[derive(Debug, Default)]
pub(crate) struct Pads(Vec<Pad>);

#[derive(Debug)]
struct Pad {
    entity: Entity,
    device: Device,
    info: PadInfo,
    /// The event that put each button where it is, for those that are down.
    held: Vec<(GamepadButton, Event)>,
    sticks: [Vec2; 2],
    /// Its last axis message was a stick's x.
    sent_x: bool,
    /// What the players want of the motors in this frame, and for how long.
    wanted: Option<(GamepadRumbleIntensity, Time)>,
    /// What the motors were last told, and until when.
    shaking: Option<(GamepadRumbleIntensity, Time)>,
}

impl Pads {
    pub fn device(&self, gamepad: Entity) -> Option<Device> {
        self.0.iter().find(|pad| pad.entity == gamepad).map(|pad| pad.device)
    }

    pub fn entity(&self, device: Device) -> Option<Entity> {
        self.0.iter().find(|pad| pad.device == device).map(|pad| pad.entity)
    }

    pub fn plugs(&self) -> impl Iterator<Item = Event> {
        self.0.iter().map(|pad| Event::plug(pad.device, pad.info))
    }

    /// The events that would put the sticks and buttons where they are.
    pub fn standing(&self) -> impl Iterator<Item = Event> {
        self.0.iter().flat_map(|pad| {
            let sticks = STICKS.into_iter().zip(pad.sticks);
            let sticks = sticks.map(|(plane, at)| Event::set(plane, at.x, at.y).on(pad.device));
            sticks.chain(pad.held.iter().map(|&(_, event)| event))
        })
    }

    pub fn read(&mut self, messages: &mut PadMessages, out: &mut Vec<Event>) {
        for event in messages.ordered.read() {
            match event {
                RawGamepadEvent::Connection(listed) => {
                    let before =
                        messages.connections.read().take_while(|&message| message != listed);
                    before.chain([listed]).for_each(|message| self.connect(message, out));
                }
                RawGamepadEvent::Button(message) => self.button(message, out),
                RawGamepadEvent::Axis(message) => self.axis(message, out),
            }
        }
        if !messages.connections.is_empty() {
            messages.connections.read().for_each(|message| self.connect(message, out));
        }
    }

    #[inline]
    fn pad(&mut self, entity: Entity) -> &mut Pad {
        let at = self.0.iter().position(|pad| pad.entity == entity);
        let at = at.unwrap_or_else(|| self.add(entity));
        &mut self.0[at]
    }

    /// A pad that is new gets the lowest number that is free.
    #[cold]
    fn add(&mut self, entity: Entity) -> usize {
        let free = (1..=u16::MAX).map(Device::pad).find(|&n| self.entity(n).is_none());
        self.0.push(Pad {
            entity,
            device: free.unwrap_or(Device::pad(u16::MAX)),
            info: PadInfo::default(),
            held: Vec::with_capacity(GamepadButton::all().len()),
            sticks: [Vec2::ZERO; 2],
            sent_x: false,
            wanted: None,
            shaking: None,
        });
        self.0.len() - 1
    }

    #[cold]
    fn connect(&mut self, message: &GamepadConnectionEvent, out: &mut Vec<Event>) {
        let entity = message.gamepad;
        if let GamepadConnection::Connected { vendor_id, product_id, .. } = message.connection {
            let (vendor, product) = (vendor_id.unwrap_or(0), product_id.unwrap_or(0));
            let pad = self.pad(entity);
            pad.info = PadInfo::new(PadFamily::of_vendor(vendor), vendor, product, "");
            out.push(Event::plug(pad.device, pad.info));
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

    fn button(&mut self, message: &RawGamepadButtonChangedEvent, out: &mut Vec<Event>) {
        let Some(control) = control(message.button) else { return };
        let event = match message.button {
            GamepadButton::LeftTrigger2 | GamepadButton::RightTrigger2 => {
                Event::level(control, message.value)
            }
            _ if message.value >= 0.5 => Event::down(control),
            _ => Event::up(control),
        };
        let Pad { device, held, .. } = self.pad(message.gamepad);
        held.retain(|&(button, _)| button != message.button);
        if message.value > 0.0 {
            held.push((message.button, event.on(*device)));
        }
        out.push(event.on(*device));
    }

    fn axis(&mut self, message: &RawGamepadAxisChangedEvent, out: &mut Vec<Event>) {
        use GamepadAxis::{LeftStickX, LeftStickY, RightStickX, RightStickY};
        let axis @ (LeftStickX | LeftStickY | RightStickX | RightStickY) = message.axis else {
            return;
        };
        let stick = usize::from(matches!(axis, RightStickX | RightStickY));
        let vertical = matches!(axis, LeftStickY | RightStickY);
        let (pad, plane) = (self.pad(message.gamepad), STICKS[stick]);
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

    /// Notes what a player wants of the motors.
    #[inline]
    pub fn listen(&mut self, player: &Mapper) {
        for Pad { device, wanted, .. } in &mut self.0 {
            let output = player.pad_output(*device);
            if output.strong + output.weak > 0.0 {
                let (intensity, lasts) = wanted.get_or_insert(STILL);
                intensity.strong_motor = intensity.strong_motor.max(output.strong);
                intensity.weak_motor = intensity.weak_motor.max(output.weak);
                *lasts = output.lasts.max(*lasts);
            }
        }
    }

    /// Tells the motors what all the players want.
    #[inline]
    pub fn rumble(&mut self, now: Time, requests: &mut Vec<GamepadRumbleRequest>) {
        let busy = self.0.iter_mut().filter(|pad| pad.wanted.is_some() || pad.shaking.is_some());
        busy.for_each(|pad| pad.rumble(now, requests));
    }
}

impl Pad {
    #[cold]
    fn rumble(&mut self, now: Time, requests: &mut Vec<GamepadRumbleRequest>) {
        let (gamepad, (intensity, lasts)) = (self.entity, self.wanted.take().unwrap_or(STILL));
        // A request is renewed when half of it has run, unless it already covers the effect.
        let enough = now + lasts.min(LEASE * 0.5);
        if self.shaking.is_some_and(|(told, until)| told == intensity && until >= enough) {
            return;
        }
        // Bevy adds requests up, so the last one has to go first.
        if self.shaking.take().is_some() {
            requests.push(GamepadRumbleRequest::Stop { gamepad });
        }
        if lasts > Time::ZERO {
            let length = lasts.min(LEASE);
            requests.push(GamepadRumbleRequest::Add {
                gamepad,
                intensity,
                duration: length.into(),
            });
            self.shaking = Some((intensity, now + length));
        }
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
