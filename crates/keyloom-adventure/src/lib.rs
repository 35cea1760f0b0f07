//! Controllers, handler chains, walking and cursors for adventure games, on Keyloom.
