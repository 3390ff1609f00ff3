//! The lab: watch, play, rewind, debug and edit arbitree brains in a browser.
//!
//! The real engine runs here, behind a page that is embedded in the binary. The server listens on loopback, and reads
//! and writes only under one folder. Its routes serve that page alone, and are no interface for other programs.
//!
//! ```no_run
//! use arbitree_lab::{Lab, Lineup, Opening};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let lab = Lab::new(arbitree_worlds::Worlds::bundled(), ".".as_ref())?;
//! let mut lineup = Lineup::default();
//! lineup.brains = vec!["sniper".into(), "rookie".into()];
//! lab.open(Opening::Match(lineup))?;
//! let server = lab.bind(0)?;
//! println!("{}", server.url());
//! server.run()?;
//! # Ok(()) }
//! ```

mod contests;
mod editing;
mod file_kind;
mod folder;
mod http;
mod library;
mod page;
mod playback;
mod refusal;
mod session;
mod values;
mod workspace;

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use arbitree_worlds::Worlds;

pub use crate::http::Server;
pub use crate::page::page_is_built;
pub use crate::playback::Feed;
pub use crate::refusal::Error;
use crate::refusal::{Refusal, Reply, blocking};
use crate::session::Session;
pub use crate::session::{Lineup, Opening};
use crate::workspace::Workspace;

/// A lab on one folder. All its pages show the same session.
#[derive(Clone)]
pub struct Lab(Shared);

type Shared = Arc<Context>;

/// What every request can reach.
struct Context {
    workspace: Arc<Workspace>,
    session: Mutex<Session>,
}

impl Context {
    fn session(&self) -> MutexGuard<'_, Session> {
        lock(&self.session)
    }
}

/// Milliseconds on the wall clock. Ids start from it, so that a page that outlives the lab meets none twice.
fn fresh_id() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}

/// A user's leaf may panic while a lock is held, and the lab can still open another match.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lab {
    /// A lab that knows these worlds, and shows nothing until something is [opened](Self::open).
    pub fn new(worlds: Worlds, folder: &Path) -> Result<Self, Error> {
        let workspace = Arc::new(Workspace::new(worlds, folder)?);
        Ok(Self(Arc::new(Context { session: Mutex::new(Session::new(workspace.clone())), workspace })))
    }

    /// Shows a match, a replay or remote agents, in place of what it showed.
    pub fn open(&self, opening: Opening) -> Result<(), Error> {
        Ok(self.0.session().open(opening)?)
    }

    /// Shows remote agents, and gives the handle that their ticks are reported to.
    pub fn feed(&self) -> Feed {
        self.0.session().open_feed()
    }

    /// Takes a port on loopback; 0 takes any free one.
    pub fn bind(&self, port: u16) -> io::Result<Server> {
        Server::bind(self.0.clone(), port)
    }
}
