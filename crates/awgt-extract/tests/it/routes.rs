//! The ways in which an app declares its pages.

use awgt_graph::{EdgeKind, Flavor, Mode};

use crate::fixture::{graph, pages, pairs, write};

#[test]
fn nested_routes_and_redirects() {
    let graph = graph(
        "//- src/routes.js
        import Page from './Page.vue'; import more from './more'
        export default [
          { path: '/', redirect: { name: 'list' } },
          { path: '/old/:id', redirect: to => `/pets/${to.params.id}` },
          { path: '/pets', component: Page, children: [
            { path: '', name: 'list', component: Page, alias: '/animals' },
            { path: ':id', component: Page }, { path: '/top', component: Page } ] },
          ...more,
        ].concat({ path: '/:rest(.*)*', component: Page })
        //- src/more.js
        export default ['x', 'y'].map(it => ({ path: `/${it}`, component: 'Page' }))",
    );
    assert_eq!(pages(&graph), "/pets /pets/:id /top /x /y");
    assert_eq!(pairs(&graph, EdgeKind::Redirect), "/>/pets /old/:id>/pets/:id");
    assert_eq!(graph.pages[0].aliases, ["/animals"]);
}

#[test]
fn vue_2_with_a_base_and_lazy_components() {
    let graph = graph(
        "//- src/router.js
        import Router from 'vue-router'
        export default new Router({ mode: 'history', base: '/shop', routes: [
          { path: '/', component: resolve => require(['./Home'], resolve) },
          { path: '/a', component: require('./Page.vue').default }, { path: '*', redirect: '/' } ] })
        //- src/Home.vue
        <template><a href='/shop/a' /></template>",
    );
    let router = &graph.router;
    assert_eq!(
        (router.flavor, router.mode, &router.base[..]),
        (Flavor::V3, Mode::History, "/shop/")
    );
    assert_eq!(pairs(&graph, EdgeKind::Action), "/>/a");
}

#[test]
fn tables_from_a_glob_behind_a_configured_alias() {
    let graph = graph(
        "//- vite.config.js
        import path from 'path'
        export default () => ({ resolve: { alias: { tables: path.resolve(__dirname, 'src/modules') } } })
        //- src/routes.js
        const modules = import.meta.glob('tables/*.js', { eager: true }), routes = []
        Object.keys(modules).forEach(key => routes.push(modules[key].default))
        export default routes
        //- src/modules/one.js
        export default { path: '/one', component: {} }
        //- src/modules/deep/two.js
        export default { path: '/two', component: {} }",
    );
    assert_eq!(pages(&graph), "/one");
}

#[test]
fn routes_added_by_a_guard_a_handler_or_through_storage() {
    let graph = graph(
        r#"//- src/setup.js
        import router from './router'; import './stored-routes'
        router.beforeEach(() => { if (isAdmin()) router.addRoute('first', { path: 'admin', component: {} }) })
        //- src/stored-routes.js
        export const stored = [{ path: '/stored', component: {} }]
        //- src/Home.vue
        <template><b @click="$router.addRoutes([{ path: '/late', component: {} }]); $router.push('/late')" /></template>"#,
    );
    assert_eq!(pages(&graph), r"/ /a /a/admin /b /late /stored /user/:id(\d+)");
    assert_eq!(pairs(&graph, EdgeKind::Action), "/>/late");
}

#[test]
fn nuxt_pages_layouts_and_automatic_imports() {
    let app = write(
        r#"//- package.json
        { "devDependencies": { "nuxt": "^3.15.0" } }
        //- layouts/default.vue
        <template><SiteLogo /><slot /></template>
        //- components/site/Logo.vue
        <template><NuxtLink to="/" /></template>
        //- composables/pets.ts
        export const openPet = (id: number) => navigateTo({ name: 'pets-id', params: { id } })
        //- pages/index.vue
        <template><b @click="openPet(1)" /></template>
        //- pages/pets/[id].vue
        //- pages/[...rest].vue
        //- pages/(account)/login.vue
        <script setup>definePageMeta({ layout: false })</script>"#,
    );
    let graph = awgt_extract::extract(app.path()).unwrap();
    assert_eq!(pages(&graph), "/ /login /pets/:id");
    assert_eq!(pairs(&graph, EdgeKind::Action), "/>/pets/:id /pets/:id>/");
}

#[test]
fn routes_that_a_vite_plugin_makes_from_files() {
    let graph = graph(
        "//- src/routes.js
        export { routes as default } from 'vue-router/auto-routes'
        //- src/pages/users.vue
        //- src/pages/users/index.vue
        //- src/pages/users/[[tab]].vue
        //- src/pages/old.vue
        <script setup>definePage({ path: '/new' })</script>",
    );
    assert_eq!(pages(&graph), "/new /users /users/:tab?");
}

#[test]
fn route_blocks_in_json_and_yaml() {
    let graph = graph(
        "//- src/routes.js
        export { default } from '~pages'
        //- src/pages/index.vue
        <template><router-link :to=\"{ name: 'me' }\" /></template>
        <route>{ path: '/start' }</route>
        //- src/pages/user.vue
        <route lang='yaml'>\nname: me\npath: /me\n</route>",
    );
    assert_eq!(pairs(&graph, EdgeKind::Action), "/start>/me");
}

#[test]
fn vue_router_3_prefers_a_name_to_a_path() {
    let graph = graph(
        r#"//- src/router.js
        import Router from 'vue-router'; import routes from './routes'
        export default new Router({ routes })
        //- src/Home.vue
        <template><router-link :to="{ name: 'first', path: '/b' }" /></template>"#,
    );
    assert_eq!(pairs(&graph, EdgeKind::Action), "/>/a");
}
