//! The game's actions, and what each does. This is the file to copy.

use super::world::World;
use egui::{Pos2, vec2};
use keyloom::{ActionEvent, Change, Map, Mapper, Result, Rumble, Time, Vec2, stock::Menu};

keyloom::actions! {
    pub struct OnFoot (exclusive = "travel") {
        walk: Vector = ["W/A/S/D", "Pad.LeftStick"] (role = "move", importance = 90, required = true),
        aim: Vector = ["Up/Left/Down/Right", "Pad.RightStick"] (role = "look"),
        fire: Button = ["Mouse.Left", "F", "Pad.RightTrigger"] (role = "primary", importance = 80, held = true),
        dash: Button = ["Space", "Pad.South"] (role = "jump", importance = 70, quick = true),
        sprint: Button = ["Shift", "Pad.LeftThumb"] (role = "boost", resume = true),
        shock_wave: Button = ["Q hold=700ms", "Pad.North hold=700ms"],
        swap_gun: Button = ["R", "Mouse.Wheel.Down", "Pad.RightShoulder"] (cooldown = "150ms"),
        drive: Button = ["E hold=600ms", "Pad.West hold=600ms"] (role = "use", importance = 30),
        call_car: Button = ["C", "Pad.Dpad.Down"] (importance = -1),
        torch: Button = ["L", "Pad.LeftShoulder"] (toggle = true, importance = -2),
        nova: Button (combo = "dash, dash, fire", gap = "400ms"),
    }
    pub struct Driving (exclusive = "travel", active = false) {
        steer: Axis = ["A/D", "Pad.LeftStick.X"] (importance = 90),
        throttle: Axis = ["S/W", "Pad.LeftTrigger/Pad.RightTrigger"] (importance = 80),
        boost: Button = ["Shift", "Pad.South"] (role = "boost", resume = true),
        get_out: Button = ["E", "Pad.West"] (role = "use", required = true),
    }
    pub struct General {
        pause: Button = ["Esc", "Pad.Start"] (role = "menu", class = "system", required = true),
        chat: Button = ["T", "Pad.Select"] (class = "system"),
        greet: Button = ["1", "Pad.Dpad.Left"] (importance = -3),
        cheer: Button = ["2", "Pad.Dpad.Up"] (importance = -3),
        taunt: Button = ["3", "Pad.Dpad.Right"] (importance = -3),
    }
    pub struct Chat (priority = 5, modal = true, active = false) {
        send: Button = ["Enter", "Pad.Start"] (typing = true),
        cancel: Button = ["Esc", "Pad.Select"] (typing = true, required = true),
    }
    pub struct Tools (priority = 20) {
        controls: Button = ["F1"] (class = "system", importance = -4),
        record: Button = ["F5"] (class = "system", importance = -5),
        replay: Button = ["F6"] (class = "system", importance = -5),
    }
}

/// Typed handles to every context and action.
#[derive(Clone, Copy)]
pub struct Actions {
    pub foot: OnFoot,
    pub car: Driving,
    pub general: General,
    pub chat: Chat,
    pub menu: Menu,
    pub tools: Tools,
}

impl Actions {
    pub fn declare(map: &mut Map) -> Result<Actions> {
        Ok(Actions {
            foot: map.declare()?,
            car: map.declare()?,
            general: map.declare()?,
            chat: map.declare()?,
            menu: map.declare()?,
            tools: map.declare()?,
        })
    }

    /// What happens at a press. A context switched here decides what the very next press means.
    pub fn on_event(&self, event: ActionEvent, input: &mut Mapper, world: &mut World) {
        let Actions { foot, car, general, chat, menu, .. } = *self;
        if event.change != Change::Start {
            return;
        }
        match event.action {
            it if it == foot.dash => world.dash(),
            it if it == foot.nova => world.nova(),
            it if it == foot.shock_wave => world.shock_wave(),
            it if it == foot.call_car => world.call_car(),
            it if it == foot.swap_gun => world.spread = !world.spread,
            it if it == foot.drive && world.is_near_car() => {
                world.driving = true;
                input.activate(car);
            }
            it if it == car.get_out => {
                world.leave_car();
                input.activate(foot);
            }
            it if it == general.pause => input.activate(menu),
            it if it == menu.back => input.deactivate(menu),
            it if it == general.chat => input.activate(chat),
            it if it == chat.send || it == chat.cancel => input.deactivate(chat),
            _ => {}
        }
        if [general.chat, chat.send, chat.cancel].iter().any(|&it| event.action == it) {
            input.set_typing(input.is_active(chat));
        }
    }

    /// What goes on for as long as a control is held. Hidden actions read as at rest.
    pub fn on_tick(&self, input: &mut Mapper, world: &mut World) {
        let Actions { foot, car, .. } = *self;
        let on_screen = |way: Vec2| vec2(way.x, -way.y);
        world.walk(on_screen(input.value(foot.walk)), input.pressed(foot.sprint));
        world
            .aim(on_screen(input.value(foot.aim)), input.pointer().map(|at| Pos2::new(at.x, at.y)));
        world.torch = input.pressed(foot.torch);
        // A click may be over within one tick.
        if input.pressed(foot.fire) || input.just_pressed(foot.fire) {
            world.fire();
        }
        world.drive(input.value(car.steer), input.value(car.throttle), input.pressed(car.boost));

        let jolt = world.step();
        if jolt > 0.0 {
            let length = Time::from_millis(300) * jolt;
            input.rumble(Rumble::new(jolt * jolt, jolt, length).fade(length));
        }
    }
}
