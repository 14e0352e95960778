//! Splits a WebAssembly module in two, so that a page can start before all its code has come.
//! Usage: `split MODULE LIST FIRST SECOND`. MODULE must have its functions' names.
//!
//! A function is deferred to SECOND if its name contains a line of LIST, or if only deferred functions
//! call it. FIRST keeps the data, and has a stub wherever it needs a deferred function. A stub calls
//! the export `needDeferred`, which must see that SECOND is instantiated, with FIRST's exports as its
//! imports from `first`. That fills a table, through which the stub then calls the real function.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::{env, error::Error, fs};

use walrus::ir::{Value, Visitor, dfs_in_order};
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, FunctionBuilder, FunctionId, FunctionKind,
    GlobalKind, ImportedFunction, Module, ModuleConfig, RefType, TableId,
};

/// There are 128, of which imported functions take the first.
const SHORT_INDICES: usize = 90;
/// In instructions. The compiler merges small functions that are alike, so their names say little.
const LEAST_DEFERRED: u64 = 60;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, list, first_path, second_path] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: split MODULE LIST FIRST SECOND".into());
    };
    let list = fs::read_to_string(list)?;
    let parts = Vec::from_iter(list.lines().filter(|it| !it.is_empty() && !it.starts_with('#')));
    let (mut first, mut second) = (parse(path)?, parse(path)?);
    let (kept, stubs) = share_out(&first, &parts);
    let table = add_table(&mut first, stubs.len());
    make_stubs(&mut first, &stubs, table)?;
    link(&mut first, &mut second, &kept, &stubs);
    for (module, path) in [(&mut first, first_path), (&mut second, second_path)] {
        walrus::passes::gc::run(module);
        module.emit_wasm_file(path)?;
    }
    Ok(())
}

fn parse(path: &str) -> walrus::Result<Module> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(env::var_os("KEEP_WASM_NAMES").is_some());
    config.generate_producers_section(false).function_order(|module, functions| {
        // The most called get the indices of one byte. The rest compress best beside their like.
        functions.sort_by_key(|function| Reverse(function.uses()));
        let short = functions.len().min(SHORT_INDICES);
        functions[short..].sort_by_key(|function| &module.funcs.get(function.id()).name);
    });
    config.parse_file(path)
}

struct Calls<'a>(&'a mut Vec<FunctionId>);

impl Visitor<'_> for Calls<'_> {
    fn visit_function_id(&mut self, function: &FunctionId) {
        self.0.push(*function);
    }
}

/// The functions that the first module keeps, and the deferred ones that it refers to.
fn share_out(module: &Module, parts: &[&str]) -> (BTreeSet<FunctionId>, Vec<FunctionId>) {
    let imported = module.funcs.iter().filter(|it| matches!(it.kind, FunctionKind::Import(_)));
    let mut wanted = Vec::from_iter(imported.map(|it| it.id()).chain(module.start));
    for export in module.exports.iter() {
        if let ExportItem::Function(function) = export.item {
            wanted.push(function);
        }
    }
    for element in module.elements.iter() {
        if let ElementItems::Functions(functions) = &element.items {
            wanted.extend(functions);
        }
    }
    let (mut kept, mut stubs) = (BTreeSet::new(), BTreeSet::new());
    while let Some(id) = wanted.pop() {
        let function = module.funcs.get(id);
        let is_listed = |name: &String| parts.iter().any(|part| name.contains(part));
        match &function.kind {
            _ if kept.contains(&id) || stubs.contains(&id) => continue,
            FunctionKind::Local(body)
                if body.size() >= LEAST_DEFERRED
                    && function.name.as_ref().is_some_and(is_listed) =>
            {
                stubs.insert(id);
                continue;
            }
            FunctionKind::Local(body) => {
                dfs_in_order(&mut Calls(&mut wanted), body, body.entry_block())
            }
            _ => {}
        }
        kept.insert(id);
    }
    (kept, Vec::from_iter(stubs))
}

fn add_table(module: &mut Module, size: usize) -> TableId {
    module.tables.add_local(false, size as u64, None, RefType::FUNCREF)
}

fn make_stubs(first: &mut Module, stubs: &[FunctionId], table: TableId) -> walrus::Result<()> {
    let need_deferred = first.exports.get_func("needDeferred")?;
    for (slot, &id) in (0..).zip(stubs) {
        let ty = first.funcs.get(id).ty();
        let (params, results) = first.types.params_results(ty);
        let (params, results) = (params.to_vec(), results.to_vec());
        let arguments = Vec::from_iter(params.iter().map(|&param| first.locals.add(param)));
        let mut stub = FunctionBuilder::new(&mut first.types, &params, &results);
        let mut body = stub.func_body();
        body.call(need_deferred);
        for &argument in &arguments {
            body.local_get(argument);
        }
        body.i32_const(slot).call_indirect(ty, table);
        first.funcs.get_mut(id).kind = FunctionKind::Local(stub.local_func(arguments));
    }
    Ok(())
}

/// Leaves the second module only the deferred functions, and has it import all else from the first.
/// Both were parsed from one file, so their items pair up in order.
fn link(
    first: &mut Module,
    second: &mut Module,
    kept: &BTreeSet<FunctionId>,
    stubs: &[FunctionId],
) {
    let table = add_table(second, stubs.len());
    (second.imports, second.exports, second.data, second.elements, second.start) =
        Default::default();
    let mut items: HashMap<_, ExportItem> = HashMap::new();
    let mut import = |kind: walrus::ImportKind, item| {
        let id = second.imports.add("first", "", kind);
        items.insert(id, item);
        id
    };
    for (memory, own) in second.memories.iter_mut().zip(first.memories.iter()) {
        memory.import = Some(import(memory.id().into(), own.id().into()));
        memory.data_segments.clear();
    }
    for (table, own) in second.tables.iter_mut().zip(first.tables.iter()) {
        table.import = Some(import(table.id().into(), own.id().into()));
        table.elem_segments.clear();
    }
    let globals = Vec::from_iter(second.globals.iter().map(|global| global.id()));
    for (id, own) in globals.into_iter().zip(first.globals.iter()) {
        second.globals.get_mut(id).kind = GlobalKind::Import(import(id.into(), own.id().into()));
    }
    let mut deferred = Vec::new();
    for (function, own) in second.funcs.iter_mut().zip(first.funcs.iter()) {
        if kept.contains(&own.id()) {
            let import = import(function.id().into(), own.id().into());
            function.kind = FunctionKind::Import(ImportedFunction { import, ty: function.ty() });
        } else if stubs.contains(&own.id()) {
            deferred.push(function.id());
        }
    }
    let place = ElementKind::Active { table, offset: ConstExpr::Value(Value::I32(0)) };
    second.elements.add(place, ElementItems::Functions(deferred));

    // Only what the second module uses is given a name.
    walrus::passes::gc::run(second);
    for (number, import) in second.imports.iter_mut().enumerate() {
        import.name = number.to_string();
        first.exports.add(&import.name, items[&import.id()]);
    }
}
