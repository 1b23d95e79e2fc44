//! Cartridges: a payload to the files of a DOS game and back. Nothing here knows about pictures.
