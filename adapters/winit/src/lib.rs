//! Keyboard and mouse from winit, for Keyloom.
