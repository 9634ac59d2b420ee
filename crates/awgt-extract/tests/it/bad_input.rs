//! Folders and files that are not what they should be.

use awgt_extract::{ExtractError, extract};
use awgt_graph::EdgeKind;

use crate::fixture::{home, pairs, transitions, write, write_app};

const LINK: &str = "<template>\n<router-link to='/a' /></template>\n";

#[test]
fn a_broken_script_gives_its_line_and_the_rest_of_the_graph() {
    let graph = home(&format!("{LINK}<script>\nconst = 1</script>"));
    let sources: Vec<_> = graph.diagnostics.iter().map(|it| it.source.to_string()).collect();
    assert_eq!(sources, ["src/Home.vue:4"]);
    assert_eq!(pairs(&graph, EdgeKind::Action), "/>/a");
}

#[test]
fn a_bom_and_crlf_change_nothing() {
    assert_eq!(home(&format!("\u{feff}{}", LINK.replace('\n', "\r\n"))), home(LINK));
}

#[test]
fn a_folder_without_a_router_says_what_was_looked_for() {
    let error = extract(write("//- src/main.js\nconsole.log(1)").path()).unwrap_err();
    assert!(error.to_string().contains("createRouter"), "{error}");
    assert!(matches!(extract("no/such/folder".as_ref()), Err(ExtractError::Unreadable { .. })));
}

#[test]
fn a_monorepo_gives_its_one_app_or_lists_them() {
    let repository = write("//- package.json\n{}");
    let add = |name| {
        let app = write_app(&format!("//- src/Home.vue\n{LINK}"));
        std::fs::rename(app.keep(), repository.path().join(name)).unwrap();
        extract(repository.path())
    };
    assert_eq!(transitions(&add("shop").unwrap()).next().unwrap().source.file, "shop/src/Home.vue");
    assert!(matches!(add("admin"), Err(ExtractError::SeveralApps { apps, .. }) if apps.len() == 2));
}

#[cfg(unix)]
#[test]
fn links_packages_and_output_are_not_entered() {
    let app = write_app(&format!(
        "//- src/Home.vue\n{LINK}//- src/setup.js\nimport 'broken'; import '../dist/x'
        //- node_modules/broken/index.js\n(((\n//- dist/x.js\n((("
    ));
    std::os::unix::fs::symlink(app.path(), app.path().join("src/loop")).unwrap();
    assert_eq!(extract(app.path()).unwrap(), home(LINK));
}

#[test]
fn endless_or_enormous_code_costs_no_edge() {
    let deep = 50_000;
    let scripts = [
        "export * from './setup'; import { x } from './setup'; x.y".to_owned(),
        "const f = it => [f({ it }), f({ it }), f({ it }), f({ it })]; f({}); while (true) {}"
            .to_owned(),
        "const a = { get b() { return a.b } }; a.c = a; structuredClone(a); a.b".to_owned(),
        format!("let s = 'x', l = [1]; {}", "s += s; l = [...l, ...l];\n".repeat(100)),
        format!("{}{}", "[\n".repeat(deep), "]\n".repeat(deep)),
        format!("x = {}1", "1 +\n".repeat(deep)),
        "var a=1;".repeat(400_000),
    ];
    for script in scripts {
        let graph = home(&format!("{LINK}//- src/setup.js\n{script}"));
        assert_eq!(pairs(&graph, EdgeKind::Action), "/>/a", "{script:.60}");
    }
}

#[test]
fn endless_templates_and_routes_end() {
    let nested = format!(
        "<template><Home /><Home />{}<router-link to='/a' /></template>",
        "<div>".repeat(20_000)
    );
    assert_eq!(pairs(&home(&nested), EdgeKind::Action), "/>/a");
    let graph = home(&format!(
        "{LINK}//- src/routes.js
        const self = {{ path: '/', component: () => import('./Home.vue'), children: [] }}
        self.children.push(self, self)
        export default [self, {{ path: '/a', redirect: '/b' }}, {{ path: '/b', redirect: '/a' }}]"
    ));
    assert_eq!((graph.pages.len(), transitions(&graph).count()), (1, 0));
}

#[test]
fn no_prefix_of_a_component_is_a_failure() {
    let html = r#"<template><a v-for="(é, i) in [1]" :to="`/é${é}`" #x @click.é='a<b'>{{ "é" }}&amp;</a></template>"#;
    let pug = "<template lang='pug'>\np.é(a='é', :b=\"[1]\"): i é #[b(c) é]\n  | é\n</template>";
    for text in [html, pug] {
        for (end, _) in text.char_indices() {
            assert_eq!(home(&text[..end]).pages.len(), 4);
        }
    }
}

/// A widget that leads somewhere only the last time that it is used.
fn after_idle_widgets(count: usize) -> awgt_graph::Graph {
    home(&format!(
        r#"<template><div>{}<Widget :act="() => $router.push('/a')" /></div></template>
        <script setup>import Widget from './Widget.vue'</script>
        //- src/Widget.vue
        <template>{}<b @click="act()" /></template><script setup>defineProps(['act'])</script>"#,
        "<Widget />".repeat(count),
        "<i />".repeat(1000),
    ))
}

#[test]
fn idle_work_is_skipped_only_in_a_large_app_and_then_with_a_diagnostic() {
    let small = after_idle_widgets(30);
    assert_eq!(pairs(&small, EdgeKind::Action), "/>/a");
    assert_eq!(small.diagnostics, []);
    assert!(after_idle_widgets(300).diagnostics[0].message.contains("skipped in this file"));
}

#[test]
fn a_template_in_another_file_gives_a_diagnostic() {
    assert!(home("<template src='./a.html' />").diagnostics[0].message.contains("another file"));
}
