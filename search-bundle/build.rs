//! Embeds the source of `search-core`, so that the installed command needs no checkout.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let source = Path::new(search_core::private::MANIFEST_DIR).join("src");
    println!("cargo::rerun-if-changed={}", source.display());
    let mut files = BTreeMap::new();
    read(&source, "", &mut files)?;

    let hash = sha1_smol::Sha1::from(files.values().cloned().collect::<String>()).digest();
    println!("cargo::rustc-env=LIBRARY_HASH={hash}");
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("sources.rs"), format!("&{:?}", Vec::from_iter(files)))
}

fn read(folder: &Path, prefix: &str, files: &mut BTreeMap<String, String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            read(&path, &format!("{name}/"), files)?;
        } else if path.extension().is_some_and(|it| it == "rs") {
            files.insert(name, fs::read_to_string(path)?.replace("\r\n", "\n"));
        }
    }
    Ok(())
}
