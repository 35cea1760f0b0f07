//! The input layer of a game: devices, bindings, actions, replay and rebinding.
