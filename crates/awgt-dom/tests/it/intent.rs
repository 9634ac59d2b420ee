use awgt_dom::{Intent, concerns_accounts};

use crate::page;

/// Checks the intent of the last control of each page.
fn assert_all(intent: Intent, pages: impl IntoIterator<Item = impl AsRef<str>>) {
    for html in pages {
        let html = html.as_ref();
        let found = page(html).controls().last().map(|control| control.intent);
        assert_eq!(found, Some(intent), "{html}");
    }
}

fn buttons(names: &str) -> impl Iterator<Item = String> {
    names.split(", ").map(|name| format!("<button>{name}</button>"))
}

fn links(names: &str) -> impl Iterator<Item = String> {
    names.split(", ").map(|name| format!(r#"<a href="/x">{name}</a>"#))
}

#[test]
fn signing_out_is_known_in_many_languages_and_by_icon() {
    let names = "Log out, Sign Out (ann), Abmelden, Se déconnecter, Cerrar sesión, Sair, Esci, \
        Uitloggen, Wyloguj się, Выйти, ÇIKIŞ, 退出登录, ログアウト, 로그아웃, تسجيل الخروج";
    assert_all(Intent::SignOut, links(names).chain(buttons(names)));
    assert_all(
        Intent::SignOut,
        [
            r#"<a href="/x"><i class="fa-solid fa-right-from-bracket"></i></a>"#,
            r#"<button><svg data-testid="LogoutIcon"></svg></button>"#,
            r#"<button><i class="material-icons" aria-hidden="true">exit_to_app</i></button>"#,
            r#"<a href="/accounts/logout/">Bye</a>"#,
            r#"<form action="/logout" method="post"><button>Bye</button></form>"#,
        ],
    );
}

#[test]
fn deleting_is_known_by_name_icon_method_and_question() {
    let names = "Delete, Remove member, Seite löschen, Supprimer, Удалить, 删除, 削除する, 삭제, \
        Cancel subscription";
    assert_all(Intent::Destroy, links(names).chain(buttons(names)));
    assert_all(
        Intent::Destroy,
        [
            r##"<button><svg><use href="#icon-bin"/></svg></button>"##,
            r#"<span onclick class="el-icon-delete"></span>"#,
            r#"<a href="/items/3" data-method="delete">Go</a>"#,
            r#"<button title="Delete">−</button>"#,
            "<ul><li>Milk <button>×</button><li>Tea <button>×</button></ul>",
            "<dialog open>Delete this? <button>No</button><button>OK</button></dialog>",
        ],
    );
}

#[test]
fn changing_needs_a_button_or_a_plain_verb() {
    assert_all(Intent::Change, buttons("Save, Save and close, Add, Create user, Archive, 保存"));
    assert_all(Intent::Change, links("Publish, Add to cart, Mark as read"));
    assert_all(
        Intent::Change,
        [
            r#"<form method="post"><button>Go on</button></form>"#,
            r#"<button role="switch">Notifications</button>"#,
            r#"<button><i class="bi bi-plus"></i></button>"#,
        ],
    );
}

#[test]
fn what_leads_to_a_form_or_a_view_only_looks() {
    let names = "Edit, Add, Add user, Archive, Trash, How to delete files, Deleted items, Saved";
    assert_all(Intent::Look, links(names));
    assert_all(Intent::Look, buttons("Edit, New invoice, Apply filters, Show deleted, 退出全屏"));
    assert_all(
        Intent::Look,
        [
            r#"<button data-bs-toggle="modal">Add bill</button>"#,
            r#"<button class="drop-shadow clear-both"><i class="fa fa-lock"></i>Rights</button>"#,
            r#"<div role="tab">Publish</div>"#,
            r#"<form><input type="checkbox" name="public"></form>"#,
            r#"<label><input type="checkbox">Show done</label>"#,
        ],
    );
}

#[test]
fn closing_and_answering_a_cookie_banner_dismiss() {
    assert_all(Intent::Dismiss, buttons("Close, Cancel, ×, Schließen, 取消, Accept cookies"));
    assert_all(
        Intent::Dismiss,
        [
            r#"<div traits="FIXED">We use cookies. <button>Reject all</button></div>"#,
            r#"<div id="cookie-bar"><button>Alle akzeptieren</button></div>"#,
            r#"<button class="btn-close"></button>"#,
            "<dialog open>Welcome! <button>OK</button></dialog>",
        ],
    );
}

#[test]
fn account_matters_are_known_in_many_languages() {
    for text in ["/admin/auth/user/", "changePassword", "Benutzerkonto", "Пользователи", "修改密码"]
    {
        assert!(concerns_accounts(text), "{text}");
    }
    for text in ["Authors", "Accounting", "Contacts", ""] {
        assert!(!concerns_accounts(text), "{text}");
    }
}
