//! Keys, buttons and half axes bound to console commands.
//!
//! The game registers [`Command`]s, each of which makes a value of the game's own type from its
//! arguments. Text is parsed into such values when it is bound, and a press only lends one to the
//! game's handler.
//!
//! ```
//! use keyloom::{Event, Key, Map, Mapper, Time};
//! use keyloom_console::{Command, Console};
//!
//! enum Order { Fire(u8) }
//!
//! let mut input = Mapper::new(Map::new());
//! let mut console = Console::new([Command::new("fire <weapon>", Order::Fire)])?;
//! console.bind(&mut input, "Space", "fire 2")?;
//!
//! let mut fired = Vec::new();
//! input.push(Time::ZERO, Event::down(Key::Space));
//! console.update(&mut input, Time::ZERO, |call| match call.command {
//!     Order::Fire(weapon) => fired.push(*weapon),
//! });
//! assert_eq!(fired, [2]);
//! # Ok::<(), keyloom::Error>(())
//! ```

mod arguments;
mod bound;
mod call;
mod command;
mod console;
mod ini;
mod keybind;
mod names;
mod prompt;
mod shell;
mod text;

pub use arguments::{Argument, Constructor};
pub use call::{Call, Cause};
pub use command::Command;
pub use console::Console;
pub use ini::{Entry, Keybindings};
pub use text::{CommandText, Mode, Part};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/console.md")]
struct Manual;
