//! Tests of fitting, checking and translating, through the real mapper.

mod chart;
mod check;
mod fitting;
mod hardware;
mod legacy;
mod player;
mod reach;
mod samples;
mod screen;

use keyloom::Map;
use keyloom_fit::Hardware;

/// A map whose first lines are the actions of the context `game`.
fn game(text: &str) -> Map {
    Map::from_toml(&format!("[context.game.actions]\n{text}")).unwrap()
}

/// A built-in device, or else one with these controls.
fn device(text: &str) -> Hardware {
    let controls = Vec::from_iter(text.split(' '));
    Hardware::builtin(text).or(Hardware::from_toml(&format!("controls = {controls:?}"))).unwrap()
}
