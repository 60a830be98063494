//! Hashes the source of this crate and of search-core, because many commits share a version.

use std::hash::Hasher;
use std::path::Path;
use std::{fs, io};

use siphasher::sip::SipHasher13;

fn main() -> io::Result<()> {
    let mut hasher = SipHasher13::new();
    for package in [search_core::private::MANIFEST_DIR, "."] {
        let folder = Path::new(package).join("src");
        println!("cargo::rerun-if-changed={}", folder.display());
        hash_source(&folder, &mut hasher)?;
    }
    println!("cargo::rustc-env=SOURCE_HASH={:016x}", hasher.finish());
    Ok(())
}

fn hash_source(path: &Path, hasher: &mut SipHasher13) -> io::Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        // Editors keep their own files under hidden names.
        paths
            .retain(|it| it.file_name().is_some_and(|it| !it.as_encoded_bytes().starts_with(b".")));
        paths.sort();
        for path in paths {
            hash_source(&path, hasher)?;
        }
    } else if path.extension().is_some_and(|it| it == "rs") {
        // A checkout on Windows may have other line endings.
        hasher.write(fs::read_to_string(path)?.replace('\r', "").as_bytes());
    }
    Ok(())
}
