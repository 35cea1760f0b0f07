//! The header and the example. The library's own tests are in C, and `../../test` runs them.

mod example;
mod header;
