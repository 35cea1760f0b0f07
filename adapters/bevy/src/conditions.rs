//! Run conditions. Each is true if it is true of any player.

use crate::{Actions, Controls};
use bevy_ecs::prelude::*;
use keyloom::Button;
use keyloom::map::ActionSet;

fn any_player<S: ActionSet + Send + Sync + 'static>(
    button: fn(&S) -> Button,
    test: fn(&Controls, Button) -> bool,
) -> impl FnMut(Query<&Controls>, Res<Actions<S>>) -> bool + Clone {
    move |players, set| players.iter().any(|player| test(player, button(&set)))
}

/// A run condition: a player has this button down.
pub fn action_pressed<S: ActionSet + Send + Sync + 'static>(
    button: fn(&S) -> Button,
) -> impl FnMut(Query<&Controls>, Res<Actions<S>>) -> bool + Clone {
    any_player(button, Controls::pressed)
}

/// A run condition: a player started this button in this frame or tick.
///
/// ```
/// # use {bevy::prelude::*, keyloom_bevy::prelude::*};
/// # actions! { struct Game { save: Button = ["Ctrl+'s'"] } }
/// # fn save() {}
/// # let mut app = App::new();
/// app.add_systems(Update, save.run_if(action_just_pressed(|game: &Game| game.save)));
/// ```
pub fn action_just_pressed<S: ActionSet + Send + Sync + 'static>(
    button: fn(&S) -> Button,
) -> impl FnMut(Query<&Controls>, Res<Actions<S>>) -> bool + Clone {
    any_player(button, Controls::just_pressed)
}

/// A run condition: a player let go of this button in this frame or tick. A cancel is not that.
pub fn action_just_released<S: ActionSet + Send + Sync + 'static>(
    button: fn(&S) -> Button,
) -> impl FnMut(Query<&Controls>, Res<Actions<S>>) -> bool + Clone {
    any_player(button, Controls::just_released)
}

/// A run condition: a player has this context switched on.
pub fn context_active<S: ActionSet + Send + Sync + 'static>(
    players: Query<&Controls>,
    set: Res<Actions<S>>,
) -> bool {
    players.iter().any(|player| player.is_active(set.context()))
}
