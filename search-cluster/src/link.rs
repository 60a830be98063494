//! A connection to a peer, as timely gets it.
//!
//! Timely panics when a socket fails, and waits for ever on a silent one. So a link puts timely's
//! bytes into frames, between heartbeats and news of a failure. When anything goes wrong it notes
//! the cause, and shows timely a peer that has said goodbye.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::networking::MessageHeader;

use crate::status::{Failure, Status};

/// The kinds of frame.
const DATA: u8 = 0;
const HEARTBEAT: u8 = 1;
const FAILURE: u8 = 2;
const LONGEST_FRAME: usize = 1 << 20;
/// The time between heartbeats, which is also how soon a failure is passed on.
const BEAT: Duration = Duration::from_millis(20);
/// What timely sends last.
const GOODBYE: MessageHeader =
    MessageHeader { channel: 0, source: 0, target_lower: 0, target_upper: 0, length: 0, seqno: 0 };

#[derive(Clone)]
pub(crate) struct Link(Arc<Connection>);

struct Connection {
    peer: usize,
    patience: Duration,
    status: Arc<Status>,
    socket: TcpStream,
    /// Held while a frame is written.
    writing: Mutex<()>,
    inbox: Mutex<Inbox>,
    /// Whether timely has written all that it will.
    is_finished: AtomicBool,
}

struct Inbox {
    reader: BufReader<TcpStream>,
    bytes: Vec<u8>,
    /// How many of them timely has read.
    taken: usize,
    /// How many of them are whole messages. Timely sees no others, so a goodbye can always follow.
    whole: usize,
    has_goodbye: bool,
    is_closed: bool,
}

impl Link {
    pub fn new(
        socket: TcpStream,
        peer: usize,
        patience: Duration,
        status: Arc<Status>,
    ) -> io::Result<Self> {
        socket.set_read_timeout(Some(patience))?;
        let (reader, bytes) = (BufReader::new(socket.try_clone()?), Vec::new());
        let inbox = Mutex::new(Inbox {
            reader,
            bytes,
            taken: 0,
            whole: 0,
            has_goodbye: false,
            is_closed: false,
        });
        let (writing, is_finished) = Default::default();
        Ok(Self(Arc::new(Connection {
            peer,
            patience,
            status,
            socket,
            writing,
            inbox,
            is_finished,
        })))
    }

    /// Sends heartbeats until the run ends, and then its failure if it has one.
    pub fn keep_alive(&self) {
        let Connection { status, socket, is_finished, .. } = &*self.0;
        while !is_finished.load(Ordering::SeqCst) && status.failure().is_none() {
            self.send(HEARTBEAT, &[]);
            thread::sleep(BEAT);
        }
        if let Some(failure) = status.failure().and_then(|it| postcard::to_stdvec(it).ok()) {
            self.send(FAILURE, &failure);
        }
        _ = socket.shutdown(Shutdown::Write);
    }

    /// A broken connection is left to the reading side, which may find the cause in it first.
    fn send(&self, kind: u8, payload: &[u8]) {
        let _writing = lock(&self.0.writing);
        _ = write_frame(&self.0.socket, kind, payload);
    }

    /// Reads one frame. It reads to the end even after a goodbye or a failure, because closing a
    /// socket with unread bytes can lose those that it has sent.
    fn receive(&self, inbox: &mut Inbox) {
        let Connection { peer, patience, status, socket, .. } = &*self.0;
        let before = inbox.bytes.len();
        match read_frame(&mut inbox.reader, &mut inbox.bytes) {
            Ok(DATA) => {
                while let Some(header) = MessageHeader::try_read(&inbox.bytes[inbox.whole..]) {
                    inbox.whole += header.required_bytes();
                    inbox.has_goodbye |= header.length == 0;
                }
            }
            Ok(HEARTBEAT) => {}
            Ok(_) => {
                let unreadable =
                    |error| Failure::Failed(*peer, format!("it sent nonsense: {error}"));
                status.fail(
                    postcard::from_bytes(&inbox.bytes.split_off(before)).unwrap_or_else(unreadable),
                );
            }
            Err(error) => {
                if !inbox.has_goodbye {
                    status.fail(match error.kind() {
                        ErrorKind::WouldBlock | ErrorKind::TimedOut => {
                            Failure::Silent(*peer, *patience)
                        }
                        _ => Failure::Failed(*peer, "it has ended, or its connection broke".into()),
                    });
                    inbox.bytes.truncate(inbox.whole);
                    GOODBYE.write_to(&mut inbox.bytes).expect("a vector takes any bytes");
                    inbox.whole = inbox.bytes.len();
                }
                // This wakes a writer that a stopped peer holds up.
                if status.failure().is_some() && error.kind() != ErrorKind::UnexpectedEof {
                    _ = socket.shutdown(Shutdown::Both);
                }
                inbox.is_closed = true;
            }
        }
    }
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let inbox = &mut *lock(&self.0.inbox);
        while inbox.taken == inbox.whole && !inbox.is_closed {
            inbox.bytes.drain(..inbox.taken);
            (inbox.taken, inbox.whole) = (0, 0);
            self.receive(inbox);
        }
        let len = (&inbox.bytes[inbox.taken..inbox.whole]).read(buffer)?;
        inbox.taken += len;
        Ok(len)
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let frame = &bytes[..bytes.len().min(LONGEST_FRAME)];
        self.send(DATA, frame);
        Ok(frame.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        self.0.is_finished.store(true, Ordering::SeqCst);
        Ok(())
    }
}

/// A frame is its kind, the length of its payload in four bytes, and that payload.
pub(crate) fn write_frame(mut socket: &TcpStream, kind: u8, payload: &[u8]) -> io::Result<()> {
    let len = u32::try_from(payload.len()).map_err(io::Error::other)?;
    socket.write_all(&[&[kind][..], &len.to_le_bytes(), payload].concat())
}

/// Appends a frame's payload to `bytes`, and gives its kind.
pub(crate) fn read_frame(reader: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<u8> {
    let mut header = [0; 5];
    reader.read_exact(&mut header)?;
    let [kind, len @ ..] = header;
    let len = u64::from(u32::from_le_bytes(len));
    let read = reader.take(len).read_to_end(bytes)?;
    if read as u64 == len { Ok(kind) } else { Err(ErrorKind::UnexpectedEof.into()) }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
