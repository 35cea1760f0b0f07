//! A window in which to try Keyloom.
