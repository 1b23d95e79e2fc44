//! Tests of the library and of the real `pokets` binary, linked once.

mod cartridge;
mod chat;
mod commands;
mod containers;
mod corpus;
mod covers;
mod disk;
mod hostile;
mod legacy;
mod lists;
mod properties;
mod resave;
mod run;
mod stability;
mod sturdy;
mod support;
mod verify;
