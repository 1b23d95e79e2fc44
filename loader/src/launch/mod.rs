//! From a game to a plan for running it: drives, configuration, commands, and which saves.
//!
//! Nothing here does I/O: the game is known through its cartridge, and the saves through what a host
//! says of them. The `pokets` command, `cargo pokets run` and the web page each carry out the same
//! [`Inheritance`] and the same [`Plan`].
//!
//! ```
//! use pokets_loader::cartridge::Cartridge;
//! use pokets_loader::launch::{Plan, Request, Saves};
//!
//! let game = Cartridge::from_files("keen-1.0", [("keen.com".to_owned(), vec![0xCD, 0x20])])?;
//! let saves = Saves::find(&game, &[])?;
//! let plan = Plan::new(&game, &saves, &Request::default())?;
//! assert_eq!(plan.start.program(), r"C:\KEEN.COM");
//! # Ok::<(), pokets_loader::cartridge::Error>(())
//! ```

mod choice;
mod drives;
mod inheritance;
mod js_dos;
mod placement;
mod plan;
mod saves;
mod scratch;
#[cfg(test)]
mod tests;
mod version;

pub use drives::FLOPPY_LINK;
pub use inheritance::{Inheritance, Offer, SHARED};
pub use js_dos::batch_for_page;
pub use plan::{Drive, ENDED, Host, Plan, Request};
pub use saves::Saves;
pub use scratch::rescue_folder;
pub use version::{Stored, Version};
