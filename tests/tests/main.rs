//! The end-to-end tests, as one program, so that each EXE is built and packed once.

mod action;
mod github;
mod growth;
mod install;
mod kit;
mod manual;
mod packing;
mod platform;
mod pokets_options;
mod pokets_play;
mod pokets_russian;
mod published;
mod release;
mod services;
mod sprout;
mod tetribit;
mod unpic;
