use awgt_dom::{Intent, is_hash_route, page_pattern};
use url::Url;

fn url(rest: &str) -> Url {
    format!("https://example.com{rest}").parse().expect("an address")
}

#[test]
fn patterns_mask_ids_and_keep_names() {
    for (address, pattern) in [
        ("/users/17/edit?tab=2#top", "/users/:id/edit"),
        ("/o/3f2b8c1e-77aa-4c1d-9e0f-0123456789ab/", "/o/:id/"),
        ("/catalogue/the-big-book_209/", "/catalogue/:id/"),
        ("/days/2024-05-01", "/days/:id"),
        ("/export/7.csv", "/export/:id.csv"),
        ("/people/ann%40example.com", "/people/:id"),
        ("/commit/a94a8fe5", "/commit/:id"),
        ("/cart;jsessionid=AB12", "/cart"),
        ("/api/v2/oauth2/step-2/2fa/i18n", "/api/v2/oauth2/step-2/2fa/i18n"),
        ("/#/users/7?sort=name", "/#/users/:id"),
        ("/#!/users", "/#!/users"),
        ("/#users/7", "/#users/:id"),
    ] {
        assert_eq!(page_pattern(&url(address)), pattern);
    }
}

#[test]
fn anchors_are_no_routes() {
    for address in ["/", "/#", "/#!", "/#section-2", "/#next=/home"] {
        assert!(!is_hash_route(&url(address)), "{address}");
    }
}

#[test]
fn an_address_tells_its_intent() {
    let cases: [(Intent, &[&str]); 4] = [
        (
            Intent::SignOut,
            &["/logout", "/users/sign_out", "/a/log-out/?next=/", "/logout.php", "/#/logout"],
        ),
        (
            Intent::Destroy,
            &["/items/3/delete/", "/delete/a-slug", "/delete_item/3", "/x.php?action=delete"],
        ),
        (
            Intent::Change,
            &["/posts/3/publish", "/todos/3/toggle", "/cart/add/3", "/?add-to-cart=3"],
        ),
        (
            Intent::Look,
            &[
                "/items/3/edit",
                "/items/new",
                "/admin/user/add/",
                "/post/3",
                "/deleted",
                "/blog/how-to-delete-files",
                "/login?next=/logout",
                "/search?q=delete",
                "/static/logout.svg",
                "/src/pages/logout/index.tsx",
            ],
        ),
    ];
    for (intent, addresses) in cases {
        for address in addresses {
            assert_eq!(Intent::of_url(&url(address)), intent, "{address}");
        }
    }
}
