//! The playground's programs, each in a real window.

mod playground;
mod room;
