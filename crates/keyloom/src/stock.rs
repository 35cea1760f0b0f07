//! Ready-made action sets, with keyboard and pad defaults, that a new game can start from.
//!
//! ```
//! use keyloom::{Map, Mapper, stock};
//!
//! let mut map = Map::new();
//! let game: stock::Game = map.declare()?;
//! let menu: stock::Menu = map.declare()?;
//! let mut input = Mapper::new(map);
//! if input.just_pressed(game.exit) {
//!     input.activate(menu);
//! }
//! # Ok::<(), keyloom::Error>(())
//! ```
//!
//! [`Map::to_toml`](crate::Map::to_toml) writes them out, as the start of a map of your own.
//! Each action's role is its name, but for the few that say otherwise.

crate::actions! {
    /// The context `game`: what a first- or third-person game needs.
    ///
    /// A pad has too few buttons for all of it, so the left shoulder shifts the others, and items
    /// are reached by stepping through them.
    pub struct Game {
        /// Forward, backward, left and right. Its role is `move`.
        walk: Vector = ["W/A/S/D", "Pad.LeftStick"]
            (role = "move", label = "Move", importance = 100, required = true),
        /// How far to turn the view, in degrees.
        look: Motion = ["Mouse.Move scale=0.1", "Pad.RightStick curve=2 scale=180"]
            (role = "look", importance = 90),
        /// Lean left, while held.
        lean_left: Button = ["Q", "Pad.LeftShoulder+Pad.LeftThumb"]
            (role = "lean_left", group = "lean", held = true),
        /// Lean right, while held.
        lean_right: Button = ["E", "Pad.LeftShoulder+Pad.RightThumb"]
            (role = "lean_right", group = "lean", held = true),
        /// Sprint, while held.
        boost: Button = ["Shift", "Pad.LeftThumb"] (role = "boost", importance = 40, resume = true),
        /// Jump.
        jump: Button = ["Space", "Pad.South"] (role = "jump", importance = 80, quick = true),
        /// Climb or swim up, while held.
        ascend: Button = ["X", "Pad.LeftShoulder+Pad.South"]
            (role = "ascend", group = "height", importance = 20, held = true),
        /// Crouch or dive, while held.
        descend: Button = ["C", "Pad.East"]
            (role = "descend", group = "height", importance = 30, held = true),

        /// The main action, such as firing.
        primary: Button = ["Mouse.Left", "Pad.RightTrigger"]
            (role = "primary", importance = 85, quick = true),
        /// The second action, such as a grenade.
        secondary: Button = ["G", "Pad.RightShoulder"] (role = "secondary", importance = 50),
        /// The third action, such as a blow.
        tertiary: Button = ["V", "Pad.RightThumb"] (role = "tertiary", importance = 35),
        /// Reload.
        reload: Button = ["R", "Pad.West"] (role = "reload", importance = 45),
        /// Aim, while held.
        aim: Button = ["Mouse.Right", "Pad.LeftTrigger"]
            (role = "aim", importance = 60, resume = true),
        /// Zoom.
        zoom: Button = ["Mouse.Middle", "Pad.Dpad.Up"] (role = "zoom", importance = 15),

        /// Use what is in front of the character. Its role is `use`.
        interact: Button = ["F", "Pad.North"] (role = "use", label = "Use", importance = 70),
        /// Look at it closely.
        examine: Button = ["T", "Pad.LeftShoulder+Pad.North"] (role = "examine", importance = 10),
        /// Pick it up.
        pick_up: Button = ["B", "Pad.LeftShoulder+Pad.West"] (role = "pick_up", importance = 15),
        /// Drop what is in hand.
        drop: Button = ["N", "Pad.LeftShoulder+Pad.East"] (role = "drop", importance = 10),

        /// The next item. A flick of the wheel is one step.
        next_item: Button = ["Mouse.Wheel.Down", "Pad.Dpad.Right"]
            (role = "next_item", group = "cycle", importance = 25, cooldown = "100ms"),
        /// The item before.
        previous_item: Button = ["Mouse.Wheel.Up", "Pad.Dpad.Left"]
            (role = "previous_item", group = "cycle", importance = 20, cooldown = "100ms"),
        /// Item 1.
        item_1: Button = ["1"] (role = "item_1", group = "items", importance = -10),
        /// Item 2.
        item_2: Button = ["2"] (role = "item_2", group = "items", importance = -10),
        /// Item 3.
        item_3: Button = ["3"] (role = "item_3", group = "items", importance = -10),
        /// Item 4.
        item_4: Button = ["4"] (role = "item_4", group = "items", importance = -10),
        /// Item 5.
        item_5: Button = ["5"] (role = "item_5", group = "items", importance = -10),
        /// Item 6.
        item_6: Button = ["6"] (role = "item_6", group = "items", importance = -10),
        /// Item 7.
        item_7: Button = ["7"] (role = "item_7", group = "items", importance = -10),
        /// Item 8.
        item_8: Button = ["8"] (role = "item_8", group = "items", importance = -10),
        /// Item 9.
        item_9: Button = ["9"] (role = "item_9", group = "items", importance = -10),
        /// Item 0.
        item_0: Button = ["0"] (role = "item_0", group = "items", importance = -10),
        /// The first item that is used without being chosen, such as a bandage.
        quick_1: Button = ["H", "Pad.Dpad.Down"] (role = "quick_1", group = "quick", importance = 5),
        /// The second.
        quick_2: Button = ["J", "Pad.LeftShoulder+Pad.Dpad.Down"] (role = "quick_2", group = "quick"),
        /// The third.
        quick_3: Button = ["K", "Pad.LeftShoulder+Pad.RightShoulder"]
            (role = "quick_3", group = "quick"),

        /// The first order to the team.
        team_1: Button = ["F1", "Pad.LeftShoulder+Pad.Dpad.Left"] (role = "team_1", group = "team"),
        /// The second.
        team_2: Button = ["F2", "Pad.LeftShoulder+Pad.Dpad.Up"] (role = "team_2", group = "team"),
        /// The third.
        team_3: Button = ["F3", "Pad.LeftShoulder+Pad.Dpad.Right"] (role = "team_3", group = "team"),

        /// Open the inventory.
        inventory: Button = ["I", "Pad.Select tap"] (role = "inventory", importance = 30),
        /// Show the scores or statistics.
        stats: Button = ["Tab", "Pad.Select hold"] (role = "stats"),
        /// Show the briefing or map.
        briefing: Button = ["M", "Pad.LeftShoulder+Pad.Select"] (role = "briefing"),
        /// Leave the game for its menu. Its role is `menu`.
        exit: Button = ["Esc", "Pad.Start"]
            (role = "menu", label = "Menu", class = "system", importance = 95, required = true),
    }

    /// The context `menu`, which is off at the start and hides the game while it is on.
    ///
    /// Directions repeat, and a stick on a diagonal moves one way only. Accept and back follow the
    /// pad's own custom, so they change places on a Nintendo pad.
    pub struct Menu (priority = 10, modal = true, active = false) {
        /// Move up.
        up: Button = ["Up", "W", "Pad.Dpad.Up snap=4", "Pad.LeftStick.Up snap=4"]
            (role = "up", group = "move", importance = 80, repeat = true, required = true),
        /// Move down.
        down: Button = ["Down", "S", "Pad.Dpad.Down snap=4", "Pad.LeftStick.Down snap=4"]
            (role = "down", group = "move", importance = 80, repeat = true, required = true),
        /// Move left, or lower a setting.
        left: Button = ["Left", "A", "Pad.Dpad.Left snap=4", "Pad.LeftStick.Left snap=4"]
            (role = "left", group = "move", importance = 70, repeat = true, required = true),
        /// Move right, or raise a setting.
        right: Button = ["Right", "D", "Pad.Dpad.Right snap=4", "Pad.LeftStick.Right snap=4"]
            (role = "right", group = "move", importance = 70, repeat = true, required = true),
        /// Choose the item.
        accept: Button = ["Enter", "NumpadEnter", "Space", "Pad.Confirm"]
            (role = "accept", importance = 100, required = true),
        /// Go back a page. It works while the player types.
        back: Button = ["Esc", "Pad.Cancel"]
            (role = "back", importance = 90, required = true, typing = true),
        /// The tab before.
        previous_tab: Button = ["Q", "PageUp", "Pad.LeftShoulder"]
            (role = "previous_tab", group = "tabs", repeat = true),
        /// The next tab.
        next_tab: Button = ["E", "PageDown", "Pad.RightShoulder"]
            (role = "next_tab", group = "tabs", repeat = true),
    }
}
