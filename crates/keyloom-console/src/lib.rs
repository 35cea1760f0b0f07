//! Bind keys to console commands, on Keyloom.
