//! The POKETS games in a terminal.
