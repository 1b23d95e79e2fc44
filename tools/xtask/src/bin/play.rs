//! `cargo xtask play`, without the other tasks and their libraries.

fn main() -> anyhow::Result<()> {
    xtask::play::run()
}
