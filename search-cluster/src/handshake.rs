//! How two processes greet each other. Each proves that it knows the secret by signing both of
//! their random challenges, and only then do they exchange their facts.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Mutex;
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::facts::Facts;
use crate::link::{lock, read_frame, write_frame};

/// Begins a greeting, and tells the protocol from others.
const MAGIC: [u8; 16] = *b"search-cluster 1";
/// The magic, the sender's index and its challenge.
type Greeting = [u8; 16 + 8 + 32];

/// What a process brings to each handshake.
pub(crate) struct Credentials {
    pub index: usize,
    pub secret: Vec<u8>,
    pub facts: Facts,
    /// How long the other side may take over each step.
    pub timeout: Duration,
    /// The peers that have proved themselves. One that comes again has gone on to its next question,
    /// and must wait until this process has too.
    pub proved: Mutex<BTreeSet<usize>>,
}

/// A process that knows the secret.
pub(crate) struct Peer {
    pub index: usize,
    pub socket: TcpStream,
    /// How its search differs from ours.
    pub difference: Option<String>,
}

impl Credentials {
    /// The side that `has_dialled` proves itself first, so a stranger that connects learns nothing
    /// from which to guess the secret.
    pub fn shake_hands(&self, mut socket: TcpStream, has_dialled: bool) -> io::Result<Peer> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(self.timeout))?;

        let (mut ours, mut theirs): (Greeting, Greeting) = ([0; _], [0; _]);
        ours[..16].copy_from_slice(&MAGIC);
        ours[16..24].copy_from_slice(&(self.index as u64).to_le_bytes());
        getrandom::fill(&mut ours[24..])?;
        socket.write_all(&ours)?;
        socket.read_exact(&mut theirs)?;
        let index = usize::try_from(u64::from_le_bytes(std::array::from_fn(|it| theirs[16 + it])));
        let index =
            index.ok().filter(|_| theirs.starts_with(&MAGIC)).ok_or(ErrorKind::InvalidData)?;

        let proof = self.signature(has_dialled, [&ours, &theirs]).finalize().into_bytes();
        if has_dialled {
            socket.write_all(&proof)?;
        }
        let mut their_proof = [0; 32];
        socket.read_exact(&mut their_proof)?;
        let expected = self.signature(!has_dialled, [&theirs, &ours]);
        expected.verify_slice(&their_proof).or(Err(ErrorKind::PermissionDenied))?;
        if !lock(&self.proved).insert(index) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let unsent = if has_dialled { &[][..] } else { &proof };
        let difference = socket.write_all(unsent).and_then(|()| self.compare_facts(&socket));
        let difference = difference.inspect_err(|_| _ = lock(&self.proved).remove(&index))?;
        Ok(Peer { index, socket, difference })
    }

    fn compare_facts(&self, mut socket: &TcpStream) -> io::Result<Option<String>> {
        write_frame(socket, 0, &postcard::to_stdvec(&self.facts).map_err(io::Error::other)?)?;
        let mut facts = Vec::new();
        read_frame(&mut socket, &mut facts)?;
        Ok(self.facts.difference(&postcard::from_bytes(&facts).map_err(io::Error::other)?))
    }

    /// It covers the signer's role, so that no proof can be played back to the one who gave it.
    fn signature(&self, has_dialled: bool, greetings: [&Greeting; 2]) -> Hmac<Sha256> {
        let mac =
            Hmac::<Sha256>::new_from_slice(&self.secret).expect("HMAC takes a key of any length");
        mac.chain_update([u8::from(has_dialled)])
            .chain_update(greetings[0])
            .chain_update(greetings[1])
    }
}
