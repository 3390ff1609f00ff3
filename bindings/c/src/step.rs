//! A whole tick as JSON, in the shape that `arbitree serve` takes and gives.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::boundary::{Error, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub dt: f64,
    #[serde(default)]
    inputs: Json,
    #[serde(default)]
    events: Vec<String>,
    #[serde(default)]
    finished: Vec<Report>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Report {
    id: u64,
    status: Ending,
    #[serde(default)]
    returns: Json,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Success,
    Failure,
}

pub(crate) fn parse<T: DeserializeOwned>(json: &str, name: &str) -> Result<T> {
    let value: Json =
        serde_json::from_str(json).map_err(|error| Error::new(name, format!("it is not JSON: {error}")))?;
    serde_path_to_error::deserialize(value)
        .map_err(|error| Error::new(error.path().to_string().trim_end_matches('.'), error.inner()))
}

impl Step {
    pub fn check(&self, agent: &arbitree::Agent) -> Result<()> {
        arbitree::check_dt(self.dt)?;
        for (index, event) in self.events.iter().enumerate() {
            agent.brain().event(event).map_err(|error| Error::new(&format!("events[{index}]"), error))?;
        }
        for (index, report) in self.finished.iter().enumerate() {
            let fits = agent.check_finish(report.id, &report.returns);
            fits.map_err(|error| Error::from(error).within(&format!("finished[{index}].returns")))?;
        }
        agent.brain().check_inputs(&self.inputs).map_err(|error| Error::from(error).within("inputs"))
    }

    /// Tells the agent all but `dt`. A refusal changes nothing.
    pub fn tell(&self, agent: &mut arbitree::Agent) -> Result<()> {
        self.check(agent)?;
        agent.set_inputs(&self.inputs)?;
        for event in &self.events {
            agent.post_named(event)?;
        }
        for report in &self.finished {
            agent.finish(report.id, report.status == Ending::Success, &report.returns)?;
        }
        Ok(())
    }
}

pub(crate) fn answer(agent: &arbitree::Agent) -> String {
    let mut answer = json!(agent.command());
    answer["open"] = json!(agent.open_actions().collect::<Vec<_>>());
    answer.to_string()
}
