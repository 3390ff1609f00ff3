//! The server: who may ask, and what can be asked.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};

use crate::library::Library;
use crate::session::{Order, Viewer};
use crate::{Refusal, Reply, Shared, blocking, page};

const BODY_BYTES: usize = 16 << 20;
/// How long a page that has seen everything waits before the session is looked at again.
const IDLE: Duration = Duration::from_millis(5);

/// A lab that has its port, and has yet to [`run`](Server::run).
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    lab: Shared,
}

impl Server {
    pub(crate) fn bind(lab: Shared, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, lab })
    }

    /// Where a browser finds the page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves until the process ends. It blocks, and must not be called from an async runtime.
    pub fn run(self) -> io::Result<()> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| {
                stream.set_nodelay(true).ok();
            });
            axum::serve(listener, routes(self.lab)).await
        })
    }
}

fn routes(lab: Shared) -> Router {
    Router::new()
        .route("/api/library", get(library))
        .route("/api/session", post(obey))
        .route("/api/updates", get(updates))
        .nest("/api/editing", crate::editing::routes())
        .nest("/api/contests", crate::contests::routes())
        .fallback(get(page::serve))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(middleware::from_fn(refuse_strangers))
        .with_state(lab)
}

/// Any site can make a browser send requests to loopback, under its own origin or a host name that it points here.
fn is_from_our_page(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    host.parse::<Authority>().is_ok_and(|host| matches!(host.host(), "127.0.0.1" | "localhost"))
        && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}

async fn refuse_strangers(request: Request, next: Next) -> Response {
    if is_from_our_page(request.headers()) {
        next.run(request).await
    } else {
        Refusal::forbidden("the lab answers only its own page, at 127.0.0.1 or localhost").into_response()
    }
}

async fn library(State(lab): State<Shared>) -> Reply<Library> {
    blocking(move || Ok(Library::of(&lab.workspace))).await
}

async fn obey(State(lab): State<Shared>, Json(order): Json<Order>) -> Reply<()> {
    blocking(move || lab.session().obey(order)).await
}

async fn updates(State(lab): State<Shared>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(|socket| async {
        follow(socket, lab).await;
    })
}

/// Answers each `next` from the page with the next update. The session runs only while some page asks.
async fn follow(mut socket: WebSocket, lab: Shared) -> Option<()> {
    let mut viewer = Viewer::default();
    let mut asked = false;
    loop {
        while !asked {
            asked = hear(&socket.recv().await?.ok()?, &mut viewer);
        }
        let lab = lab.clone();
        let looking = tokio::task::spawn_blocking(move || {
            let mut session = lab.session();
            session.keep_up();
            (viewer.update(&mut session), viewer)
        });
        let update;
        (update, viewer) = looking.await.ok()?;
        asked = update.is_none();
        match update {
            Some(update) => socket.send(Message::text(update)).await.ok()?,
            // Listening meanwhile notices a new question, and a page that has closed.
            None => {
                if let Ok(message) = tokio::time::timeout(IDLE, socket.recv()).await {
                    hear(&message?.ok()?, &mut viewer);
                }
            }
        }
    }
}

/// Whether a message asks for the next update. Any other is the page's own question, as JSON.
fn hear(message: &Message, viewer: &mut Viewer) -> bool {
    let text = message.to_text().unwrap_or_default();
    if let Ok(question) = serde_json::from_str(text) {
        viewer.ask(question);
    }
    text == "next"
}
