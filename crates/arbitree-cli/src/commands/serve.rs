//! `arbitree serve`

use std::net::IpAddr;
use std::sync::Arc;

use arbitree_server::{Options, Server};
use serde_json::json;

use crate::{App, Verdict};

/// Serve brains over HTTP to a game in any language
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arbitree serve reflex\n  \
    curl -X PUT localhost:5000/step -d '{\"monster_visible\":true}'\n\n\
    GET /v1/openapi.json describes the protocol.")]
pub(crate) struct Args {
    /// Files or bundled names; a file is reloaded when it changes. HunterAI's /init and /step use the first
    #[arg(required = true, value_name = "BRAIN")]
    brains: Vec<String>,
    /// 0 picks a free port
    #[arg(long, default_value_t = Options::default().port)]
    port: u16,
    /// Listen on this address instead of loopback; it needs a token
    #[arg(long, value_name = "ADDRESS")]
    host: Option<IpAddr>,
    /// Require `Authorization: Bearer TOKEN` of every request
    #[arg(long, env = "ARBITREE_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Let web pages of this origin call the server (repeatable; `*` for all)
    #[arg(long, value_name = "ORIGIN")]
    cors: Vec<String>,
    /// How many agents there may be at once
    #[arg(long, value_name = "N", default_value_t = Options::default().max_agents)]
    max_agents: usize,
    /// Game time of each PUT /step [default: a tick of the brain's world, or else 1]
    #[arg(long, value_name = "SECONDS")]
    dt: Option<f64>,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let mut options = Options::default();
    options.host = args.host;
    options.port = args.port;
    options.token = args.token;
    options.cors = args.cors;
    options.max_agents = args.max_agents;
    options.dt = args.dt;
    // Whoever started the server may have closed the pipe, which is no reason to stop serving.
    options.log =
        Arc::new(|line| drop(std::io::Write::write_all(&mut std::io::stderr(), format!("{line}\n").as_bytes())));

    let server = Server::bind(app.worlds.clone(), &args.brains, options).map_err(|error| match error {
        arbitree_server::Error::Brain(diagnostics) => diagnostics.into(),
        arbitree_server::Error::Options(message) => app.usage(message),
        other => anyhow::Error::from(other),
    })?;
    let brains: Vec<_> = server.brains().collect();
    let started = json!({ "url": server.url(), "port": server.address().port(), "brains": brains });
    app.print(&started, || format!("Serving {} at {} (Ctrl-C stops it)", brains.join(", "), server.url()))?;
    server.run()?;
    Ok(Verdict::Done)
}
