//! Keyloom as a C library. Built for WebAssembly, it is also the core of the npm package.
//!
//! `include/keyloom.h` is generated from this crate, with a section for each module that has a
//! part of the interface, so their comments are written for C programmers. Pointers are typed as
//! `Option<&mut T>`, which is what the header asks callers for: null, or valid for the call. Those
//! for results point to `MaybeUninit`, since C need not set what it is about to be given.
#![allow(non_camel_case_types, unsafe_code)]

mod actions;
mod basics;
mod boundary;
mod contexts;
mod controls;
mod events;
#[cfg(feature = "fit")]
mod fitting;
mod frames;
mod handle;
mod maps;
mod players;
mod profiles;
mod prompts;
mod readers;
mod rebinding;
mod recording;
mod rumble;
mod screen;
mod seats;
mod stores;
#[cfg(target_family = "wasm")]
mod wasm;

pub use boundary::Text;
#[cfg(feature = "fit")]
pub use fitting::*;
pub use handle::keyloom_input;
pub use {
    actions::*, basics::*, contexts::*, controls::*, events::*, frames::*, maps::*, profiles::*,
    prompts::*, rebinding::*, recording::*, rumble::*, seats::*,
};
