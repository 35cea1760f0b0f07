//! Opens a window, and prints the actions that the keyboard and mouse fire in a map.
//!
//!     cargo run -p keyloom-bevy --example bevy_actions -- MAP.toml

use bevy::{input::InputPlugin, prelude::*};
use bevy_a11y::AccessibilityPlugin;
use bevy_window::{Window, WindowFocused, WindowPlugin};
use bevy_winit::{UpdateMode, WinitPlugin, WinitSettings};
use keyloom_bevy::{DefaultMap, keyloom::Map, prelude::*};
use std::time::Duration;

fn print_action(event: On<ActionChanged>, player: Single<&Controls>) {
    println!("{} {}", player.map().name(event.action), event.change);
}

fn print_focus(mut messages: MessageReader<WindowFocused>) {
    messages.read().for_each(|message| println!("focus {}", message.focused));
}

fn main() -> Result<AppExit, Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a map file")?;
    let window = Window { title: "Keyloom".into(), ..default() };
    // Nothing is drawn, so no display sets the pace.
    let pace = UpdateMode::reactive(Duration::from_millis(16));

    let mut app = App::new();
    // A game has all but the last of these in `DefaultPlugins`.
    app.add_plugins((MinimalPlugins, InputPlugin, AccessibilityPlugin))
        .add_plugins(WindowPlugin { primary_window: Some(window), ..default() })
        .add_plugins((WinitPlugin::default(), KeyloomPlugin))
        .insert_resource(WinitSettings { focused_mode: pace, unfocused_mode: pace })
        .add_systems(Update, print_focus)
        .add_observer(print_action);
    app.world_mut().resource_mut::<DefaultMap>().set(Map::load(path)?)?;
    app.world_mut().spawn(Controls::default());
    Ok(app.run())
}
