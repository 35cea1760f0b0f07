//! The playground's programs, each in a real window.

mod console;
mod duel;
mod playground;
mod room;
