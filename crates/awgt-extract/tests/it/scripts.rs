//! The ways from a handler to the router.

use crate::fixture::cases;

/// A component whose button calls `go`.
macro_rules! button {
    ($script:literal) => {
        concat!("<template><button @click=\"go\" /></template>", $script)
    };
}

cases! {
    alias_of_this_in_callbacks: button!("<script>export default { methods: {
        go() { const that = this; this.$refs.form.validate(function (ok) { if (ok) that.save() }) },
        save() { post().then(() => setTimeout(() => this.$router.replace('/a'), 500)) } } }</script>") => "/>/a";
    callback_in_options: button!("<script setup>const router = useRouter()
        async function go() { await save(); Modal.confirm({ onOk: () => router.push('/b') }) }</script>") => "/>/b";
    imported_router_and_enum: button!("<script setup lang='ts'>import router from '@/router'
        import { Names } from './names'; const go = () => router.push({ name: Names.B })</script>
        //- src/names/index.ts
        export * from './all'
        //- src/names/all.ts
        export enum Names { A = 'first', B = 'second' }") => "/>/b";
    helper_takes_only_its_argument: button!("<script setup>const { push } = useRouter()
        function open(it) { switch (it) { case 1: push('/a'); break; default: push('/b') } }
        const go = () => open(1)</script>") => "/>/a";
    constant_fallback: button!("<script setup>const router = useRouter(), route = useRoute()
        const go = () => router.push(route.query.redirect || '/a')</script>") => "/>/a";
    table_with_an_unknown_key: button!("<script setup>const homes = { admin: '/a', staff: '/b' }
        const go = () => navigateTo(homes[user.role])</script>") => "/>/a />/b";
    new_tab_and_location: button!("<script>export default { methods: { go() {
        window.open(this.$router.resolve({ name: 'first' }).href); window.location.href = '/#/b' } } }</script>")
        => "/>/a />/b";
        map_and_finally: button!("<script setup>const homes = new Map([['x', '/a'], ['y', '/b']])
        function go() { try { return save() } finally { navigateTo(homes.get('y')) } }</script>") => "/>/b";
    debounced: button!("<script setup>import { debounce } from 'lodash-es'
        const router = useRouter(); const go = debounce(() => router.push('/a'), 100)</script>") => "/>/a";
    mixin: button!("<script>import leave from './leave'; export default { mixins: [leave] }</script>
        //- src/leave.js
        export default { methods: { go() { this.$router.push('/user/' + this.id) } } }") => r"/>/user/:id(\d+)";
    composable: button!("<script setup>import useNav from './nav'; const { go } = useNav('/b')</script>
        //- src/nav.js
        export default path => { const router = useRouter(); return { go: () => router.push(path) } }") => "/>/b";
    class_component: button!("<script lang='ts'>@Component({})
        export default class extends Vue { private to = '/a'; go() { this.$router.push(this.to) } }</script>") => "/>/a";
    vuex_action: button!("<script>import { mapActions } from 'vuex'
        export default { methods: { ...mapActions('user', { go: 'leave' }) } }</script>
        //- src/setup.js
        import Vuex from 'vuex'; import router from './router'
        new Vuex.Store({ modules: { user: { namespaced: true, state: { exit: '/a' }, actions: {
          leave({ dispatch }) { dispatch('finish') }, finish({ state }) { router.push(state.exit) } } } } })") => "/>/a";
    pinia_action: button!("<script setup>import { useUser } from './user'; const { leave: go } = useUser()</script>
        //- src/user.js
        import { defineStore } from 'pinia'; import router from './router'
        export const useUser = defineStore('user', { getters: { exit: () => '/b' },
          actions: { leave() { router.push(this.exit) } } })") => "/>/b";
    event_to_the_parent: r#"<template><Card @pick-page="$router.push($event)" /></template>
        <script setup>import Card from './Card.vue'</script>
        //- src/Card.vue
        <template><b @click="emit('pickPage', '/a')" /></template>
        <script setup>const emit = defineEmits(['pickPage'])</script>"# => "/>/a";
    list_filled_by_a_hook: r#"<template><router-link v-for="it in links" :to="it.to" /></template>
        <script>export default { data: () => ({ links: null }), async mounted() {
          const links = []; for (const id of await ids()) links.push({ to: `/user/${id}` }); this.links = links } }</script>"#
        => r"/>/user/:id(\d+)";
    store_filled_on_the_way: button!(r#"<script setup>import { trail } from './trail'
        const go = () => { trail.value = ['/']; navigateTo('/a') }</script>
        //- src/trail.js
        export const trail = ref([])
        //- src/Page.vue
        <template><router-link v-for="to in trail" :to="to" /></template>
        <script setup>import { trail } from './trail'</script>"#) => r"/>/a /a>/ /b>/ /user/:id(\d+)>/";
}
