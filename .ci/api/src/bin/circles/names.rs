//! Follows each path, through any re-exports, to the file that defines what it names.

use crate::graph::Imports;
use crate::modules::{Modules, Segments};

pub fn imports(modules: &Modules) -> Imports {
    let mut imports = Imports::new();
    for (here, module) in modules {
        for path in &module.mentioned {
            let mut search = Search { modules, open: Vec::new() };
            if let Some(Found::Item { file, name }) = search.path(here, path, false)
                && file != module.file
            {
                imports.entry(module.file.clone()).or_default().entry(file).or_insert(name);
            }
        }
    }
    imports
}

enum Found {
    Module(Segments),
    Item { file: String, name: String },
}

struct Search<'a> {
    modules: &'a Modules,
    /// The names being looked up, so that globs which lead to each other end.
    open: Vec<(Segments, String)>,
}

impl Search<'_> {
    /// `None` for what is not in this crate. A module and a function can share a name, and
    /// `wants_module` chooses between them at the end of the path.
    fn path(&mut self, from: &Segments, path: &[String], wants_module: bool) -> Option<Found> {
        let mut here = from.clone();
        for (index, segment) in path.iter().enumerate() {
            match segment.as_str() {
                "crate" => here.clear(),
                "super" => _ = here.pop(),
                "self" => {}
                name => match self.name(&here, name, wants_module || index + 1 < path.len()) {
                    Some(Found::Module(module)) => here = module,
                    // The path compiles, so a macro in that module must define the name.
                    None if index > 0 && !self.modules[&here].used.contains_key(name) => {
                        return Some(self.item(&here, name));
                    }
                    found => return found,
                },
            }
        }
        Some(Found::Module(here))
    }

    fn item(&self, module: &Segments, name: &str) -> Found {
        Found::Item { file: self.modules[module].file.clone(), name: name.into() }
    }

    fn name(&mut self, here: &Segments, name: &str, wants_module: bool) -> Option<Found> {
        let module = &self.modules[here];
        let child = [here.clone(), vec![name.into()]].concat();
        let child = self.modules.contains_key(&child).then_some(Found::Module(child));
        let question = (here.clone(), name.to_string());
        if wants_module && child.is_some() || self.open.contains(&question) {
            return child;
        }
        if module.defined.contains(name) {
            return Some(self.item(here, name));
        }
        self.open.push(question);
        let found = match module.used.get(name) {
            Some(path) => self.path(here, path, wants_module),
            None => child.or_else(|| {
                module.globs.iter().find_map(|glob| match self.path(here, glob, true)? {
                    Found::Module(other) => self.name(&other, name, wants_module),
                    Found::Item { .. } => None,
                })
            }),
        };
        self.open.pop();
        found
    }
}
