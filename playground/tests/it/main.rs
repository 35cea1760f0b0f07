//! The playground's programs, each in a real window.

mod console;
mod playground;
mod room;
