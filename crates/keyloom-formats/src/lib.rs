//! Godot, Unity and ScummVM binding files for Keyloom.
