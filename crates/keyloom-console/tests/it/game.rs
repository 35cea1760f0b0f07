//! A game with a console.

use keyloom::{Control, Event, Map, Mapper, Time};
use keyloom_console::{Call, Cause, Command, Console, Mode};

#[derive(Debug, PartialEq)]
pub enum Order {
    Jump,
    Fire(u8),
    Unfire,
    Boost,
    Turn,
    Say(String),
    Grid(bool, Option<f32>),
}

fn commands() -> [Command<Order>; 7] {
    [
        Command::new("jump", || Order::Jump).help("Leave the ground"),
        Command::new("fire <weapon>", Order::Fire).mode(Mode::OnHold),
        Command::new("unfire", || Order::Unfire).mode(Mode::OnRelease),
        Command::new("boost", || Order::Boost).mode(Mode::OnPressAndRelease),
        Command::new("turn", || Order::Turn).continuous(),
        Command::new("say <text>", Order::Say),
        Command::new("Overlay showGrid <shown> [size]", Order::Grid),
    ]
}

/// A call as the tests spell it.
fn spell(call: &Call<Order>) -> String {
    match (call.command, call.cause) {
        (Order::Turn, Cause::Tick) => format!("Turn {:.2} {:.2}", call.position, call.movement),
        (order, cause) => format!("{order:?} {cause:?}"),
    }
}

/// A game whose ticks are 100 ms apart.
pub struct Game {
    pub input: Mapper,
    pub console: Console<Order>,
    pub now: Time,
}

impl Game {
    pub fn new(bindings: &[(&str, &str)]) -> Game {
        let (mut input, mut console) = (Mapper::new(Map::new()), Console::new(commands()).unwrap());
        bindings.iter().for_each(|(key, text)| console.bind(&mut input, key, text).unwrap());
        Game { input, console, now: Time::ZERO }
    }

    /// The calls of a tick that starts with these events.
    pub fn tick(&mut self, events: &[Event]) -> String {
        events.iter().for_each(|&event| self.input.push(self.now, event));
        self.now += Time::from_millis(100);
        let mut calls = Vec::new();
        self.console.update(&mut self.input, self.now, |call| calls.push(spell(&call)));
        calls.join(", ")
    }

    /// Types a line and Enter. Gives its calls, or else what it printed.
    pub fn enter(&mut self, line: &str) -> String {
        let (mut calls, logged) = (Vec::new(), self.console.log().len());
        *self.console.line_mut() = line.into();
        self.console.submit(&mut self.input, |call| calls.push(spell(&call)));
        calls.extend(self.console.log().skip(logged + 1).map(String::from));
        calls.join(", ")
    }
}

pub fn down(control: &str) -> Event {
    Event::down(control.parse::<Control>().unwrap())
}

pub fn up(control: &str) -> Event {
    Event::up(control.parse::<Control>().unwrap())
}
