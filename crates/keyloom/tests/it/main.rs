//! The core's tests, in one binary.

/// How many seeds a property test tries: `usual`, times `KEYLOOM_EFFORT` for a longer hunt.
fn seeds(usual: u64) -> u64 {
    usual * std::env::var("KEYLOOM_EFFORT").map_or(1, |times| times.parse().unwrap())
}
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
