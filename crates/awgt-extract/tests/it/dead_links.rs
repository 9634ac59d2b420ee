//! A link is called dead only if it cannot work.

use awgt_graph::Graph;

use crate::fixture::home;

const GONE: &str = "<template><router-link to='/gone' /></template>\n";

fn dead(graph: &Graph) -> Vec<&str> {
    graph.dead_links.iter().map(|it| it.target.as_str()).collect()
}

fn with_route(template: &str, route: &str) -> Graph {
    home(&format!(
        "<template>{template}</template>\n//- src/setup.js
        import router from './router'; router.addRoute({route})"
    ))
}

#[test]
fn routes_from_a_server_turn_a_dead_link_into_a_diagnostic() {
    for route in ["it", "{ path: it.url, component: {} }"] {
        let graph = home(&format!(
            "{GONE}//- src/setup.js
            import router from './router'
            fetch('/menus').then(menus => menus.forEach(it => router.addRoute({route})))"
        ));
        assert_eq!(dead(&graph), [""; 0]);
        assert!(graph.diagnostics[0].message.contains("/gone"), "{route}");
    }
}

#[test]
fn a_declared_route_that_is_added_later_hides_no_dead_link() {
    let graph = with_route("<router-link to='/gone' />", "{ path: '/c', component: {} }");
    assert_eq!(dead(&graph), ["/gone"]);
}

#[test]
fn a_link_to_404_is_meant_for_the_catch_all() {
    let links = "<router-link to='/404' /><router-link to='/gone' />";
    assert_eq!(dead(&with_route(links, "{ path: '/:rest(.*)*', component: {} }")), ["/gone"]);
}

#[test]
fn unknown_text_may_be_several_segments() {
    let links = r#"<router-link :to="'/shop/' + rest" /><router-link :to="'/a/' + id" />"#;
    let graph = with_route(links, "{ path: '/:lang?/shop/cart/items', component: {} }");
    assert_eq!(dead(&graph), ["/a/${…}"]);
}

#[test]
fn a_pattern_from_the_route_table_is_no_dead_link() {
    let graph = home(
        r#"<template><router-link v-for="it in $router.options.routes" :to="it.path" /></template>"#,
    );
    assert_eq!(dead(&graph), [""; 0]);
}

#[test]
fn a_target_made_from_the_current_route_has_to_fail_on_every_page() {
    let graph = home(
        r#"//- src/App.vue
        <template><b @click="$router.push($route.path + 'a')" />
        <b @click="$router.push($route.path + 'gone')" v-if="$route.path === '/'" /></template>"#,
    );
    assert_eq!(dead(&graph), ["/gone"]);
}

#[test]
fn an_undecided_pattern_may_sort_targets_out() {
    let graph = home(
        r#"<template><b v-for="name in ['first', 'site']" @click="go(name)" /></template>
        <script>export default { methods: { go(name) {
          if (/^(?!f)/.test(name)) return
          this.$router.push({ name })
        } } }</script>"#,
    );
    assert_eq!(dead(&graph), [""; 0]);
}
