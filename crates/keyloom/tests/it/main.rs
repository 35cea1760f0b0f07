//! The core's tests, in one binary.

mod any_text;
mod capture;
mod combos;
mod conflicts;
mod frames;
mod gyro;
mod mapper;
mod model;
mod profile_files;
mod profiles;
mod prompts;
mod properties;
mod random;
mod rebinding;
mod rumble;
mod seats;
mod stock;
mod text;

use random::seeds;
