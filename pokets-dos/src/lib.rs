//! The real-mode DOS platform of the POKETS games.
