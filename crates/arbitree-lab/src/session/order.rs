//! What the page can ask of the session. Its side is `web/src/protocol.ts`.

use arbitree::{Brain, Source, Status};
use arbitree_worlds::{Intervention, Match, Part};
use serde::Deserialize;
use serde_json::{Value, json};

use super::breakpoints::Breakpoint;
use super::{Kind, Lineup, Opening, Session, Show, opening};
use crate::Refusal;
use crate::subject::Change;

const FASTEST: f64 = 64.0;
/// The bundled brain that listens to keys and pointer.
const PLAYER: &str = "player";

/// An order that names no seat is about the selected agent.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub(crate) enum Order {
    Open(Lineup),
    OpenReplay { name: String },
    OpenRemote,
    Reset { seed: Option<u64> },
    Play,
    Pause,
    Step,
    Seek { tick: u64 },
    Speed { factor: f64 },
    DropGhost,
    Select { seat: usize },
    Ask { question: Option<Question> },
    Break(Breakpoint),
    Unbreak { node: String },
    Force { node: String, status: Option<Status> },
    SetMemory { name: String, value: Value },
    SetInput { name: String, value: Value },
    Post { event: String },
    Finish { id: u64, success: bool, returns: Value },
    Switch { seat: usize, on: bool },
    Drive { seat: usize, on: bool },
    Control { controls: Value, pressed: bool },
    Act { motors: Value },
    Edit { edit: Value },
    Spawn { brain: String, part: Part },
    Reload,
    Swap { brain: String, text: Option<String>, with: Option<String> },
    SaveScene { name: String, overwrite: bool },
    SaveReplay { name: String, overwrite: bool },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    Motor(String),
    /// By its identity.
    Node(String),
}

impl Session {
    pub(crate) fn obey(&mut self, order: Order) -> Result<(), Refusal> {
        let show = &mut self.show;
        let agent = show.selected;
        match order {
            Order::Open(lineup) => self.open(Opening::Match(lineup))?,
            Order::OpenReplay { name } => self.open(Opening::Replay(name))?,
            Order::OpenRemote => self.open(Opening::Remote)?,
            Order::Reset { seed } => self.reset(seed)?,
            Order::Play => (show.playing, show.stop) = (true, None),
            Order::Pause => show.playing = false,
            Order::Step => {
                show.playing = false;
                self.step();
            }
            Order::Seek { tick } => {
                (show.playing, show.stop) = (false, None);
                show.subject.seek(tick);
            }
            Order::Speed { factor } => self.speed = factor.clamp(1.0 / FASTEST, FASTEST),
            Order::DropGhost => show.ghost = None,
            Order::Select { seat } => show.selected = seat,
            Order::Ask { question } => self.question = question,
            Order::Break(breakpoint) => {
                breakpoint.arm(self.selected_brain()?)?;
                self.set_breakpoint(&breakpoint.node.clone(), Some(breakpoint))?;
            }
            Order::Unbreak { node } => self.set_breakpoint(&node, None)?,
            Order::Force { node, status } => show.intervene(Intervention::Force { agent, node, status })?,
            Order::SetMemory { name, value } => show.intervene(Intervention::SetMemory { agent, name, value })?,
            Order::SetInput { name, value } => show.change(Change::Inputs(json!({ name: value })))?,
            Order::Post { event } => show.change(Change::Post(event))?,
            Order::Finish { id, success, returns } => show.change(Change::Finish { id, success, returns })?,
            Order::Switch { seat, on } => show.intervene(Intervention::Switch { agent: seat, on })?,
            Order::Drive { seat, on } => self.drive(seat, on)?,
            Order::Control { controls, pressed } => {
                if pressed && show.playing {
                    show.controls.pressed = Some(controls.clone());
                }
                show.controls.latest = Some(controls);
                return Ok(());
            }
            Order::Act { motors } => {
                show.playing = false;
                show.intervene(Intervention::Drive { agent, motors })?;
                self.step();
            }
            Order::Edit { edit } => {
                show.intervene(Intervention::Edit { edit })?;
                let game = show.game()?;
                let source = Source::new(game.lineup().scene.source().name(), game.scene_text());
                show.drawn = self.shelf.worlds.scene_from(source).ok();
            }
            Order::Spawn { brain, part } => {
                let brain = self.shelf.brain_for(show.billing.world.as_deref(), &brain)?;
                show.intervene(Intervention::Spawn { part, brain })?;
            }
            Order::Reload => self.reload_saved_brains(),
            Order::Swap { brain, text, with } => self.try_out(&brain, text, with)?,
            Order::SaveScene { name, overwrite } => {
                let text = show.game()?.scene_text();
                self.save(&name, text.as_bytes(), overwrite)?;
            }
            Order::SaveReplay { name, overwrite } => {
                let replay = show.course()?.replay()?;
                self.save(&name, &replay.to_bytes(), overwrite)?;
            }
        }
        self.refocus();
        Ok(())
    }

    fn selected_brain(&self) -> Result<&Brain, Refusal> {
        self.show.subject.brain(self.show.selected).ok_or_else(|| Refusal::new("no brain is shown"))
    }

    fn set_breakpoint(&mut self, node: &str, breakpoint: Option<Breakpoint>) -> Result<(), Refusal> {
        self.breakpoints.set(self.shelf.name_of_brain(self.selected_brain()?), node, breakpoint);
        Ok(())
    }

    /// Starts again, with the brains as they are saved now.
    fn reset(&mut self, seed: Option<u64>) -> Result<(), Refusal> {
        let Show { billing, drawn, selected, taken, .. } = &self.show;
        let Some(lineup) = billing.lineup.clone() else {
            (self.show.playing, self.show.stop) = (billing.kind != Kind::Remote, None);
            self.show.subject.seek(0);
            return Ok(());
        };
        let lineup = Lineup { seed: seed.unwrap_or(lineup.seed), ..lineup };
        let opened = opening::lineup(&self.shelf, lineup, drawn.clone())?;
        let (show, taken) = (Show { drawn: drawn.clone(), selected: *selected, ..Show::new(opened) }, *taken);
        self.present(show);
        taken.map_or(Ok(()), |seat| self.drive(seat, true))
    }

    /// Hands a seat to the user, or back to its brain. Only one is driven at a time.
    fn drive(&mut self, seat: usize, on: bool) -> Result<(), Refusal> {
        if let Some(other) = self.show.taken.filter(|other| on && *other != seat) {
            self.drive(other, false)?;
        }
        let Show { billing, .. } = &self.show;
        let own = billing.lineup.as_ref().and_then(|lineup| lineup.brains.get(seat));
        let own = own.ok_or_else(|| Refusal::new("only a seat of a match can be driven"))?;
        let brain = self.shelf.brain_for(billing.world.as_deref(), if on { PLAYER } else { own })?;
        self.show.intervene(Intervention::Swap { agent: seat, brain })?;
        (self.show.taken, self.show.selected) = (on.then_some(seat), seat);
        Ok(())
    }

    /// What if: runs on from this tick with unsaved text, or with another brain, in place of the one called `name`.
    fn try_out(&mut self, name: &str, text: Option<String>, with: Option<String>) -> Result<(), Refusal> {
        if !self.runs(name) {
            return Err(Refusal::new(format!("no agent here runs {name}")));
        }
        if self.show.subject.position().outcome.is_some() {
            return Err(Refusal::new("the match is over: drag the timeline back first"));
        }
        let (world, new_name) = (self.show.billing.world.as_deref(), with.as_deref().unwrap_or(name));
        let brain = match text {
            Some(text) => self.shelf.compile(world, &self.shelf.draft(new_name, &text)?)?,
            None => self.shelf.brain_for(world, new_name)?,
        };
        self.swap(name, &brain)?;
        let seated = self.show.billing.lineup.iter_mut().flat_map(|lineup| &mut lineup.brains);
        seated.filter(|seated| *seated == name).for_each(|seated| new_name.clone_into(seated));
        Ok(())
    }

    fn save(&self, name: &str, bytes: &[u8], overwrite: bool) -> Result<(), Refusal> {
        if !overwrite && self.shelf.folder.has(name) {
            return Err(Refusal::conflict(format!("{name} is there already")));
        }
        self.shelf.folder.write(name, bytes)
    }
}

impl Show {
    fn game(&mut self) -> Result<&dyn Match, Refusal> {
        self.course()?.game().as_match().ok_or_else(|| Refusal::new("this brain has no world"))
    }
}
