//! Check a Keyloom layout, and fit a game's actions to any device.
