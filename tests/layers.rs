//! The source's imports run one way, and its lower layers leave the operating system alone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

/// A path such as `search::depth::Depth`, with or without its start.
type Name = Vec<String>;

/// What one file names, outside its tests.
#[derive(Default)]
struct Module {
    children: Vec<String>,
    mentions: Vec<Name>,
    /// What `pub use` passes on. Those who take it depend on the file that defines it.
    exports: BTreeMap<String, Name>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists
        .filter(|list| list.path.is_ident("cfg"))
        .map(|list| list.tokens.to_string())
        .any(|condition| condition == "test" || condition.starts_with("all (test"))
}

fn leaves(tree: &UseTree) -> Vec<Name> {
    match tree {
        UseTree::Path(path) => leaves(&path.tree)
            .into_iter()
            .map(|rest| [vec![path.ident.to_string()], rest].concat())
            .collect(),
        UseTree::Name(name) => vec![vec![name.ident.to_string()]],
        UseTree::Rename(rename) => vec![vec![rename.ident.to_string()]],
        UseTree::Glob(_) => vec![Vec::new()],
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(child) if is_for_tests(&child.attrs) => {}
            Item::Mod(child) => self.children.push(child.ident.to_string()),
            Item::Use(import) if matches!(import.vis, syn::Visibility::Inherited) => {
                self.mentions.extend(leaves(&import.tree));
            }
            Item::Use(export) => {
                let names = leaves(&export.tree).into_iter();
                self.exports.extend(names.map(|name| (name.last().unwrap().clone(), name)));
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.mentions.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

struct Source(BTreeMap<Name, Module>);

impl Source {
    fn read() -> Self {
        let (mut modules, mut unread) = (BTreeMap::new(), vec![Name::new()]);
        while let Some(name) = unread.pop() {
            let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name.join("/"));
            let files = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
            let text = files.iter().find_map(|path| fs::read_to_string(path).ok()).unwrap();
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&text).unwrap());
            unread
                .extend(module.children.iter().map(|it| [name.clone(), vec![it.clone()]].concat()));
            modules.insert(name, module);
        }
        Self(modules)
    }

    /// The module that defines what a path names, seen from another.
    fn home(&self, from: &[String], path: &[String]) -> Name {
        let Some((first, rest)) = path.split_first() else { return from.to_vec() };
        let module = &self.0[from];
        match first.as_str() {
            "crate" => self.home(&[], rest),
            "super" => self.home(&from[..from.len() - 1], rest),
            _ if module.children.contains(first) => self.home(&[from, &path[..1]].concat(), rest),
            _ => match module.exports.get(first).filter(|source| source.len() > 1) {
                Some(source) => self.home(from, source),
                None => from.to_vec(),
            },
        }
    }

    fn imports(&self, name: &Name) -> BTreeSet<Name> {
        let homes = self.0[name].mentions.iter().map(|path| self.home(name, path));
        homes.filter(|home| home != name).collect()
    }

    /// A folder's place in `lib.rs`.
    fn layer(&self, folder: &str) -> usize {
        self.0[&Name::new()].children.iter().position(|child| child == folder).unwrap()
    }

    fn files(&self) -> impl Iterator<Item = (&Name, &Module)> {
        self.0.iter().filter(|(name, _)| !name.is_empty())
    }
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    let source = Source::read();
    for (name, _) in source.files() {
        for import in source.imports(name) {
            assert!(source.layer(&import[0]) <= source.layer(&name[0]), "{name:?} uses {import:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let source = Source::read();
    let edges: Vec<_> = source.files().map(|(name, _)| (name, source.imports(name))).collect();
    assert!(edges.iter().map(|(_, imports)| imports.len()).sum::<usize>() > 300);
    let mut left: BTreeMap<&Name, BTreeSet<Name>> = edges.into_iter().collect();
    // A file that imports none of the others, or that none of them imports, is in no circle.
    let is_an_end = |name: &Name, left: &BTreeMap<&Name, BTreeSet<Name>>| {
        left[name].iter().all(|import| !left.contains_key(import))
            || left.values().all(|imports| !imports.contains(name))
    };
    while let Some(end) = left.keys().copied().find(|name| is_an_end(name, &left)) {
        left.remove(end);
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}

#[test]
fn the_command_line_and_the_browser_search_only_through_the_api() {
    let source = Source::read();
    for (name, module) in source.files().filter(|(name, _)| ["cli", "web"].contains(&&*name[0])) {
        for path in &module.mentions {
            let home = source.home(name, path).join("::");
            let starts_searches = ["search::engine", "search::request"].contains(&&*home)
                || path.iter().any(|word| word == "Analyst");
            assert!(!starts_searches, "{name:?} uses {path:?}");
        }
    }
}

#[test]
fn below_the_front_ends_nothing_touches_the_system() {
    let barred = ["fs", "io", "thread", "process", "Instant", "SystemTime", "RandomState"];
    let source = Source::read();
    for (name, module) in source.files() {
        // These two traits open nothing, and a compressor needs them for bytes in memory.
        let is_trait = |path: &Name| matches!(path[path.len() - 1].as_str(), "Read" | "Write");
        let is_barred = |path: &&Name| {
            path[0] == "std" && !is_trait(path) && path.iter().any(|it| barred.contains(&&**it))
        };
        let found = module.mentions.iter().find(is_barred);
        assert!(
            found.is_none() || source.layer(&name[0]) >= source.layer("system"),
            "{name:?}: {found:?}"
        );
    }
}
