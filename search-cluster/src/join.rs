//! Connects each process to every other. A process dials those before it, and awaits those after
//! it.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use search_core::SearchError;
use socket2::{Domain, Socket, Type};

use crate::facts::Facts;
use crate::handshake::{Credentials, Peer};
use crate::{Cluster, ClusterError};

/// How long to wait before looking for a connection again.
const PAUSE: Duration = Duration::from_millis(10);
/// How long one step of a handshake may take. A peer that needs longer is dialled again.
const STEP: Duration = Duration::from_secs(5);
/// The most handshakes at once, so that a crowd of strangers cannot use up the threads.
const MOST_CALLERS: usize = 256;

/// A socket for each process but this one. `idle` is called while they are awaited.
pub(crate) fn join(
    cluster: &Cluster,
    facts: Facts,
    idle: &mut dyn FnMut() -> Result<(), SearchError>,
) -> Result<Vec<Option<TcpStream>>, ClusterError> {
    let Cluster { addresses, index, patience, .. } = cluster;
    if addresses.len() == 1 {
        return Ok(vec![None]);
    }
    let setup = |error| ClusterError::Setup {
        reason: format!("cannot listen at {}: {error}", addresses[*index]),
    };
    let listener = TcpListener::bind(addresses[*index]).map_err(setup)?;
    listener.set_nonblocking(true).map_err(setup)?;

    // Each handshake has a thread, so a slow stranger holds up nobody. They end by their timeouts.
    let credentials = Credentials {
        index: *index,
        secret: cluster.secret.clone(),
        facts,
        timeout: STEP,
        proved: Mutex::default(),
    };
    let (credentials, (joined, arrivals)) = (Arc::new(credentials), mpsc::channel());
    let is_wanted = Arc::new(());
    for (peer, &address) in addresses[..*index].iter().enumerate() {
        let ports = addresses.iter().map(SocketAddr::port).collect();
        let (credentials, joined, is_wanted) =
            (credentials.clone(), joined.clone(), Arc::downgrade(&is_wanted));
        thread::spawn(move || {
            dial((peer, address), &ports, &credentials, &joined, || is_wanted.strong_count() > 0);
        });
    }

    let (began, mut mismatch) = (Instant::now(), None);
    let mut sockets: Vec<_> = addresses.iter().map(|_| None).collect();
    // A mismatch is reported once all have joined, so that each of them learns of it.
    while let Some(absent) = (0..sockets.len()).find(|it| it != index && sockets[*it].is_none()) {
        if began.elapsed() >= *patience {
            let absent = ClusterError::Absent { peer: addresses[absent], patience: *patience };
            return Err(mismatch.unwrap_or(absent));
        }
        idle()?;
        for (socket, _) in std::iter::from_fn(|| listener.accept().ok()).take(MOST_CALLERS) {
            if Arc::strong_count(&credentials) <= MOST_CALLERS + addresses.len() {
                let (credentials, joined) = (credentials.clone(), joined.clone());
                let answer =
                    move || credentials.shake_hands(socket, false).map(|peer| joined.send(peer));
                // Without a thread the caller is dropped, and a peer dials again.
                _ = thread::Builder::new().spawn(answer);
            }
        }
        if let Ok(Peer { index: peer, socket, difference }) = arrivals.recv_timeout(PAUSE) {
            let address = addresses.get(peer).copied().or(socket.peer_addr().ok());
            let error = address
                .zip(difference)
                .map(|(peer, reason)| ClusterError::Mismatch { peer, reason });
            mismatch = mismatch.or(error);
            if let Some(slot) = sockets.get_mut(peer).filter(|_| peer != *index) {
                *slot = Some(socket);
            }
        }
    }
    mismatch.map_or(Ok(sockets), Err)
}

fn dial(
    (index, address): (usize, SocketAddr),
    ports: &BTreeSet<u16>,
    credentials: &Credentials,
    joined: &Sender<Peer>,
    is_wanted: impl Fn() -> bool,
) {
    while is_wanted() {
        let socket = connect(address, ports);
        if let Ok(peer) = socket.and_then(|socket| credentials.shake_hands(socket, true)) {
            _ = joined.send(Peer { index, ..peer });
            return;
        }
        thread::sleep(2 * PAUSE);
    }
}

/// Connects from a port that is none of the cluster's `ports`. The system may offer one at which a
/// process has yet to listen. A connection from there would keep that process out, and if it went
/// to the same address it would reach itself.
fn connect(address: SocketAddr, ports: &BTreeSet<u16>) -> io::Result<TcpStream> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Unix this lets a process begin to listen even while its port is on offer here.
    socket.set_reuse_address(cfg!(unix))?;
    let any: IpAddr =
        if address.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    socket.bind(&SocketAddr::new(any, 0).into())?;
    if socket.local_addr()?.as_socket().is_some_and(|own| ports.contains(&own.port())) {
        return Err(ErrorKind::AddrInUse.into());
    }
    socket.connect_timeout(&address.into(), STEP)?;
    Ok(socket.into())
}
