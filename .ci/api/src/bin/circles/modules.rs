//! Reads a crate's modules: what each defines, and the paths that it mentions.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Expr, ExprLit, Item, ItemMod, Lit, UseTree};

/// A path such as `super::panel::draw`, split at each `::`.
pub type Segments = Vec<String>;

/// Every module, by its path from the crate's root.
pub type Modules = BTreeMap<Segments, Module>;

/// Gives a file's text, if there is such a file.
type Source<'a> = &'a dyn Fn(&Path) -> Option<String>;

#[derive(Default)]
pub struct Module {
    pub file: String,
    pub defined: BTreeSet<String>,
    /// The names that `use` brings in, and the paths that they stand for.
    pub used: BTreeMap<String, Segments>,
    /// The paths before each `::*`.
    pub globs: Vec<Segments>,
    /// Every path in its `use` declarations, its code and its macros.
    pub mentioned: BTreeSet<Segments>,
}

pub fn read(root: &Path, source: Source) -> Result<Modules, String> {
    let mut reader = Reader { source, modules: Modules::new() };
    reader.file(Vec::new(), root, parent(root))?;
    Ok(reader.modules)
}

struct Reader<'a> {
    source: Source<'a>,
    modules: Modules,
}

impl Reader<'_> {
    /// Reads a module that has its own file. Its children's files are in `folder`.
    fn file(&mut self, path: Segments, file: &Path, folder: &Path) -> Result<(), String> {
        let name = file.display();
        let text = (self.source)(file).ok_or_else(|| format!("cannot read {name}"))?;
        let parsed = syn::parse_file(&text).map_err(|error| format!("{name}: {error}"))?;
        self.items(path, file, folder, &parsed.items)
    }

    fn items(
        &mut self,
        path: Segments,
        file: &Path,
        folder: &Path,
        items: &[Item],
    ) -> Result<(), String> {
        let mut module = Module { file: file.display().to_string(), ..Module::default() };
        for item in items {
            let Item::Mod(child) = item else {
                module.defined.extend(name_of(item));
                module.visit_item(item);
                continue;
            };
            let name = child.ident.to_string();
            let (child_folder, plain) = (folder.join(&name), folder.join(format!("{name}.rs")));
            let child_path = [path.clone(), vec![name]].concat();
            if let Some((_, items)) = &child.content {
                self.items(child_path, file, &child_folder, items)?;
            } else if let Some(named) = path_attribute(child).map(|to| parent(file).join(to)) {
                self.file(child_path, &named, parent(&named))?;
            } else if (self.source)(&plain).is_some() {
                self.file(child_path, &plain, &child_folder)?;
            } else {
                self.file(child_path, &child_folder.join("mod.rs"), &child_folder)?;
            }
        }
        self.modules.insert(path, module);
        Ok(())
    }
}

fn parent(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The file that `#[path = "…"]` names.
fn path_attribute(module: &ItemMod) -> Option<String> {
    let attribute = module.attrs.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(file), .. }) => Some(file.value()),
        _ => None,
    }
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

impl Module {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        if let Some(name) = alias.or_else(|| path.last().cloned()) {
            self.used.insert(name, path.clone());
        }
        self.mentioned.insert(path);
    }

    /// A macro's input need not be Rust, so any words that `::` joins are taken as a path.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Segments::new(), 0);
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(word) if colons == 2 && !path.is_empty() => {
                    path.push(word.to_string());
                    self.mentioned.insert(path.clone());
                }
                TokenTree::Ident(word) => path = vec![word.to_string()],
                TokenTree::Group(group) => {
                    path.clear();
                    self.add_tokens(group.stream());
                }
                _ => path.clear(),
            }
            colons = 0;
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Segments::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentioned.insert(path.segments.iter().map(|step| step.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_tokens(call.tokens.clone());
    }

    /// `pub(in crate::rules)` takes nothing from `rules`.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}
