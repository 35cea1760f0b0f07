use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::{ButtonState, mouse::MouseButtonInput};
use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_window::{WindowEvent, WindowFocused};
use keyloom_bevy::prelude::*;
use std::time::Duration;

actions! {
    pub struct Game {
        jump: Button = ["Space", "Pad.South"],
        fire: Button = ["Mouse.Left", "Pad.RightTrigger"],
        ping: Button = ["Alt+Mouse.Left"],
        undo: Button = ["Ctrl+'z'"],
        next: Button = ["Mouse.Wheel.Up", "Pad.Dpad.Right"],
        open: Button = ["E hold"],
        pause: Button = ["Esc", "Pad.Start"],
        walk: Vector = ["W/A/S/D", "Pad.LeftStick"],
        look: Motion = ["Mouse.Move", "Pad.RightStick scale=100"],
    }
    pub struct Menu (priority = 10, modal = true, active = false) {
        accept: Button = ["Space", "Pad.South"],
    }
}

pub const WINDOW: Entity = Entity::PLACEHOLDER;
pub const XBOX: u16 = 0x045e;

/// The players' button events, as `game.jump start`.
#[derive(Resource, Default)]
struct Log(Vec<(Entity, String)>);

#[derive(Deref, DerefMut)]
pub struct Rig {
    #[deref]
    app: App,
    pub game: Game,
    pub player: Entity,
}

impl Rig {
    pub fn new() -> Rig {
        Rig::with(App::new())
    }

    /// With one player, and a fixed tick every 10 ms.
    pub fn with(mut app: App) -> Rig {
        app.add_observer(log);
        Rig::unobserved(app)
    }

    /// The plugin takes a shorter way while nothing observes it. Such a rig's frames give no events.
    pub fn unobserved(mut app: App) -> Rig {
        app.add_plugins((DefaultPlugins, KeyloomPlugin))
            // Without Bevy's window plugin, nothing else adds these.
            .add_message::<WindowFocused>()
            .add_message::<bevy_window::Ime>()
            .add_actions::<Game>()
            .add_actions::<Menu>()
            .insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(10)))
            .init_resource::<Log>();
        let game = **app.world().resource::<Actions<Game>>();
        let player = app.world_mut().spawn(Controls::default()).id();
        let mut rig = Rig { app, game, player };
        rig.frame(0);
        rig
    }

    /// Runs a frame that is this long, and gives each button event with its player.
    pub fn frame_of_all(&mut self, millis: u64) -> Vec<(Entity, String)> {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)));
        self.update();
        std::mem::take(&mut self.world_mut().resource_mut::<Log>().0)
    }

    pub fn frame(&mut self, millis: u64) -> Vec<String> {
        self.frame_of_all(millis).into_iter().map(|(_, line)| line).collect()
    }

    pub fn of(&mut self, player: Entity) -> Mut<'_, Controls> {
        self.world_mut().get_mut(player).unwrap()
    }

    pub fn controls(&mut self) -> Mut<'_, Controls> {
        self.of(self.player)
    }

    /// Writes a message to both of its queues, as `bevy_winit` does.
    pub fn send(&mut self, message: impl Message + Clone + Into<WindowEvent>) -> &mut Rig {
        self.world_mut().write_message(message.clone()).unwrap();
        self.world_mut().write_message::<WindowEvent>(message.into());
        self
    }

    pub fn key(&mut self, code: KeyCode, down: bool) -> &mut Rig {
        self.send(key(code, down))
    }

    pub fn tap(&mut self, code: KeyCode) -> &mut Rig {
        self.key(code, true).key(code, false)
    }

    pub fn click(&mut self) -> &mut Rig {
        let click = |state| MouseButtonInput { button: MouseButton::Left, state, window: WINDOW };
        self.send(click(ButtonState::Pressed)).send(click(ButtonState::Released))
    }

    pub fn focus(&mut self, window: Entity, focused: bool) -> &mut Rig {
        self.send(WindowFocused { window, focused })
    }

    pub fn new_pad(&mut self, vendor: u16) -> Entity {
        let pad = self.world_mut().spawn_empty().id();
        self.connect(pad, connected(vendor));
        pad
    }

    /// As `bevy_gilrs` does while the game runs.
    pub fn connect(&mut self, pad: Entity, connection: GamepadConnection) -> &mut Rig {
        let message = GamepadConnectionEvent::new(pad, connection);
        self.world_mut().write_message(message.clone());
        self.raw(message)
    }

    pub fn button(&mut self, pad: Entity, button: GamepadButton, value: f32) -> &mut Rig {
        self.raw(RawGamepadButtonChangedEvent::new(pad, button, value))
    }

    pub fn axis(&mut self, pad: Entity, axis: GamepadAxis, value: f32) -> &mut Rig {
        self.raw(RawGamepadAxisChangedEvent::new(pad, axis, value))
    }

    fn raw(&mut self, message: impl Into<RawGamepadEvent>) -> &mut Rig {
        self.world_mut().write_message(message.into());
        self
    }
}

pub fn key(key_code: KeyCode, down: bool) -> KeyboardInput {
    KeyboardInput {
        key_code,
        logical_key: Key::Unidentified(NativeKey::Unidentified),
        state: if down { ButtonState::Pressed } else { ButtonState::Released },
        text: None,
        repeat: false,
        window: WINDOW,
    }
}

pub fn connected(vendor: u16) -> GamepadConnection {
    GamepadConnection::Connected { name: "Pad".into(), vendor_id: Some(vendor), product_id: None }
}

fn log(event: On<ActionChanged>, players: Query<&Controls>, mut log: ResMut<Log>) {
    if let Ok(player) = players.get(event.entity)
        && !matches!(event.change, Change::Value(_) | Change::Motion(_))
    {
        log.0.push((event.entity, format!("{} {}", player.map().name(event.action), event.change)));
    }
}
