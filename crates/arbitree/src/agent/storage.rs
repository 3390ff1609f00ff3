//! Where an agent's state lies: in the agent itself, or in a crowd.

use crate::Brain;
use crate::node::Scratch;
use crate::state::Head;

pub struct Parts<'a>(pub(crate) &'a Brain, pub(crate) &'a Head, pub(crate) &'a [u8]);
pub struct PartsMut<'a>(
    pub(crate) &'a Brain,
    pub(crate) &'a mut Head,
    pub(crate) &'a mut [u8],
    pub(crate) &'a mut Scratch,
);

/// Lets one function take both an [`Agent`](crate::Agent) and a [`Member`](crate::Member) of a crowd.
///
/// ```
/// use arbitree::{Agent, Input, Storage};
///
/// fn sense(agent: &mut Agent<impl Storage>, hp: Input<f64>) {
///     agent.set(hp, 50.0);
/// }
/// ```
pub trait Storage {
    #[doc(hidden)]
    fn parts(&self) -> Parts<'_>;
    #[doc(hidden)]
    fn parts_mut(&mut self) -> PartsMut<'_>;
}

#[derive(Clone)]
pub struct Owned {
    pub(crate) brain: Brain,
    pub(crate) head: Head,
    pub(crate) block: Box<[u8]>,
    pub(crate) scratch: Scratch,
}

pub struct Borrowed<'a>(pub(crate) PartsMut<'a>);

impl Storage for Owned {
    #[inline(always)]
    fn parts(&self) -> Parts<'_> {
        Parts(&self.brain, &self.head, &self.block)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> PartsMut<'_> {
        PartsMut(&self.brain, &mut self.head, &mut self.block, &mut self.scratch)
    }
}

impl Storage for Borrowed<'_> {
    #[inline(always)]
    fn parts(&self) -> Parts<'_> {
        Parts(self.0.0, self.0.1, self.0.2)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> PartsMut<'_> {
        PartsMut(self.0.0, self.0.1, self.0.2, self.0.3)
    }
}
