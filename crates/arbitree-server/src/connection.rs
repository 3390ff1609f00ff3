//! Accepts connections, and closes those that stall.
//!
//! hyper's own time-out also closes a connection that rests between requests, as that of a paused game does.

use std::io::{self, ErrorKind, IoSlice};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, Sleep, sleep};

/// A request gets a second more for this many bytes, so that a large one may take long but a trickle may not.
const BYTES_A_SECOND: f64 = 65_536.0;

/// How often the system had no room for another connection.
#[derive(Clone, Default)]
pub(crate) struct Shortages(Arc<AtomicU64>);

impl Shortages {
    fn add(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn count(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

pub(crate) struct Listener {
    pub socket: TcpListener,
    pub timeout: Duration,
    pub shortages: Shortages,
}

impl axum::serve::Listener for Listener {
    type Io = Connection<TcpStream>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        loop {
            match self.socket.accept().await {
                Ok((stream, address)) => {
                    // A socket that refuses the option only answers later.
                    drop(stream.set_nodelay(true));
                    return (Connection::new(stream, self.timeout, self.shortages.clone()), address);
                }
                Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
                Err(_) => {
                    self.shortages.add();
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

/// A stream that fails when a request or a reply stalls, or when it is idle and there is no room for new ones.
pub(crate) struct Connection<S> {
    stream: S,
    timeout: Duration,
    deadline: Pin<Box<Sleep>>,
    /// Whether bytes have come since the last reply.
    is_receiving: bool,
    shortages: Shortages,
    /// Their count when the deadline was set.
    known_shortages: u64,
}

impl<S> Connection<S> {
    fn new(stream: S, timeout: Duration, shortages: Shortages) -> Self {
        let (deadline, known_shortages) = (Box::pin(sleep(timeout)), shortages.count());
        Self { stream, timeout, deadline, is_receiving: false, shortages, known_shortages }
    }

    fn restart_deadline(&mut self) {
        self.known_shortages = self.shortages.count();
        self.deadline.as_mut().reset(Instant::now() + self.timeout);
    }

    fn note_received(&mut self, bytes: usize) {
        if !std::mem::replace(&mut self.is_receiving, true) {
            self.restart_deadline();
        }
        let later = self.deadline.deadline() + Duration::from_secs_f64(bytes as f64 / BYTES_A_SECOND);
        self.deadline.as_mut().reset(later.min(Instant::now() + self.timeout));
    }

    fn time_write(&mut self, context: &mut Context, written: Poll<io::Result<usize>>) -> Poll<io::Result<usize>> {
        if written.is_pending() {
            ready!(self.deadline.as_mut().poll(context));
            return Poll::Ready(Err(ErrorKind::TimedOut.into()));
        }
        self.is_receiving = false;
        self.restart_deadline();
        written
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Connection<S> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        if let Poll::Ready(read) = Pin::new(&mut self.stream).poll_read(context, buffer) {
            self.note_received(buffer.filled().len() - before);
            return Poll::Ready(read);
        }
        loop {
            ready!(self.deadline.as_mut().poll(context));
            if self.is_receiving || self.shortages.count() != self.known_shortages {
                return Poll::Ready(Err(ErrorKind::TimedOut.into()));
            }
            self.restart_deadline();
        }
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Connection<S> {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.time_write(context, written)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        self.time_write(context, written)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
    use tokio::time::timeout;

    use super::*;

    const TIMEOUT: Duration = Duration::from_millis(10);

    #[tokio::test]
    async fn an_idle_connection_stays_until_there_is_no_room_for_others() {
        let ((_client, stream), shortages) = (duplex(8), Shortages::default());
        let mut connection = Connection::new(stream, TIMEOUT, shortages.clone());
        assert!(timeout(5 * TIMEOUT, connection.read_u8()).await.is_err());
        shortages.add();
        assert_eq!(connection.read_u8().await.unwrap_err().kind(), ErrorKind::TimedOut);
    }

    #[tokio::test]
    async fn a_reply_that_nobody_reads_is_given_up() {
        let (_client, stream) = duplex(8);
        let mut connection = Connection::new(stream, TIMEOUT, Shortages::default());
        assert_eq!(connection.write_all(&[0; 9]).await.unwrap_err().kind(), ErrorKind::TimedOut);
    }
}
