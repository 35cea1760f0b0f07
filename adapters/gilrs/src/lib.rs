//! Gamepads and rumble from gilrs, for Keyloom.
