//! Embeds the source of `search-core`, so that the installed command needs no checkout.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let source = Path::new(search_core::private::MANIFEST_DIR).join("src");
    println!("cargo::rerun-if-changed={}", source.display());
    let mut entries = String::new();
    list(&source, "", &mut entries)?;
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("sources.rs"), format!("&[{entries}]"))
}

fn list(folder: &Path, prefix: &str, entries: &mut String) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            list(&path, &format!("{name}/"), entries)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(path)?;
            writeln!(entries, "({name:?}, {text:?}),").map_err(io::Error::other)?;
        }
    }
    Ok(())
}
