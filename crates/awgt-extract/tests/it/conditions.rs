//! When an edge can be taken, and the moves that no element causes.

use awgt_graph::EdgeKind;

use crate::fixture::{graph, home, pairs, transitions};

#[test]
fn directives_give_conditions() {
    let graph = home(
        r#"<template><div v-show="ready"><router-link v-if="user.admin" to="/a" />
        <router-link v-else to="/b" /></div></template>"#,
    );
    let conditions: Vec<_> = transitions(&graph).map(|edge| edge.condition.as_deref()).collect();
    assert_eq!(conditions, [Some("ready && user.admin"), Some("ready && !user.admin")]);
}

#[test]
fn menus_built_for_different_roles_are_arms_of_one_group() {
    let graph = home(
        r#"<template><router-link v-for="it in menu" :to="it.to" /></template>
        <script setup>const menu = computed(() => { if (role === 1) return [{ to: '/a' }]
        return [{ to: '/b' }] })</script>"#,
    );
    let arms = transitions(&graph)
        .map(|it| (it.condition.as_deref(), it.branch.map(|it| (it.group, it.arm))));
    assert_eq!(
        arms.collect::<Vec<_>>(),
        [(Some("role === 1"), Some((2, 0))), (Some("!(role === 1)"), Some((2, 1)))]
    );
}

#[test]
fn pages_without_a_common_role_are_marked() {
    let graph = home(
        "<template><router-link to='/a' /></template>
        //- src/routes.js
        export default [{ path: '/', component: () => import('./Home.vue'), meta: { roles: ['staff'] } },
          { path: '/a', component: {}, meta: { requiresAuth: true, roles: ['admin'] } }]",
    );
    assert_eq!(graph.pages[1].condition.as_deref(), Some("requiresAuth && roles in [admin]"));
    let edge = transitions(&graph).next().unwrap();
    assert_eq!(edge.condition.as_deref(), Some("CROSS_ROLE: staff -> admin"));
}

#[test]
fn a_guard_redirects_only_from_the_pages_that_it_guards() {
    let graph = graph(
        "//- src/setup.js
        import router from './router'
        router.beforeEach((to, from, next) => to.meta.bare && !token() ? next('/') : next())
        router.beforeEach(to => { if (to.name === 'first' && isLocked()) return { name: 'second' } })",
    );
    assert_eq!(pairs(&graph, EdgeKind::Guard), "/a>/b /b>/");
}

#[test]
fn an_interceptor_is_no_action_of_the_button_that_sends_a_request() {
    let graph = home(
        r#"<template><b @click="request()" /></template><script setup>import request from './http'</script>
        //- src/http.js
        import axios from 'axios'; import router from './router'
        axios.interceptors.response.use(it => it, () => router.push('/a'))
        export default () => axios.get('/').then(it => it.status === 403 && router.push('/a'))"#,
    );
    assert_eq!(pairs(&graph, EdgeKind::Action), "");
    assert_eq!(pairs(&graph, EdgeKind::Guard), r"/>/a /b>/a /user/:id(\d+)>/a");
}

#[test]
fn back_leads_to_the_pages_that_lead_here() {
    let graph = home(
        r#"<template><router-link to="/a" /></template>
        //- src/Page.vue
        <template><b @click="$router.go(-1)" /></template>"#,
    );
    assert_eq!(pairs(&graph, EdgeKind::Back), "/a>/");
}
