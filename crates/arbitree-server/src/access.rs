//! Who may call: the token, the origins of web pages, and the name by which the server was reached.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::wire::Refusal;
use crate::{Error, Options};

pub(crate) struct Access {
    token: Option<String>,
    origins: Vec<String>,
}

impl Access {
    pub fn new(options: &Options) -> Result<Self, Error> {
        match (&options.token, options.host) {
            (Some(token), _) if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) => {
                return Err(Error::Options("a token is one or more ASCII characters, without spaces".into()));
            }
            (None, Some(host)) if !host.is_loopback() => {
                return Err(Error::Options(format!("other machines can reach {host}, so it needs a token")));
            }
            _ => {}
        }
        let origins = options.cors.iter().map(|origin| normal_origin(origin)).collect::<Result<_, _>>()?;
        Ok(Self { token: options.token.clone(), origins })
    }

    pub fn guard(self, router: Router) -> Router {
        let access = Arc::new(self);
        let router = router.layer(middleware::from_fn_with_state(Arc::clone(&access), admit));
        if access.origins.is_empty() {
            return router;
        }
        router.layer(
            CorsLayer::new()
                .allow_origin(AllowOrigin::predicate(move |origin, _| access.allows(origin)))
                .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
                .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
                .max_age(std::time::Duration::from_secs(600)),
        )
    }

    fn allows(&self, origin: &HeaderValue) -> bool {
        self.origins.iter().any(|allowed| allowed == "*" || allowed == origin)
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        // A page can send a POST without asking first, so leaving out the CORS headers would not stop it.
        if headers.get(header::ORIGIN).is_some_and(|origin| !self.allows(origin)) {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "Origin", "web pages may call only if --cors names them"));
        }
        match &self.token {
            Some(token) if !bearer(headers).is_some_and(|given| given.as_bytes().ct_eq(token.as_bytes()).into()) => {
                Err(Refusal::new(StatusCode::UNAUTHORIZED, "Authorization", "send `Bearer` and the server's token"))
            }
            // A page whose own name is made to resolve to loopback is of the same origin, but still sends that name.
            None if headers.get(header::HOST).is_some_and(|host| !is_loopback(host)) => Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "Host",
                "without a token, use `localhost` or a loopback address",
            )),
            _ => Ok(()),
        }
    }
}

async fn admit(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    match access.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => {
            let mut response = refusal.into_response();
            if response.status() == StatusCode::UNAUTHORIZED {
                response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
            }
            response
        }
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn is_loopback(host: &HeaderValue) -> bool {
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    })
}

/// An origin as browsers write it, from one as people paste it.
fn normal_origin(origin: &str) -> Result<String, Error> {
    if origin == "*" {
        return Ok(origin.to_owned());
    }
    match origin.parse().map(Uri::into_parts) {
        Ok(axum::http::uri::Parts { scheme: Some(scheme), authority: Some(authority), .. }) => {
            Ok(format!("{scheme}://{authority}").to_lowercase())
        }
        _ => Err(Error::Options(format!("`{origin}` is not an origin: write it like http://localhost:8080"))),
    }
}
