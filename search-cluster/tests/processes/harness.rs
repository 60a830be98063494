//! Runs a test's closure in several real processes on 127.0.0.1.

use std::io::Read;
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use search_cluster::Cluster;
use socket2::{Domain, Socket, Type};

/// What a process prints before its answer.
const MARK: &str = "answer:";

/// One of the processes.
pub struct Member {
    pub addresses: Vec<SocketAddr>,
    pub index: usize,
}

impl Member {
    pub fn cluster(&self) -> Cluster {
        Cluster::new(self.addresses.clone(), self.index).patience(Duration::from_secs(60))
    }
}

/// The lines that each process returns, in which a process's address is shown as `#` and its index.
/// The last one is not waited for if it `may_hang`.
pub fn in_processes(
    count: usize,
    may_hang: bool,
    f: impl FnOnce(&Member) -> Vec<String>,
) -> Vec<Vec<String>> {
    if let Ok(list) = std::env::var("ADDRESSES") {
        let addresses = list.split(',').map(|it| it.parse().unwrap()).collect();
        let member = Member { addresses, index: std::env::var("INDEX").unwrap().parse().unwrap() };
        println!("before");
        println!("{MARK}{}", f(&member).join("\n"));
        std::process::exit(0);
    }
    let addresses: Vec<_> = (0..count).map(|_| free_address().to_string()).collect();
    let start = |index: usize| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]);
        command.env("ADDRESSES", addresses.join(",")).env("INDEX", index.to_string());
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let children: Vec<_> = (0..count).map(start).collect();
    let answers = children.into_iter().enumerate().map(|(index, mut child)| {
        if may_hang && index + 1 == count {
            child.kill().unwrap();
        }
        let mut answer = answer(child);
        for (index, address) in addresses.iter().enumerate() {
            answer = answer.replace(address, &format!("#{index}"));
        }
        answer.lines().map(String::from).collect()
    });
    answers.collect()
}

/// Checks too that the library has printed nothing, and that none of timely's threads has panicked.
fn answer(mut child: Child) -> String {
    let (mut output, mut errors) = (String::new(), String::new());
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    child.wait().unwrap();
    assert!(errors.is_empty(), "{errors}");
    let output = output.split_once("before\n").map_or("", |(_, after)| after);
    assert!(output.is_empty() || output.starts_with(MARK), "{output}");
    output.trim_start_matches(MARK).into()
}

/// Below the ports that the system gives to outgoing connections, so it stays free.
pub fn free_address() -> SocketAddr {
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let first = 10_000 + u16::try_from(std::process::id() % 100).unwrap() * 200;
    let ports = std::iter::repeat_with(|| first + TAKEN.fetch_add(1, Ordering::Relaxed));
    let mut addresses = ports.map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
    // The socket may leak into a process that another test is starting, so it must not listen.
    let is_free = |address: &SocketAddr| {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.set_reuse_address(cfg!(unix)).unwrap();
        socket.bind(&(*address).into()).is_ok()
    };
    addresses.find(is_free).unwrap()
}
