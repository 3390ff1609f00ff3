//! `--param`: another value for one of the `params` of the brains in a match.

use anyhow::bail;
use arbitree_worlds::{Lineup, Worlds};

use crate::settings::typed_value;

#[derive(Clone)]
pub(super) struct Override {
    seat: Option<usize>,
    pub name: String,
    value: String,
}

impl Override {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (target, value) = text.split_once('=').ok_or("expected NAME=VALUE or SEAT:NAME=VALUE")?;
        let (seat, name) = match target.split_once(':') {
            Some((seat, name)) => {
                (Some(seat.parse().map_err(|_| format!("`{seat}` is not the number of a seat"))?), name)
            }
            None => (None, target),
        };
        Ok(Self { seat, name: name.trim().to_owned(), value: value.trim().to_owned() })
    }

    pub fn apply(&self, lineup: &mut Lineup, worlds: &Worlds) -> anyhow::Result<()> {
        if let Some(seat) = self.seat.filter(|seat| *seat >= lineup.seats.len()) {
            bail!("there is no seat {seat}: the {} seats count from 0", lineup.seats.len());
        }
        let (mut known, mut found) = (Vec::new(), false);
        for (_, seat) in
            lineup.seats.iter_mut().enumerate().filter(|(index, _)| self.seat.is_none_or(|seat| seat == *index))
        {
            known.extend(seat.brain.params().iter().map(|param| param.name.clone()));
            if let Some(param) = seat.brain.params().iter().find(|param| param.name == self.name) {
                let document =
                    seat.brain.document().clone().with_param(&self.name, typed_value(&self.value, param.value.kind())?);
                seat.brain = worlds.compile_for(lineup.scene.world(), &document)?;
                found = true;
            }
        }
        match arbitree::nearest(&self.name, known.iter().map(String::as_str)) {
            _ if found => Ok(()),
            Some(name) => bail!("no brain has it; did you mean `{name}`?"),
            None if known.is_empty() => bail!("no brain has `params`"),
            None => bail!("no brain has it; there are {}", known.join(", ")),
        }
    }
}
