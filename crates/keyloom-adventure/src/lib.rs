//! Controllers, handler chains, walking and cursors for adventure games, on Keyloom.
//!
//! ```text
//! Mapper ─▶ Keymap ─▶ Event ─▶ Controllers (numbered actions and menus)
//!                          └─▶ Handlers ─▶ Stage (hero, floor, cursor and icon bar)
//! ```
//!
//! Each part also works alone: a [`Chain`] of handlers for any event, [`Walking`] for a game that
//! moves its own hero, a [`Cursor`] for a pad, a [`Floor`] for paths. Positions are in the game's
//! own pixels, with y growing downwards. The guide is `docs/adventure.md`.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/adventure.md")]
struct Guide;

mod chain;
mod controllers;
mod cursor;
mod direction;
mod error;
mod event;
mod floor;
mod handlers;
mod hero;
mod icon_bar;
mod key;
mod keymap;
mod menu_bar;
mod rect;
mod stage;
mod text;
mod walking;

pub use chain::{Chain, Handler, HandlerId};
pub use controllers::{Assignment, Controllers, Limits};
pub use cursor::{Cursor, CursorSpeed};
pub use direction::Direction;
pub use error::Error;
pub use event::{Click, Event, Modifiers, Source};
pub use floor::{Access, Floor, Polygon, Route};
pub use handlers::{Claimant, Handlers};
pub use hero::Hero;
pub use icon_bar::{Icon, IconBar, Verb};
pub use key::Key;
pub use keymap::Keymap;
pub use menu_bar::{Menu, MenuBar, MenuItem, MenuSpot};
pub use rect::Rect;
pub use stage::{Object, Stage, Steering, Style};
pub use walking::{StopRule, Walking};
