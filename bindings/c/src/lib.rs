//! Keyloom as a C library.
