//! A loopback web server that remembers what it was asked.

use std::future::IntoFuture;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use axum::serve::Listener;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{oneshot, watch};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::{ServerConfig, pki_types::PrivateKeyDer};
use url::Url;

/// How long [`Server::wait_for`] waits. Only a failing test takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// What a [`Server`] serves.
///
/// Every site answers 204 to anything under `/seen/`, so a page can prove that something happened
/// with `fetch("/seen/it")`.
///
/// ```
/// use awgt_testkit::Site;
/// use axum::routing::get;
///
/// let server = Site::new().route("/api/ping", get("pong")).start();
/// assert!(server.url("/api/ping").as_str().starts_with("http://127.0.0.1:"));
/// assert!(!server.saw("GET /api/ping"));
/// ```
#[must_use]
#[derive(Debug)]
pub struct Site {
    routes: Router,
    folder: Option<PathBuf>,
    host: Ipv4Addr,
    tls: bool,
    layers: Vec<fn(Router) -> Router>,
}

impl Default for Site {
    fn default() -> Self {
        Self::new()
    }
}

impl Site {
    /// A site on 127.0.0.1 with no pages.
    pub fn new() -> Self {
        Self {
            routes: Router::new().route("/seen/{*what}", any(StatusCode::NO_CONTENT)),
            folder: None,
            host: Ipv4Addr::LOCALHOST,
            tls: false,
            layers: Vec::new(),
        }
    }

    /// Serves this folder's files where no route matches. `/a` is `a`, `a.html` or `a/index.html`.
    pub fn files(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// Adds a route.
    pub fn route(mut self, path: &str, handler: axum::routing::MethodRouter) -> Self {
        self.routes = self.routes.route(path, handler);
        self
    }

    /// Wraps routes and files alike, as in `|site| site.layer(..)`.
    pub fn wrap(mut self, layer: fn(Router) -> Router) -> Self {
        self.layers.push(layer);
        self
    }

    /// Listens on 127.0.0.2, which shares no cookies with 127.0.0.1.
    pub fn on_other_host(mut self) -> Self {
        self.host = Ipv4Addr::new(127, 0, 0, 2);
        self
    }

    /// Speaks HTTPS, with a self-signed certificate.
    pub fn self_signed(mut self) -> Self {
        self.tls = true;
        self
    }

    /// Serves the site on a free port.
    ///
    /// # Panics
    /// If no port can be had.
    pub fn start(self) -> Server {
        self.try_start().expect("the test server starts")
    }

    fn try_start(self) -> io::Result<Server> {
        let Self { mut routes, folder, host, tls, layers } = self;
        if let Some(folder) = folder {
            routes =
                routes.fallback(async move |method: Method, uri: Uri| file(&folder, &method, &uri));
        }
        let log = Log::default();
        let app = layers
            .into_iter()
            .fold(routes, |routes, layer| layer(routes))
            .layer(middleware::from_fn_with_state(log.clone(), record));

        let socket = std::net::TcpListener::bind((host, 0))?;
        socket.set_nonblocking(true)?;
        let scheme = if tls { "https" } else { "http" };
        let origin = format!("{scheme}://{}", socket.local_addr()?);
        let origin = Url::parse(&origin).map_err(io::Error::other)?;
        let acceptor = tls.then(self_signed_acceptor).transpose()?;

        // A runtime of its own lets a test block on a child process, and dropping that runtime
        // cuts every open connection, as when an app dies.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(socket)?
        };
        match acceptor {
            Some(acceptor) => {
                runtime.spawn(axum::serve(Tls { listener, acceptor }, app).into_future())
            }
            None => runtime.spawn(axum::serve(listener, app).into_future()),
        };
        let (stop, stopped) = oneshot::channel::<()>();
        let thread = std::thread::spawn(move || drop(runtime.block_on(stopped)));
        Ok(Server { origin, log, running: Some((stop, thread)) })
    }
}

/// A running [`Site`]. Dropping it closes its port and its connections.
#[derive(Debug)]
pub struct Server {
    origin: Url,
    log: Log,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// The address of a path on this server.
    ///
    /// # Panics
    /// If `path` is no path.
    pub fn url(&self, path: &str) -> Url {
        self.origin.join(path).expect("a valid path")
    }

    /// Every request so far, in order of arrival.
    pub fn requests(&self) -> Vec<Received> {
        self.log.borrow().clone()
    }

    /// Every request so far, each as `GET /path?query`.
    pub fn lines(&self) -> Vec<String> {
        self.log.borrow().iter().map(|request| request.line.clone()).collect()
    }

    /// How many requests' lines start like this.
    pub fn count(&self, start: &str) -> usize {
        self.log.borrow().iter().filter(|request| request.line.starts_with(start)).count()
    }

    /// Whether a request's line starts like this.
    pub fn saw(&self, start: &str) -> bool {
        self.count(start) > 0
    }

    /// The first request whose line starts like this, once it has come.
    ///
    /// # Panics
    /// If none comes.
    pub async fn wait_for(&self, start: &str) -> Received {
        let find = |log: &[Received]| log.iter().find(|it| it.line.starts_with(start)).cloned();
        let mut log = self.log.subscribe();
        drop(tokio::time::timeout(PATIENCE, log.wait_for(|log| find(log).is_some())).await);
        find(&self.requests()).unwrap_or_else(|| panic!("no `{start}` in {:#?}", self.lines()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            drop(thread.join());
        }
    }
}

/// A request as the server got it.
#[derive(Clone, Debug)]
pub struct Received {
    /// The method, path and query: `GET /users?page=2`.
    pub line: String,
    /// The headers.
    pub headers: HeaderMap,
    /// The body, as text.
    pub body: String,
}

impl Received {
    /// The value of a header.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

type Log = watch::Sender<Vec<Received>>;

async fn record(State(log): State<Log>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let received = Received {
        line: format!("{} {}", head.method, head.uri),
        headers: head.headers.clone(),
        body: String::from_utf8_lossy(&body).into_owned(),
    };
    log.send_modify(|log| log.push(received));
    next.run(Request::from_parts(head, Body::from(body))).await
}

fn file(folder: &Path, method: &Method, uri: &Uri) -> Response {
    if ![Method::GET, Method::HEAD].contains(method) || uri.path().contains("..") {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    let path = folder.join(uri.path().trim_start_matches('/'));
    let candidates = [path.clone(), path.join("index.html"), path.with_added_extension("html")];
    let found = candidates.iter().find_map(|path| Some((path, std::fs::read(path).ok()?)));
    let Some((path, bytes)) = found else {
        return (StatusCode::NOT_FOUND, "Not found").into_response();
    };
    let content_type = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css",
        Some("json" | "map") => "application/json",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    ([(header::CONTENT_TYPE, content_type)], bytes).into_response()
}

fn self_signed_acceptor() -> io::Result<TlsAcceptor> {
    let made =
        rcgen::generate_simple_self_signed(["app.test".to_owned()]).map_err(io::Error::other)?;
    let key = PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
    #[expect(deprecated, reason = "`ring` lacks only post-quantum keys, which no test needs")]
    let config = ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.into()], key)
        .map_err(io::Error::other)?;
    Ok(TlsAcceptor::from(Arc::new(config)))
}

struct Tls {
    listener: TcpListener,
    acceptor: TlsAcceptor,
}

impl Listener for Tls {
    type Io = tokio_rustls::server::TlsStream<TcpStream>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, Self::Addr) {
        // A browser that refuses the certificate ends the handshake, which must not end the server.
        loop {
            let (stream, address) = Listener::accept(&mut self.listener).await;
            if let Ok(stream) = self.acceptor.accept(stream).await {
                return (stream, address);
            }
        }
    }

    fn local_addr(&self) -> io::Result<Self::Addr> {
        self.listener.local_addr()
    }
}
