//! The packages that one reaches through path dependencies, and the features that Cargo gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package, Target, TargetKind};

use super::{LIBRARY, is_same, workspace};

pub struct Node {
    pub package: Package,
    pub features: BTreeSet<String>,
    /// Each path dependency by its name in the code: its place in the graph, or why it cannot be
    /// inlined.
    pub paths: BTreeMap<String, Result<usize, String>>,
    /// The dependencies that are not in the graph, with `search-core`.
    pub others: Vec<Dependency>,
}

impl Node {
    fn new(package: Package) -> Self {
        Self { package, features: BTreeSet::new(), paths: BTreeMap::new(), others: Vec::new() }
    }

    pub fn library(&self) -> Option<&Target> {
        library(&self.package)
    }

    pub fn folder(&self) -> &Path {
        let manifest = self.package.manifest_path.as_std_path();
        manifest.parent().unwrap_or(manifest)
    }

    /// What its code calls `search-core`, if the manifest renames it.
    pub fn library_alias(&self) -> Option<String> {
        let library = self.others.iter().find(|it| it.name == LIBRARY)?;
        Some(library.rename.as_ref()?.replace('-', "_"))
    }

    /// Turns on these features and those that they imply. Returns whether any is new.
    fn enable(&mut self, features: &[String]) -> bool {
        let mut is_new = false;
        for feature in features {
            // `name/feature` turns on an optional dependency's own feature too.
            let name = feature.split('/').next().unwrap_or_default();
            if let Some(implied) = self.package.features.get(name).cloned()
                && self.features.insert(name.into())
            {
                self.enable(&implied);
                is_new = true;
            }
        }
        is_new
    }

    /// The features that it asks of a dependency, or `None` if that is optional and off.
    fn asks_of(&self, dependency: &Dependency) -> Option<Vec<String>> {
        let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
        let (mut is_on, mut asked) = (!dependency.optional, dependency.features.clone());
        asked.extend(dependency.uses_default_features.then(|| "default".into()));
        for value in self.features.iter().flat_map(|it| &self.package.features[it]) {
            is_on |= value.strip_prefix("dep:") == Some(name);
            if let Some((target, feature)) = value.split_once('/')
                && target.trim_end_matches('?') == name
            {
                is_on |= target == name;
                asked.push(feature.into());
            }
        }
        is_on.then_some(asked)
    }
}

/// The graph, with `root` first. `known` are packages that Cargo need not be asked about again.
pub fn resolve(root: Package, has_dev: bool, mut known: Vec<Package>) -> Vec<Node> {
    let mut nodes = vec![Node::new(root)];
    nodes[0].enable(&["default".into()]);
    // A package is visited again whenever it gains a feature.
    let mut pending = vec![0];
    while let Some(at) = pending.pop() {
        nodes[at].others.clear();
        for dependency in nodes[at].package.dependencies.clone() {
            let is_dev = dependency.kind == DependencyKind::Development;
            if dependency.kind != DependencyKind::Normal && !(is_dev && has_dev && at == 0) {
                continue;
            }
            let Some(folder) = dependency.path.as_ref().filter(|_| dependency.name != LIBRARY)
            else {
                nodes[at].others.push(dependency);
                continue;
            };
            let Some(features) = nodes[at].asks_of(&dependency) else { continue };
            let package = find(folder.join("Cargo.toml").as_ref(), &mut known);
            let target = package.as_ref().ok().and_then(library).map(|it| &it.name);
            let name = dependency.rename.as_ref().or(target).unwrap_or(&dependency.name);
            let name = name.replace('-', "_");
            let place = package.map_err(|error| error.to_string()).and_then(inlinable).map(|it| {
                let place = nodes.iter().position(|node| node.package.id == it.id);
                let to = place.unwrap_or(nodes.len());
                nodes.extend(place.is_none().then(|| Node::new(it)));
                if nodes[to].enable(&features) || place.is_none() {
                    pending.push(to);
                }
                to
            });
            nodes[at].others.extend(place.is_err().then_some(dependency));
            nodes[at].paths.insert(name, place);
        }
    }
    nodes
}

fn find(manifest: &Path, known: &mut Vec<Package>) -> Result<Package> {
    let is_wanted = |it: &Package| is_same(it.manifest_path.as_ref(), manifest);
    if !known.iter().any(is_wanted) {
        known.extend(workspace(manifest)?);
    }
    known.iter().find(|it| is_wanted(it)).cloned().context("its manifest has no package")
}

fn library(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib, TargetKind::ProcMacro];
    package.targets.iter().find(|it| it.kind.iter().any(|kind| kinds.contains(kind)))
}

fn inlinable(package: Package) -> Result<Package, String> {
    // Without its `cfg`s the library might compile, and yet do something else.
    let sets_cfg = |it: &Target| {
        it.is_custom_build()
            && fs::read_to_string(&it.src_path).is_ok_and(|it| it.contains("rustc-cfg"))
    };
    match library(&package) {
        None => Err("it has no library".into()),
        Some(it) if it.is_proc_macro() => Err("it is a proc-macro crate".into()),
        _ if package.targets.iter().any(sets_cfg) => Err("its build script sets a `cfg`".into()),
        _ => Ok(package),
    }
}
