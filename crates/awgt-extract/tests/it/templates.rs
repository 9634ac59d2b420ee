//! The ways in which a template links to a page.

use crate::fixture::{cases, home, transitions};

cases! {
    router_link: r#"<template><router-link to="/a">A</router-link></template>"# => "/>/a";
    to_on_any_component: r#"<template><v-btn to="b" /><teleport to="/a" /></template>"# => "/>/b";
    named_location: r#"<template><RouterLink :to="{ name: 'user', params: { id } }" /></template>"#
        => r"/>/user/:id(\d+)";
    template_literal: r#"<template><router-link :to="`/user/${row.id}?tab=1`" /></template>"#
        => r"/>/user/:id(\d+)";
    other_letter_case: r#"<template><router-link to="/A#top" /></template>"# => "/>/a";
    hash_href: r##"<template><a href="#/a" /><a href="https://example.com/#/b" /></template>"## => "/>/a";
    inline_push: r#"<template>{{ a < b }}<div @click="n++; $router.push('/b')" /></template>"# => "/>/b";
    passive_event: r#"<template><img @error="$router.push('/a')"></template>"# => "";
    menu_in_router_mode: r#"<template><el-menu router><el-sub-menu index="/b">
        <el-menu-item index="/a" /></el-sub-menu></el-menu></template>"# => "/>/a";
    menu_that_only_highlights: r#"<template><el-menu><el-menu-item index="/a" /></el-menu></template>"# => "";
    menu_with_select: r#"<template><el-menu @select="key => $router.push('/' + key)">
        <el-menu-item index="a" /></el-menu></template>"# => "/>/a";
    tabs_with_a_model: r#"<template><el-tabs v-model="tab" @tab-click="$router.push({ name: tab })">
        <el-tab-pane name="second" /></el-tabs></template>
        <script>export default { data: () => ({ tab: 'first' }) }</script>"# => "/>/b";
    menu_made_from_options: r#"<template><n-menu :options="[{ key: 'x', children: [{ key: '/a' }] }]"
        @update:value="$router.push($event)" /></template>"# => "/>/a";
    loop_over_data: r#"<template><template v-for="(it, n) in links">
        <router-link v-if="!it.hidden" :to="it.to" /></template></template>
        <script>export default { data() { return { links: [{ to: '/a' }, { to: '/b', hidden: true }] } } }</script>"#
        => "/>/a";
    loop_over_the_route_table: r#"<template><router-link :to="path"
        v-for="{ path } of $router.options.routes.filter(it => it.meta?.title)" /></template>"# => "/>/a />/b";
    state_may_change: r#"<template><router-link v-if="open" to="/a" /></template>
        <script setup>const open = ref(false)</script>"# => "/>/a";
    prop_and_computed: r#"<template><Tile page="b" /></template>
        <script setup>import Tile from './Tile.vue'; import Unused from './Unused.vue'</script>
        //- src/Tile.vue
        <template><router-link :to="to" /></template>
        <script setup lang="ts">const props = defineProps<{ page: string }>()
        const to = computed(() => `/${props.page}`)</script>
        //- src/Unused.vue
        <template><router-link to="/a" /></template>"# => "/>/b";
    recursive_menu: r#"<template><Tree :node="{ children: [{ children: [{ to: '/b' }] }] }" /></template>
        <script setup>import Tree from './Tree.vue'</script>
        //- src/Tree.vue
        <template><router-link v-if="node.to" :to="node.to" /><Tree v-for="it in node.children" :node="it" /></template>
        <script>export default { props: ['node'] }</script>"# => "/>/b";
    scoped_slot: r#"<template><List><template #row="{ to }"><router-link :to="to" /></template></List></template>
        <script setup>import List from './List.vue'</script>
        //- src/List.vue
        <template><slot name="row" to="/a" /></template>"# => "/>/a";
    global_component: r#"<template><top-bar /></template>
        //- src/setup.js
        import Vue from 'vue'
        Vue.component('TopBar', () => import('./Bar.vue'))
        //- src/Bar.vue
        <template><router-link to="/a" /></template>"# => "/>/a";
    condition_on_the_route: r#"<template><p /></template>
        //- src/App.vue
        <template><router-link v-if="!$route.meta.bare && $route.name !== 'user'" to="/" /></template>"# => "/a>/";
    pug: "<template lang=\"pug\">\ndiv\n  // a(href=\"#/user/1\")\n  b-button.big#go(\n    :to=\"{ name: 'first' }\",\n    disabled\n  ) Go\n  p It's #[router-link(to='/b') here].\n</template>"
        => "/>/a />/b";
    jsx_and_h: r#"<script lang="tsx">import { h } from 'vue'; import { RouterLink } from 'vue-router'
        export default defineComponent({ setup() { const router = useRouter()
          return () => <div>{['/a'].map(it => <b onClick={() => router.push(it)} />)}{h(RouterLink, { to: '/b' })}</div>
        } })</script>"# => "/>/a />/b";
}

#[test]
fn each_command_of_a_drop_down_has_its_own_edge() {
    let graph = home(
        r#"<template><el-dropdown @command="run">
        <el-dropdown-item command="help">Help</el-dropdown-item>
        <el-dropdown-item command="out">Sign out</el-dropdown-item></el-dropdown></template>
        <script>export default { methods: { run(it) { if (it === 'out') this.$router.push('/a') } } }</script>"#,
    );
    let edges: Vec<_> = transitions(&graph).map(|edge| (edge.source.line, &edge.to[..])).collect();
    assert_eq!(edges, [(3, "/a")]);
}

#[test]
fn a_selector_has_the_translated_label() {
    let graph = home(
        r#"<template><button @keyup.enter="$router.push('/a')">{{ $t('nav.go') }}</button></template>
        //- src/locales/en.yaml
nav:
  go: Onward"#,
    );
    let edge = transitions(&graph).next().unwrap();
    assert!(edge.selector.contains("Onward"), "{}", edge.selector);
    assert_eq!(edge.event, "keyup.enter");
}

#[test]
fn a_button_of_the_app_counts_where_it_is_used() {
    let graph = home(
        r#"<template><Btn @click="$router.push('/a')" /></template><script setup>import Btn from './Btn.vue'</script>
        //- src/Btn.vue
        <template><button @click="$emit('click')" /></template>"#,
    );
    let files: Vec<_> = transitions(&graph).map(|edge| &edge.source.file).collect();
    assert_eq!(files, ["src/Home.vue"]);
}

#[test]
fn a_link_to_no_route_is_dead() {
    let graph = home(
        "<template>\n<router-link to='/gone' /><a href='/api/file' /><n-modal to='body' /></template>",
    );
    let dead: Vec<_> =
        graph.dead_links.iter().map(|it| format!("{} {}", it.target, it.source)).collect();
    assert_eq!(dead, ["/gone src/Home.vue:2"]);
}

cases! {
    a_prop_that_is_not_passed_has_its_default: r#"<template><div><List wide /></div></template>
        <script setup>import List from './Outer.vue'</script>
        //- src/Outer.vue
        <template><List v-bind="$attrs" /></template>
        <script setup>import List from './List.vue'</script>
        //- src/List.vue
        <template><router-link v-if="wide" to="/a" /><router-link v-if="more" to="/b" /></template>
        <script>export default { props: ['wide', 'more'] }</script>"# => "/>/a";
    a_path_with_a_parameter_is_not_the_root: r#"//- src/App.vue
        <template><router-link v-if="$route.path === '/'" to="/a" /></template>"# => "/>/a";
}
