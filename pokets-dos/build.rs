//! Links the DOS programs with `link.ld`.

fn main() {
    println!("cargo::rerun-if-changed=link.ld");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/link.ld");
        println!("cargo::rustc-link-arg-bins=--script={script}");
    }
}
