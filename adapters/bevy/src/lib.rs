//! [Keyloom](keyloom) as a [Bevy](https://bevy.org) plugin.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use keyloom_bevy::prelude::*;
//! actions! { struct Game { jump: Button = ["Space", "Pad.South"] } }
//! fn main() {
//!     App::new().add_plugins((DefaultPlugins, KeyloomPlugin)).add_actions::<Game>()
//!         .add_systems(Startup, |mut commands: Commands| { commands.spawn(Controls::default()); })
//!         .add_systems(Update, jump).run();
//! }
//! fn jump(player: Single<&Controls>, game: Res<Actions<Game>>) {
//!     if player.just_pressed(game.jump) { println!("Jump!") }
//! }
//! ```
//!
//! Each player is an entity with [`Controls`]. Poll it in `Update` or `FixedUpdate`, or observe
//! [`ActionChanged`]. A [`Lobby`] shares devices among several players. The manual's page is
//! `docs/bevy.md`.

#[cfg(feature = "asset")]
mod asset;
mod conditions;
mod controls;
mod devices;
mod frame;
mod lobby;
mod map;
mod observers;
mod pads;
mod raw;
mod window;

pub use keyloom;

#[cfg(feature = "asset")]
pub use asset::{MapAsset, MapFile};
pub use conditions::{action_just_pressed, action_just_released, action_pressed, context_active};
pub use controls::{Controls, ToBevy};
pub use devices::Devices;
pub use lobby::{Lobby, SeatChanged};
pub use map::{Actions, DefaultMap, KeyloomAppExt};
pub use observers::ActionChanged;

/// What most games use. No name in it clashes with Bevy's prelude.
pub mod prelude {
    pub use crate::{
        ActionChanged, Actions, Controls, Devices, KeyloomAppExt, KeyloomPlugin, KeyloomSystems,
        Lobby, SeatChanged, action_just_pressed, action_just_released, action_pressed,
        context_active,
    };
    pub use keyloom::{Change, Rumble, SeatEvent, actions};
}

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_input::InputSystems;

/// Feeds every [`Controls`] from Bevy's window and pads, and sends their rumble back.
///
/// It needs Bevy's clock, which `DefaultPlugins` and `MinimalPlugins` both have.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyloomPlugin;

/// The plugin's systems. In `PreUpdate` they send rumble, read devices and run observers, and in
/// `FixedFirst` they begin a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeyloomSystems;

impl Plugin for KeyloomPlugin {
    fn build(&self, app: &mut App) {
        let end_ticks = controls::ticking(false)
            .after(RunFixedMainLoopSystems::FixedMainLoop)
            .before(RunFixedMainLoopSystems::AfterFixedMainLoop);
        app.add_plugins((window::add_messages, pads::add_messages))
            .init_resource::<DefaultMap>()
            .init_resource::<Devices>()
            .add_systems(PreUpdate, frame::run.in_set(KeyloomSystems).after(InputSystems))
            .add_systems(FixedFirst, controls::ticking(true).in_set(KeyloomSystems))
            .add_systems(RunFixedMainLoop, end_ticks);
    }
}

#[cfg(all(doctest, feature = "asset"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
