//! Chooses the network that is embedded: the file that `EVALFILE` names, or else the shipped one.

use std::path::Path;

const SHIPPED: &str = "src/eval/nnue/rookling.nnue";

fn main() {
    let chosen = std::env::var_os("EVALFILE").filter(|path| !path.is_empty());
    let root = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let path = Path::new(&root).join(chosen.unwrap_or_else(|| SHIPPED.into()));
    if !path.is_file() {
        println!("cargo::error=the network {} is not a file; check EVALFILE", path.display());
    }
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rustc-env=ROOKLING_EMBEDDED_NETWORK={}", path.display());
}
