//! `--log` and `--watch`: what is printed while a match runs.

use std::io;

use arbitree::files::printable;
use arbitree::{Event, Observer};
use arbitree_worlds::Match;

use crate::App;

pub(super) struct Commentary<'a> {
    app: &'a App,
    /// One for each agent, if their logs are wanted.
    listeners: Option<Vec<Listener>>,
    watch: bool,
}

/// What one agent has logged in this tick.
#[derive(Default)]
struct Listener(Vec<String>);

impl Observer for Listener {
    fn see(&mut self, event: Event) {
        if let Event::Logged { message, .. } = event {
            self.0.push(message.replace(char::is_control, " "));
        }
    }
}

impl<'a> Commentary<'a> {
    pub fn start(game: &dyn Match, log: bool, watch: bool, app: &'a App) -> io::Result<Self> {
        let commentary = Self { app, listeners: log.then(Vec::new), watch };
        commentary.draw(game)?;
        Ok(commentary)
    }

    /// Plays one tick, and tells of it.
    pub fn step(&mut self, game: &mut dyn Match) -> io::Result<()> {
        let Some(listeners) = &mut self.listeners else {
            game.step();
            return self.draw(game);
        };
        listeners.resize_with(game.agents(), Listener::default);
        let observers = listeners.iter_mut().map(|listener| listener as &mut dyn Observer);
        game.step_observed(&mut observers.enumerate().collect::<Vec<_>>());
        let (tick, seconds) = (game.tick(), game.tick() as f64 * game.dt());
        for (seat, Listener(messages)) in listeners.iter_mut().enumerate() {
            for message in messages.drain(..) {
                let name = game.agent(seat).map(|agent| printable(agent.brain().name())).unwrap_or_default();
                self.app.narrate(format!("{seconds:.2} s (tick {tick})  {name} (seat {seat}): {message}"))?;
            }
        }
        self.draw(game)
    }

    fn draw(&self, game: &dyn Match) -> io::Result<()> {
        match self.watch.then(|| game.picture()).flatten() {
            Some(picture) => self.app.narrate(format!("tick {}\n{}\n", game.tick(), picture.trim_end())),
            None => Ok(()),
        }
    }
}
