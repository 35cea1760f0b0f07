//! Headless Bevy apps, given the messages that Bevy's window and pad back ends send, and a real window.

#[cfg(feature = "asset")]
mod assets;
#[cfg(feature = "winit")]
mod desktop;
mod devices;
mod observers;
mod players;
mod rig;
mod rumble;
mod schedules;
