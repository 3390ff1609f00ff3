//! A whole tick as JSON, for a game in another language: a [`Step`] in, and an [`Answer`] out.
//!
//! ```
//! use arbitree::step::{Answer, Step};
//! use arbitree::{Brain, Registry};
//!
//! let text = r#"{ "format": 1, "inputs": { "hp": "number" }, "root": { "type": "check", "that": "hp > 0" } }"#;
//! let mut agent = Brain::parse(text, &Registry::new())?.spawn(0);
//!
//! let step: Step = serde_json::from_str(r#"{ "dt": 0.1, "inputs": { "hp": 5 } }"#)?;
//! step.tell(&mut agent)?;
//! agent.tick(&mut (), step.dt)?;
//! assert_eq!(serde_json::to_value(Answer::of(&agent))?["status"], "success");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use crate::agent::inputs::queue_full;
use crate::{AccessError, Agent, Command, check_dt, limits};

/// All that a game tells an agent before one tick. In JSON only `dt` is required.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Written")]
#[non_exhaustive]
pub struct Step {
    /// The seconds since the last tick.
    pub dt: f64,
    /// As [`Agent::set_inputs`] takes them.
    pub inputs: Json,
    /// The events to post.
    pub events: Vec<String>,
    /// Further events, which may have data. In JSON they are under `events` too; if any there has data, all are here.
    pub posts: Vec<Post>,
    /// The host actions that have ended.
    pub finished: Vec<Finished>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Step")]
struct Written {
    dt: f64,
    #[serde(default)]
    inputs: Json,
    #[serde(default)]
    events: Vec<Post>,
    #[serde(default)]
    finished: Vec<Finished>,
}

impl From<Written> for Step {
    fn from(Written { dt, inputs, events, finished }: Written) -> Self {
        match events.iter().all(|event| event.data.is_null()) {
            true => Self {
                dt,
                inputs,
                events: events.into_iter().map(|event| event.name).collect(),
                posts: Vec::new(),
                finished,
            },
            false => Self { dt, inputs, events: Vec::new(), posts: events, finished },
        }
    }
}

/// An event with its data. In JSON it is `"alarm"`, or `{"hit": {"damage": 5}}`.
#[derive(Clone, Debug, PartialEq, Hash)]
#[non_exhaustive]
pub struct Post {
    /// The event.
    pub name: String,
    /// As [`Agent::post_with`] takes it.
    pub data: Json,
}

impl Post {
    /// `data` is an object, or `null`.
    pub fn new(name: impl Into<String>, data: Json) -> Self {
        Self { name: name.into(), data }
    }
}

impl Serialize for Post {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.data.is_null() {
            self.name.serialize(serializer)
        } else {
            serializer.collect_map([(&self.name, &self.data)])
        }
    }
}

impl<'de> Deserialize<'de> for Post {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let post = match Json::deserialize(deserializer)? {
            Json::String(name) => Some(Self::new(name, Json::Null)),
            Json::Object(keys) if keys.len() == 1 => {
                keys.into_iter().find(|(_, data)| data.is_object()).map(|(name, data)| Self::new(name, data))
            }
            _ => None,
        };
        post.ok_or_else(|| serde::de::Error::custom(r#"expected a name, or one with values: {"name": {"field": 5}}"#))
    }
}

/// The end of a host action: `{"id": 1, "status": "success", "returns": {...}}`. The status may be `failure`.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finished {
    id: u64,
    status: Ending,
    #[serde(default)]
    returns: Json,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Success,
    Failure,
}

impl Step {
    /// Whether [`Self::tell`] would accept it. An error's name is a path such as `inputs.hp` or `events[0]`.
    pub fn check(&self, agent: &Agent) -> Result<(), AccessError> {
        self.check_all_but_inputs(agent)?;
        agent.read_inputs(&self.inputs).map(drop).map_err(|error| within("inputs", &self.inputs, error))
    }

    /// Sets the inputs, posts the events and ends the actions, without ticking. A refusal changes nothing.
    pub fn tell(&self, agent: &mut Agent) -> Result<(), AccessError> {
        self.check_all_but_inputs(agent)?;
        agent.set_inputs(&self.inputs).map_err(|error| within("inputs", &self.inputs, error))?;
        self.all_posts().try_for_each(|(event, data)| agent.post_with(event, data))?;
        self.finished.iter().try_for_each(|end| agent.finish(end.id, end.status == Ending::Success, &end.returns))
    }

    fn all_posts(&self) -> impl Iterator<Item = (&str, &Json)> {
        let plain = self.events.iter().map(|event| (event.as_str(), &Json::Null));
        plain.chain(self.posts.iter().map(|post| (post.name.as_str(), &post.data)))
    }

    fn check_all_but_inputs(&self, agent: &Agent) -> Result<(), AccessError> {
        check_dt(self.dt).map_err(|error| AccessError::new("dt", error.to_string()))?;
        let mut queued = agent.queued_events();
        for (index, (event, data)) in self.all_posts().enumerate() {
            let refuse = |error: AccessError| AccessError::new(&format!("events[{index}]"), error.to_string());
            let (declared, _) = agent.brain().read_post(event, data).map_err(refuse)?;
            queued += usize::from(agent.brain().events()[declared].queue);
            if queued > limits::QUEUED_EVENTS {
                return Err(refuse(queue_full(event)));
            }
        }
        for (index, Finished { id, returns, .. }) in self.finished.iter().enumerate() {
            let fits = agent.check_finish(*id, returns);
            fits.map_err(|error| within(&format!("finished[{index}].returns"), returns, error))?;
        }
        Ok(())
    }
}

/// An error about `json`, for a step that holds that at `path`. What is no object is at fault as a whole.
fn within(path: &str, json: &Json, mut error: AccessError) -> AccessError {
    error.name = if json.is_object() { format!("{path}.{}", error.name) } else { path.to_owned() };
    error
}

/// Serializes as an agent's last [`Command`], and its [open actions](Agent::open_actions) under `open`.
#[derive(Debug, Serialize)]
pub struct Answer<'a> {
    #[serde(flatten)]
    command: Command<'a>,
    #[serde(serialize_with = "open_actions")]
    open: &'a Agent,
}

impl<'a> Answer<'a> {
    /// The answer to the agent's last tick or halt.
    pub fn of(agent: &'a Agent) -> Self {
        Self { command: agent.command(), open: agent }
    }
}

fn open_actions<S: Serializer>(agent: &&Agent, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(agent.open_actions())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Brain, Registry};

    #[test]
    fn a_refusal_names_its_field_and_changes_nothing() {
        let text = r#"{ "format": 1, "inputs": { "hp": "number" }, "events": ["hit"],
            "actions": { "dig": { "returns": { "gold": "number" } } }, "root": { "type": "dig" } }"#;
        let mut agent = Brain::parse(text, &Registry::new()).unwrap().spawn(0);
        agent.tick(&mut (), 0.1).unwrap();
        let before = agent.snapshot().to_bytes();
        let ended = |returns: Json| json!([{ "id": 1, "status": "success", "returns": returns }]);
        for (key, wrong, field) in [
            ("dt", json!(-1), "dt"),
            ("inputs", json!({ "hp": "low" }), "inputs.hp"),
            ("inputs", json!([1]), "inputs"),
            ("events", json!(["hit", "hot"]), "events[1]"),
            ("finished", ended(json!({ "tin": 1 })), "finished[0].returns.tin"),
            ("finished", ended(json!(7)), "finished[0].returns"),
        ] {
            let mut step = json!({ "dt": 1, "inputs": { "hp": 5 }, "events": ["hit"], "finished": ended(Json::Null) });
            step[key] = wrong;
            let step: Step = serde_json::from_value(step).unwrap();
            assert_eq!(step.check(&agent).unwrap_err().name, field);
            assert_eq!(step.tell(&mut agent).unwrap_err().name, field);
            assert_eq!(agent.snapshot().to_bytes(), before);
        }
    }
}
