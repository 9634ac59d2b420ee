//! The ways in which UI libraries take links and handlers.

use crate::fixture::cases;

cases! {
    entries_with_props: r#"<template><VList :items="[{ props: { to: '/a' } }, { href: '#/b' }]" />
        </template>"# => "/>/a />/b";
    url_of_a_cell: r##"<template><van-cell url="#/a" /></template>"## => "/>/a";
    callback_props: r#"<template><el-upload :on-success="() => $router.push('/a')"
        :on-progress="() => $router.push('/b')" /></template>"# => "/>/a";
    menu_item_as_event: r#"<template><el-menu-item index="/a" @click="it => $router.push(it.index)" />
        </template>"# => "/>/a";
    key_path: r#"<template><a-menu @click="it => $router.push(it.keyPath[0])">
        <a-menu-item key="/a" /></a-menu></template>"# => "/>/a";
    dataset: r#"<template><b data-next-page="/a" @click="$router.push($event.target.dataset.nextPage)" />
        </template>"# => "/>/a";
    listeners_in_an_object: r#"<template><b v-on="{ click: () => $router.push('/a') }" /></template>"#
        => "/>/a";
    cells_drawn_by_a_column: r#"<template><Table :columns="columns" /></template>
        <script>export default { data() { return { columns: [
          { key: 'name' },
          { render: h => h('Button', { on: { click: () => this.$router.push('/a') } }) },
        ] } } }</script>"# => "/>/a";
}
