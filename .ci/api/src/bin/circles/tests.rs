use std::path::Path;

use crate::{graph, modules, names};

/// The imports that make circles in a crate whose root is lib.rs.
fn circles(files: &[(&str, &str)]) -> Vec<String> {
    let source = |wanted: &Path| {
        files.iter().find(|(file, _)| Path::new(file) == wanted).map(|(_, text)| text.to_string())
    };
    let modules = modules::read(Path::new("lib.rs"), &source).unwrap();
    graph::circles(&names::imports(&modules)).into_iter().flatten().collect()
}

#[test]
fn a_circle_is_found_however_the_import_is_written() {
    for import in [
        "use crate::a::A;",
        "use super::{a::{A as Other}};",
        "use crate::Exported;",
        "use crate::a::{self}; fn f(_: Vec<a::A>) {}",
        "use crate::a::*; fn f(_: A) {}",
        "fn f() { use crate::a::A; }",
        "fn f() { crate::a::A::new(); }",
        "fn f() { assert!(g(super::a::A)); }",
        "mod inner { use super::super::a::A; }",
    ] {
        let found = circles(&[
            ("lib.rs", "mod a; mod b; pub use a::A as Exported;"),
            ("a.rs", "use crate::b::B; pub struct A;"),
            ("b.rs", &format!("pub struct B; {import}")),
        ]);
        assert_eq!(found, ["a.rs takes B from b.rs", "b.rs takes A from a.rs"], "{import}");
    }
}

#[test]
fn a_circle_of_three_is_shown_without_the_files_outside_it() {
    let found = circles(&[
        ("lib.rs", "mod a; mod b; #[path = \"other.rs\"] mod c; use a::A; struct Outside;"),
        ("a.rs", "use crate::b::B; pub struct A;"),
        ("b.rs", "use crate::c::C; made_by_a_macro!(B);"),
        ("other.rs", "use crate::a::A; pub struct C;"),
    ]);
    let expected =
        ["a.rs takes B from b.rs", "b.rs takes C from other.rs", "other.rs takes A from a.rs"];
    assert_eq!(found, expected);
}

#[test]
fn a_parent_may_re_export_but_not_also_define_what_its_children_take() {
    let with_parent = |parent| {
        circles(&[
            ("lib.rs", "mod a;"),
            ("a/mod.rs", parent),
            ("a/run.rs", "use super::Shared; pub fn run() {}"),
            ("a/shared.rs", "pub struct Shared;"),
        ])
    };
    assert!(with_parent("mod run; mod shared; pub use {run::run, shared::Shared};").is_empty());
    assert_eq!(
        with_parent("mod run; pub use run::run; struct Shared;"),
        ["a/mod.rs takes run from a/run.rs", "a/run.rs takes Shared from a/mod.rs"]
    );
}

#[test]
fn globs_that_lead_to_each_other_end() {
    let found = circles(&[
        ("lib.rs", "mod a; mod b;"),
        ("a.rs", "pub use crate::b::*; fn f(_: String) {}"),
        ("b.rs", "pub use crate::a::*;"),
    ]);
    assert!(found.is_empty());
}

#[test]
fn a_missing_file_is_an_error() {
    let source = |file: &Path| (file == Path::new("lib.rs")).then(|| "mod gone;".to_string());
    assert!(modules::read(Path::new("lib.rs"), &source).is_err());
}
