//! The console kit, on a real mapper.

mod files;
mod game;
mod presses;
mod shell;

use game::{Game, Order, down, up};
