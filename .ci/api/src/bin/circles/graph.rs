//! Finds the circles among files.

use std::collections::{BTreeMap, BTreeSet};

/// For each file, the other files that it imports from, each with one of the names that it takes.
pub type Imports = BTreeMap<String, BTreeMap<String, String>>;

/// Each group of files that all lead to one another, as a line for each import within the group.
pub fn circles(imports: &Imports) -> BTreeSet<Vec<String>> {
    let mut circles = BTreeSet::new();
    for file in imports.keys() {
        let mut group = reachable(imports, file);
        group.retain(|other| reachable(imports, other).contains(file));
        let lines = group.iter().flat_map(|&from| {
            let within = imports[from].iter().filter(|(to, _)| group.contains(to));
            within.map(move |(to, name)| format!("{from} takes {name} from {to}"))
        });
        if !group.is_empty() {
            circles.insert(lines.collect());
        }
    }
    circles
}

/// The files that one or more imports lead to.
fn reachable<'a>(imports: &'a Imports, start: &'a String) -> BTreeSet<&'a String> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(file) = waiting.pop() {
        let next = imports.get(file).into_iter().flat_map(BTreeMap::keys);
        waiting.extend(next.filter(|&other| found.insert(other)));
    }
    found
}
