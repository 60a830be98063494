//! The library's modules, and what each name means in each of them.

use syn::{Item, UseTree, Visibility};

use super::syntax::label;

/// A module's place in [`Scopes::modules`].
pub type ModuleId = usize;

pub const ROOT: ModuleId = 0;

#[derive(Default)]
pub struct Scopes {
    pub modules: Vec<Module>,
    pub definitions: Vec<Definition>,
}

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub parent: ModuleId,
    pub is_public: bool,
    pub imports: Vec<Import>,
    children: Vec<ModuleId>,
    definitions: Vec<usize>,
}

/// An item that has a name.
pub struct Definition {
    pub name: String,
    pub module: ModuleId,
    pub is_public: bool,
    is_value: bool,
    variants: Vec<String>,
}

/// One leaf of a `use`.
pub struct Import {
    pub path: Vec<String>,
    /// The name that it binds, or `*`.
    pub name: String,
    pub is_public: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Target {
    Module(ModuleId),
    /// A place in [`Scopes::definitions`], and the variant if it is one of an enum.
    Item(usize, Option<String>),
    /// A path into the standard library.
    Foreign(Vec<String>),
}

impl Scopes {
    pub fn add_module(&mut self, parent: ModuleId, name: String, is_public: bool) -> ModuleId {
        let id = self.modules.len();
        self.modules.get_mut(parent).into_iter().for_each(|it| it.children.push(id));
        self.modules.push(Module { name, parent, is_public, ..Module::default() });
        id
    }

    /// Gives the item's place among the definitions, if it has a name.
    pub fn define(&mut self, module: ModuleId, item: &mut Item) -> Option<usize> {
        let is_value = matches!(item, Item::Fn(_) | Item::Const(_) | Item::Static(_));
        let variants = match item {
            Item::Enum(it) => it.variants.iter().map(|it| it.ident.to_string()).collect(),
            _ => Vec::new(),
        };
        let (name, visibility) = label(item).filter(|it| it.0 != "_")?;
        let (name, is_public) = (name.to_string(), matches!(visibility, Visibility::Public(_)));
        self.modules[module].definitions.push(self.definitions.len());
        self.definitions.push(Definition { name, module, is_public, is_value, variants });
        Some(self.definitions.len() - 1)
    }

    pub fn import(&mut self, module: ModuleId, tree: &UseTree, before: &[String], is_public: bool) {
        let then = |name: &syn::Ident| {
            let is_parent = name == "self" && !before.is_empty();
            before.iter().cloned().chain((!is_parent).then(|| name.to_string())).collect::<Vec<_>>()
        };
        let (path, name) = match tree {
            UseTree::Path(it) => return self.import(module, &it.tree, &then(&it.ident), is_public),
            UseTree::Group(it) => {
                return it.items.iter().for_each(|it| self.import(module, it, before, is_public));
            }
            UseTree::Glob(_) => (before.into(), Some("*".into())),
            UseTree::Rename(it) => (then(&it.ident), Some(it.rename.to_string())),
            UseTree::Name(it) => (then(&it.ident), None),
        };
        let name = name.unwrap_or_else(|| path[path.len() - 1].clone());
        self.modules[module].imports.push(Import { path, name, is_public });
    }

    /// What a name means in a module. A function and a module may have the same name.
    pub fn lookup(&self, module: ModuleId, name: &str, is_value: bool) -> Option<Target> {
        self.search(module, name, is_value, 0)
    }

    pub fn resolve(&self, module: ModuleId, path: &[String], is_value: bool) -> Option<Target> {
        self.follow(module, path, is_value, 0)
    }

    fn search(&self, module: ModuleId, name: &str, is_value: bool, depth: u8) -> Option<Target> {
        let scope = &self.modules[module];
        match name {
            // Globs may import each other.
            _ if depth > 12 => return None,
            "crate" => return Some(Target::Module(ROOT)),
            "super" => return Some(Target::Module(scope.parent)),
            "self" if !is_value => return Some(Target::Module(module)),
            "std" | "core" if !is_value => return Some(Target::Foreign(vec!["std".into()])),
            _ => {}
        }
        let fits = |it: &Definition| {
            it.name == name && (it.is_value == is_value || name.starts_with(char::is_uppercase))
        };
        let item = scope.definitions.iter().find(|&&id| fits(&self.definitions[id]));
        let child =
            || scope.children.iter().find(|&&id| !is_value && self.modules[id].name == name);
        let imported = |wanted: &str| {
            scope.imports.iter().filter(|it| it.name == wanted).find_map(|it| {
                let last = (wanted == "*").then(|| name.to_owned());
                let path: Vec<_> = it.path.iter().cloned().chain(last).collect();
                let is_circular = path.len() > 1 && path[0] == name && wanted == "*";
                let target =
                    (!is_circular).then(|| self.follow(module, &path, is_value, depth + 1));
                target?.filter(|it| wanted != "*" || !matches!(it, Target::Foreign(_)))
            })
        };
        (item.map(|&id| Target::Item(id, None)))
            .or_else(|| child().map(|&id| Target::Module(id)))
            .or_else(|| imported(name))
            .or_else(|| imported("*"))
    }

    fn follow(
        &self,
        module: ModuleId,
        path: &[String],
        is_value: bool,
        depth: u8,
    ) -> Option<Target> {
        let mut target = Target::Module(module);
        for (at, name) in path.iter().enumerate() {
            target = match target {
                Target::Module(id) => {
                    self.search(id, name, is_value && at + 1 == path.len(), depth)?
                }
                Target::Item(id, None) if self.definitions[id].variants.contains(name) => {
                    Target::Item(id, Some(name.clone()))
                }
                Target::Item(..) => return None,
                Target::Foreign(path) => Target::Foreign([path, vec![name.clone()]].concat()),
            };
        }
        Some(target)
    }
}
