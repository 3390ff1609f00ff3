//! Where a node is between its start and its end.

use serde::{Deserialize, Serialize};

use crate::Status;

/// Any phase but `Idle` is active. In the block it is one byte, which is 0 for `Idle` and 1 for `Running`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Phase {
    Idle,
    Running,
    /// It has halted a child, which is still stopping. See [`Break::Wait`](super::Break::Wait).
    Waiting(Status),
    /// It has been halted, and that takes time. If its own guard halted it, it gives this status at the end.
    Stopping(Option<Status>),
}

impl Phase {
    const ALL: [Self; 9] = [
        Self::Idle,
        Self::Running,
        Self::Waiting(Status::Success),
        Self::Waiting(Status::Failure),
        Self::Waiting(Status::Running),
        Self::Stopping(None),
        Self::Stopping(Some(Status::Success)),
        Self::Stopping(Some(Status::Failure)),
        Self::Stopping(Some(Status::Running)),
    ];

    #[inline]
    pub fn from_byte(byte: u8) -> Self {
        Self::ALL[usize::from(byte)]
    }

    #[inline]
    pub fn byte(self) -> u8 {
        match self {
            Self::Idle => 0,
            Self::Running => 1,
            Self::Waiting(status) => 2 + status as u8,
            Self::Stopping(None) => 5,
            Self::Stopping(Some(status)) => 6 + status as u8,
        }
    }
}
