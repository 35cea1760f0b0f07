//! Headless Bevy apps, given the messages that Bevy's window and pad back ends send.

#[cfg(feature = "asset")]
mod assets;
mod devices;
mod observers;
mod players;
mod rig;
mod rumble;
mod schedules;
