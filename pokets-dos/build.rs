//! Links the DOS programs with `link.ld`.

fn main() {
    println!("cargo::rerun-if-changed=link.ld");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/link.ld");
        // Sprout Crush has the most code and needs the least stack.
        println!("cargo::rustc-link-arg-bin=dos-sprout=--defsym=OWN_STACK_SIZE=0x2400");
        println!("cargo::rustc-link-arg-bins=--script={script}");
    }
}
