//! Actions as real input: the events that a mouse and a keyboard would send.

use awgt_dom::{Action, Locator, Miss, NodeId, Traits};
use chromiumoxide::cdp::browser_protocol::input::{
    DispatchKeyEventParams, DispatchKeyEventType, DispatchMouseEventParams, DispatchMouseEventType,
    InsertTextParams, MouseButton,
};
use chromiumoxide::keys::get_key_definition;
use futures::future::try_join_all;
use serde_json::Value;

use super::{Fault, Tab};
use crate::cdp::CdpError;
use crate::probe::{self, Readiness};
use crate::sample::Sample;

impl Tab {
    /// `follows_input` says that the page has not been looked at since the last action.
    pub(super) async fn act(
        &mut self,
        action: &Action,
        follows_input: bool,
    ) -> Result<Option<Miss>, Fault> {
        if let Some(url) = action.url() {
            return self.load(url).await.map(|()| None);
        }
        let documents = self.context.monitor.state().network.documents;
        if follows_input
            && (self.snapshot_of != documents
                || self.context.monitor.state().network.navigation.due().is_some())
        {
            self.observe().await?;
        }
        if let Action::Resize { width } = action {
            self.context.evaluate(self.begin_step()).await?;
            self.context.set_width(*width);
            self.context.evaluate(format!("{}.redraw()", probe::HANDLE)).await?;
            return Ok(None);
        }
        let Some(target) = action.target() else {
            self.prepare("scrollToEnd(0)").await?;
            return Ok(None);
        };

        let mut miss = self.act_on(action, target).await?;
        // The page may have changed since it was last looked at, or be about to.
        if miss.is_some() {
            self.observe().await?;
            miss = self.act_on(action, target).await?;
        }
        Ok(miss)
    }

    async fn act_on(&mut self, action: &Action, target: &Locator) -> Result<Option<Miss>, Fault> {
        let Some(node) = target.resolve(&self.snapshot) else {
            return Ok(Some(Miss::NotFound(target.clone())));
        };
        let out_of_use = Traits::COVERED | Traits::DISABLED;
        let usable =
            self.snapshot.get(node).is_some_and(|node| !node.traits.intersects(out_of_use));
        let index = node.0;
        let readiness = match action {
            _ if !usable => Readiness::Unusable,
            Action::Click { .. } => self.click(node, MouseButton::Left, 1).await?,
            Action::DoubleClick { .. } => self.click(node, MouseButton::Left, 2).await?,
            Action::RightClick { .. } => self.click(node, MouseButton::Right, 1).await?,
            Action::Hover { .. } => self.click(node, MouseButton::None, 0).await?,
            Action::Fill { text, .. } => self.fill(node, text).await?,
            Action::Select { option, .. } => {
                self.prepare(&format!("choose({index}, {})", self.literal(option))).await?
            }
            Action::Upload { file, .. } => {
                let Sample { media_type, bytes } = Sample::named(file);
                let name = Value::from(file.as_str());
                self.prepare(&format!("upload({index}, {name}, {media_type:?}, {bytes:?})")).await?
            }
            Action::Press { key, .. } => {
                let readiness = self.prepare(&format!("focus({index})")).await?;
                if let Readiness::Done = readiness {
                    self.press(key).await?;
                }
                readiness
            }
            Action::Scroll { .. } => self.prepare(&format!("scrollToEnd({index})")).await?,
            Action::Open { .. } | Action::Visit { .. } | Action::Resize { .. } => Readiness::Done,
        };
        Ok(match readiness {
            Readiness::Stale => Some(Miss::NotFound(target.clone())),
            Readiness::Unusable => Some(Miss::Unusable(target.clone())),
            Readiness::At { .. } | Readiness::Type | Readiness::Done => None,
        })
    }

    /// Moves the pointer onto the element, and clicks that many times.
    async fn click(
        &self,
        node: NodeId,
        button: MouseButton,
        clicks: i64,
    ) -> Result<Readiness, Fault> {
        let readiness = self.prepare(&format!("aim({}, {})", node.0, clicks == 0)).await?;
        let Readiness::At { x, y } = readiness else { return Ok(readiness) };
        let mut events =
            vec![DispatchMouseEventParams::new(DispatchMouseEventType::MouseMoved, x, y)];
        for count in 1..=clicks {
            events.extend(
                [DispatchMouseEventType::MousePressed, DispatchMouseEventType::MouseReleased].map(
                    |kind| DispatchMouseEventParams {
                        button: Some(button.clone()),
                        click_count: Some(count),
                        ..DispatchMouseEventParams::new(kind, x, y)
                    },
                ),
            );
        }
        // Sent together: a move alone waits for the next frame, but a press behind it does not.
        self.send_input(events).await?;
        Ok(readiness)
    }

    async fn fill(&self, field: NodeId, text: &str) -> Result<Readiness, Fault> {
        // A click would open the browser's own picker, and is not needed where the last field's
        // suggestions lie over this one: the Tab key gets there.
        let kind =
            self.snapshot.get(field).and_then(|node| node.attribute("type")).unwrap_or_default();
        if !matches!(kind, "color" | "range") {
            self.click(field, MouseButton::Left, 1).await?;
        }
        let readiness =
            self.prepare(&format!("prepareField({}, {})", field.0, self.literal(text))).await?;
        if let Readiness::Type = readiness {
            if text.is_empty() {
                self.press("Delete").await?;
            } else {
                // Keys cannot type every script. The release is for listeners that wait for one.
                let typed = self.app.redactor.lock().restore(text);
                self.send_input([InsertTextParams::new(typed)]).await?;
                self.send_input([key_event(DispatchKeyEventType::KeyUp, "Unidentified")]).await?;
            }
        }
        Ok(readiness)
    }

    async fn press(&self, key: &str) -> Result<(), Fault> {
        self.send_input(
            [DispatchKeyEventType::KeyDown, DispatchKeyEventType::KeyUp]
                .map(|kind| key_event(kind, key)),
        )
        .await
    }

    async fn send_input<C: chromiumoxide::Command>(
        &self,
        events: impl IntoIterator<Item = C>,
    ) -> Result<(), Fault> {
        let answers: Vec<_> =
            events.into_iter().map(|event| self.context.page.call(event)).collect();
        match self.context.watched(try_join_all(answers)).await {
            // The input may have replaced the document that was to acknowledge it.
            Ok(_) | Err(Fault::Protocol(CdpError::Refused { .. })) => Ok(()),
            Err(fault) => Err(fault),
        }
    }

    /// Begins a step, and has the probe get an element ready, in one round trip.
    async fn prepare(&self, call: &str) -> Result<Readiness, Fault> {
        let answer = self
            .context
            .evaluate(format!("{} {}.{call}", self.begin_step(), probe::HANDLE))
            .await?;
        Ok(answer.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or(Readiness::Stale))
    }

    /// Closes the gate on writes, and gives the statements that tell the page's probe of the step.
    pub(super) fn begin_step(&self) -> String {
        {
            let mut state = self.context.monitor.state();
            state.guard.touch();
            if !state.guard.signing_in {
                state.targets.arm_workers();
            }
        }
        format!("{}{}.begin();", self.arm_sockets(), probe::HANDLE)
    }

    /// The statement that holds back the page's WebSocket messages, if that is due.
    pub(super) fn arm_sockets(&self) -> String {
        let guard = &self.context.monitor.state().guard;
        if guard.is_touched() && !guard.signing_in && !self.app.rules.allow_writes {
            format!("{};", probe::ARM_SOCKET_GUARD)
        } else {
            String::new()
        }
    }

    /// The text as a JavaScript string, with its secrets back in place.
    fn literal(&self, text: &str) -> Value {
        self.app.redactor.lock().restore(text).into()
    }
}

/// `chord` is a key's name, after those of any modifiers: `Control+Shift+z`.
fn key_event(kind: DispatchKeyEventType, chord: &str) -> DispatchKeyEventParams {
    const SHIFT: i64 = 8;
    let primary = if cfg!(target_os = "macos") { 4 } else { 2 };
    let bits = [
        ("Alt+", 1),
        ("Control+", 2),
        ("Meta+", 4),
        ("Shift+", SHIFT),
        ("ControlOrMeta+", primary),
    ];
    let (mut key, mut modifiers) = (chord, 0);
    while let Some((rest, bit)) =
        bits.iter().find_map(|(name, bit)| Some((key.strip_prefix(name)?, bit)))
    {
        (key, modifiers) = (rest, modifiers | bit);
    }
    let key = if key == "Space" { " " } else { key };
    let known = get_key_definition(key);
    let printable = (key.chars().count() == 1).then_some(key);
    let text = known
        .and_then(|known| known.text)
        .or(printable)
        .filter(|_| kind == DispatchKeyEventType::KeyDown && modifiers & !SHIFT == 0);
    DispatchKeyEventParams {
        key: Some(key.to_owned()),
        code: known.map(|known| known.code.to_owned()),
        windows_virtual_key_code: known.map(|known| known.key_code),
        text: text.map(str::to_owned),
        modifiers: Some(modifiers),
        ..DispatchKeyEventParams::new(kind)
    }
}
