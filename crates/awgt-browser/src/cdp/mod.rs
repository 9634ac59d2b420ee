//! A connection to a browser's DevTools protocol.
//!
//! Commands are chromiumoxide's generated types. Its own connection is not used, for three reasons:
//! it has no pipe, so a killed awgt would leave its browser behind; it drops any event in which a
//! newer browser uses a new enum value; and it delivers each kind of event on a channel of its own,
//! which loses their order. Here a listener has handled every event before the reply that followed
//! it is delivered.

pub(crate) mod events;
mod transport;

use std::future::Future;
use std::sync::Arc;

use chromiumoxide::Command;
use chromiumoxide::cdp::browser_protocol::target::DetachFromTargetParams;
use chromiumoxide::cdp::js_protocol::runtime::RunIfWaitingForDebuggerParams;
use futures::{Stream, StreamExt};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::sync::{mpsc, oneshot};

use self::events::{Attached, Detached};

#[derive(Debug, thiserror::Error)]
pub(crate) enum CdpError {
    #[error("the browser has gone")]
    Closed,
    #[error("the browser refused {method}: {message}")]
    Refused { method: String, message: String },
    #[error("the browser's answer to {method} cannot be read: {cause}")]
    Unreadable { method: String, cause: serde_json::Error },
}

/// Gets the events of one browser context. It runs on the connection's task, so it must not wait.
pub(crate) trait Listener: Send + Sync {
    /// `session` is the target's that sent the event, or the browser's.
    fn on_event(&self, session: &Session, method: &str, params: &RawValue);
}

/// The browser, or one of its targets: a page, a frame in another process, a worker.
#[derive(Clone)]
pub(crate) struct Session {
    connection: Arc<Connection>,
    id: Option<Arc<str>>,
}

struct Connection {
    outgoing: mpsc::UnboundedSender<String>,
    routes: Mutex<Routes>,
}

type Reply = Result<Box<RawValue>, String>;

#[derive(Default)]
struct Routes {
    closed: bool,
    last_id: u64,
    waiting: FxHashMap<u64, (Option<Arc<str>>, oneshot::Sender<Reply>)>,
    by_context: FxHashMap<String, Arc<dyn Listener>>,
    by_session: FxHashMap<Arc<str>, Arc<dyn Listener>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outgoing<'a, P> {
    id: u64,
    method: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    session_id: Option<&'a str>,
    params: P,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Incoming<'a> {
    id: Option<u64>,
    #[serde(borrow)]
    result: Option<&'a RawValue>,
    error: Option<Refusal>,
    method: Option<&'a str>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
    session_id: Option<&'a str>,
}

#[derive(Deserialize)]
struct Refusal {
    message: String,
}

impl Session {
    /// The browser's own session, over a transport's two halves.
    fn start(
        outgoing: mpsc::UnboundedSender<String>,
        incoming: impl Stream<Item = Vec<u8>> + Send + 'static,
    ) -> Self {
        let connection = Arc::new(Connection { outgoing, routes: Mutex::default() });
        let weak = Arc::downgrade(&connection);
        tokio::spawn(async move {
            let mut incoming = std::pin::pin!(incoming);
            while let Some(message) = incoming.next().await {
                let Some(connection) = weak.upgrade() else { return };
                Self { connection, id: None }.dispatch(&message);
            }
            if let Some(connection) = weak.upgrade() {
                Self { connection, id: None }.close();
            }
        });
        Self { connection, id: None }
    }

    /// Sends the command now, so commands keep their order, and resolves to its answer.
    pub(crate) fn call<C: Command>(
        &self,
        command: C,
    ) -> impl Future<Output = Result<C::Response, CdpError>> + use<C> {
        self.call_as(command)
    }

    /// As [`call`](Self::call), into a type that names only the fields that are needed.
    pub(crate) fn call_as<R: DeserializeOwned, C: Command>(
        &self,
        command: C,
    ) -> impl Future<Output = Result<R, CdpError>> + use<R, C> {
        let method = command.identifier();
        let (sender, reply) = oneshot::channel();
        self.send(&method, command, Some(sender));
        let session = self.clone();
        async move {
            let refused = |message| CdpError::Refused { method: method.to_string(), message };
            match reply.await {
                Ok(Ok(result)) => serde_json::from_str(result.get())
                    .map_err(|cause| CdpError::Unreadable { method: method.to_string(), cause }),
                Ok(Err(message)) => Err(refused(message)),
                Err(_) if session.is_closed() => Err(CdpError::Closed),
                Err(_) => Err(refused("its target has closed".to_owned())),
            }
        }
    }

    /// Sends a command whose answer is of no interest.
    pub(crate) fn post(&self, command: impl Command) {
        self.post_untyped(&command.identifier(), command);
    }

    /// As [`post`](Self::post), for a command that chromiumoxide has no type for.
    pub(crate) fn post_untyped(&self, method: &str, params: impl Serialize) {
        self.send(method, params, None);
    }

    fn send(&self, method: &str, params: impl Serialize, reply: Option<oneshot::Sender<Reply>>) {
        let mut routes = self.connection.routes.lock();
        routes.last_id += 1;
        let id = routes.last_id;
        let message = Outgoing { id, method, session_id: self.id.as_deref(), params };
        if let (false, Ok(text)) = (routes.closed, serde_json::to_string(&message)) {
            tracing::trace!(id, method, "sent");
            routes.waiting.extend(reply.map(|reply| (id, (self.id.clone(), reply))));
            // If the writer has ended, the reader is about to, and fails every call.
            let _ = self.connection.outgoing.send(text);
        }
    }

    /// The session of another target of the same browser.
    pub(crate) fn sibling(&self, id: &str) -> Self {
        Self { connection: Arc::clone(&self.connection), id: Some(id.into()) }
    }

    /// The browser's own session.
    pub(crate) fn root(&self) -> Self {
        Self { connection: Arc::clone(&self.connection), id: None }
    }

    pub(crate) fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.connection.routes.lock().closed
    }

    /// Fails every call, now and later, and lets go of the listeners.
    pub(crate) fn close(&self) {
        let closed = Routes { closed: true, ..Routes::default() };
        let routes = std::mem::replace(&mut *self.connection.routes.lock(), closed);
        for listener in routes.by_context.values() {
            listener.on_event(self, events::CLOSED, RawValue::NULL);
        }
    }

    /// Sends `listener` the events of every target that will be made in the context.
    pub(crate) fn listen(&self, context: &str, listener: Arc<dyn Listener>) {
        self.connection.routes.lock().by_context.insert(context.to_owned(), listener);
    }

    pub(crate) fn stop_listening(&self, context: &str) {
        self.connection.routes.lock().by_context.remove(context);
    }

    fn dispatch(&self, message: &[u8]) {
        match serde_json::from_slice::<Incoming>(message) {
            Ok(Incoming { id: Some(id), result, error, .. }) => {
                tracing::trace!(id, error = error.as_ref().map(|error| &error.message), "answered");
                let waiting = self.connection.routes.lock().waiting.remove(&id);
                if let Some((_, caller)) = waiting {
                    let refusal = || error.map(|error| error.message).unwrap_or_default();
                    let _ = caller.send(result.map(ToOwned::to_owned).ok_or_else(refusal));
                }
            }
            Ok(Incoming { method: Some(method), params: Some(params), session_id, .. }) => {
                tracing::trace!(method, "event");
                let session = session_id.map_or_else(|| self.clone(), |id| self.sibling(id));
                for listener in session.listeners(method, params) {
                    listener.on_event(&session, method, params);
                }
            }
            Ok(_) => {}
            Err(error) => tracing::debug!(%error, "unreadable message from the browser"),
        }
    }

    /// Who gets an event of this session. Keeps the routes current as targets come and go.
    fn listeners(&self, method: &str, params: &RawValue) -> Vec<Arc<dyn Listener>> {
        let mut routes = self.connection.routes.lock();
        match method {
            "Target.attachedToTarget" => {
                let Some(Attached { session_id, target_info }) = events::parse(method, params)
                else {
                    return Vec::new();
                };
                let owner = match &self.id {
                    Some(parent) => routes.by_session.get(parent),
                    None => routes.by_context.get(&target_info.browser_context_id),
                };
                if let Some(owner) = owner.cloned() {
                    routes.by_session.insert(session_id.into(), Arc::clone(&owner));
                    return vec![owner];
                }
                // Somebody else's tab, in a browser that is shared.
                drop(routes);
                self.sibling(&session_id).post(RunIfWaitingForDebuggerParams {});
                self.post(DetachFromTargetParams { session_id: Some(session_id.into()) });
                Vec::new()
            }
            "Target.detachedFromTarget" => {
                let Some(Detached { session_id }) = events::parse(method, params) else {
                    return Vec::new();
                };
                routes.waiting.retain(|_, (session, _)| session.as_deref() != Some(&session_id));
                routes.by_session.remove(session_id.as_str()).into_iter().collect()
            }
            _ => match &self.id {
                Some(id) => routes.by_session.get(id).cloned().into_iter().collect(),
                None => routes.by_context.values().cloned().collect(),
            },
        }
    }
}
