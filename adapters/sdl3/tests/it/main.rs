//! The adapter with SDL's virtual pads, and in a real window.

mod feedback;
mod keys;
mod pads;
mod rig;

keyloom_rigs::desktop_tests!("sdl3_actions", notches: 1);
