//! Flags and values that several commands read alike.

use anyhow::anyhow;
use arbitree::{Type, Value};
use arbitree_worlds::limits::MATCH_SECONDS;

/// What `play` and `lab` both take in place of the scene's own, so that one shows the match that the other plays.
#[derive(clap::Args)]
pub(crate) struct Terms {
    /// The team of each seat, in place of the scene's. An empty name, or `None` for a tank, fights alone.
    #[arg(long, value_delimiter = ',', value_name = "TEAM,...")]
    teams: Vec<String>,
    /// In seconds of game time, in place of the scene's.
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    pub time_limit: Option<f64>,
}

impl Terms {
    /// By seat, or empty if the flag was not given.
    pub fn teams(&self) -> Vec<Option<String>> {
        self.teams.iter().map(|team| Some(team.trim().to_owned()).filter(|team| !team.is_empty())).collect()
    }
}

fn time_limit(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= MATCH_SECONDS);
    seconds.ok_or_else(|| format!("it must be a number above 0 and at most {MATCH_SECONDS}"))
}

/// The VALUE of a `NAME=VALUE`: JSON, but text needs no quotes.
pub(crate) fn typed_value(text: &str, kind: Type) -> anyhow::Result<Value> {
    match (kind, text.parse::<f64>()) {
        (Type::Text, _) => Ok(text.into()),
        (Type::Number, Ok(number)) => Ok(number.into()),
        _ => {
            let json = serde_json::from_str(text).unwrap_or_else(|_| text.into());
            Value::from_json(&json, kind).map_err(|cause| anyhow!(cause))
        }
    }
}
