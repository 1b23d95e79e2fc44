//! Cartridges: whole games in a picture.
