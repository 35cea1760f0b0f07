//! Keyloom's Controls dialog and input inspector, for egui.
