//! What the probe sees.

use awgt_dom::{Action, ControlKind, Driver, Event, NodeId, Traits};

use crate::support::{click, open, outline, serve, tab_on};

#[tokio::test(flavor = "multi_thread")]
async fn sees_the_controls_that_a_person_could_use() {
    let server = serve(
        "<nav><a href=/orders>Orders</a></nav><h1>Shop</h1>
         <label>Name <input></label><label><input type=checkbox> Gift</label>
         <label>Size <select><option>Small<option>Large</select></label>
         <button>Save</button><button disabled>Undo</button><button hidden>Redo</button>
         <div id=card>More</div><script>card.addEventListener('click', () => {})</script>",
    );
    let page = outline(&open(&mut tab_on(&server).await, &server).await);
    let lines = page.controls().iter().map(|control| match &control.kind {
        ControlKind::Link(url) => format!("Link to {}: {}", url.path(), control.name),
        kind => format!("{kind:?}: {}", control.name),
    });
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"), @r"
    Link to /orders: Orders
    TextField: Name
    Toggle: Gift
    Select: Size
    Button: Save
    Button: More
    ");
}

#[tokio::test(flavor = "multi_thread")]
async fn works_among_replaced_and_frozen_built_ins() {
    let server = serve(
        "<h1>Before</h1><button onclick='document.querySelector(`h1`).append(` and after`)'>Go</button>
         <script>
           const broken = () => { throw new Error('replaced') };
           JSON.stringify = setTimeout = requestAnimationFrame = getComputedStyle = broken;
           Promise = Map = URL = Element.prototype.getBoundingClientRect = broken;
           Array.prototype.toJSON = Object.prototype.toJSON = broken;
           [Object.prototype, Array.prototype, Function.prototype].forEach(Object.freeze);
         </script>",
    );
    let mut tab = tab_on(&server).await;
    let page = open(&mut tab, &server).await;
    let after = click(&mut tab, &page, "Go").await;
    assert_eq!(outline(&after).heading(), "Before and after");
    let mut events = page.events.iter().chain(&after.events);
    assert_eq!(events.find(|event| !matches!(event, Event::Response(_))), None);
}

#[tokio::test(flavor = "multi_thread")]
async fn uses_the_last_of_five_thousand_rows() {
    let server = serve(&format!(
        "<h1>Rows</h1><table>{}<tr><td>Last<td><button onclick='document.title = `Used`'>Show</button></table>",
        "<tr><td>Row<td><button>View</button>".repeat(4999)
    ));
    let mut tab = tab_on(&server).await;
    let page = open(&mut tab, &server).await;
    let rows = outline(&page);
    let buttons = rows.controls().iter().filter(|control| control.kind == ControlKind::Button);
    assert_eq!(buttons.count(), 5000);
    assert_eq!(click(&mut tab, &page, "Show").await.snapshot.title, "Used");
}

#[tokio::test(flavor = "multi_thread")]
async fn waits_for_a_long_chain_of_timers_with_no_delay() {
    let server = serve(
        "<h1>Waiting</h1><button onclick='next(30)'>Go</button><script>
           const next = left => setTimeout(() => left ? next(left - 1) : document.querySelector('h1').append(' no more'));
         </script>",
    );
    let mut tab = tab_on(&server).await;
    let page = open(&mut tab, &server).await;
    assert_eq!(outline(&click(&mut tab, &page, "Go").await).heading(), "Waiting no more");
}

#[tokio::test(flavor = "multi_thread")]
async fn presses_chords_and_resizes_until_the_next_load() {
    let server = serve(
        "<h1></h1><script>
           const say = text => document.querySelector('h1').append(`${text};`);
           say(innerWidth);
           addEventListener('resize', () => say(innerWidth));
           addEventListener('keydown', event => say([event.key, event.ctrlKey, event.shiftKey]));
         </script>",
    );
    let mut tab = tab_on(&server).await;
    let page = outline(&open(&mut tab, &server).await);
    assert!(page.root().unwrap().traits.contains(Traits::ON_KEY | Traits::ON_RESIZE));
    let press = Action::Press { target: page.locator(NodeId(0)), key: "Control+Shift+z".into() };
    let steps = [press.into(), Action::Resize { width: Some(380) }.into()];
    let after = outline(&tab.perform(&steps).await.unwrap());
    assert_eq!(after.heading().replace(' ', ""), "1280;z,true,true;380;");
    assert!(outline(&open(&mut tab, &server).await).heading().ends_with("1280;"));
}
