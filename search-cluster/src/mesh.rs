//! One worker's dataflow, which carries each round's parcels to their owners.

use std::cell::RefCell;
use std::fmt::Display;
use std::hash::Hash;
use std::rc::Rc;
use std::time::{Duration, Instant};

use search_core::SearchError;
use search_core::private::{Mesh, Parcel};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::InputHandle;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::{Input, Operator};
use timely::worker::Worker;

use crate::owner;
use crate::status::{Failure, Status};

/// How long a waiting worker sleeps before it looks at the status and the clock.
const NAP: Duration = Duration::from_millis(20);

/// A parcel on its way. Timely takes only data that borrows nothing, so its states are bytes.
#[derive(Clone, Serialize, Deserialize)]
struct Envelope {
    round: u64,
    from: usize,
    to: usize,
    /// The process that sent it, and its checksum of the states.
    process: usize,
    checksum: u64,
    report: [u64; 3],
    words: Vec<u64>,
    #[serde(with = "serde_bytes")]
    states: Vec<u8>,
}

pub(crate) struct Dataflow<'a> {
    worker: Worker,
    input: InputHandle<u64, CapacityContainerBuilder<Vec<Envelope>>>,
    /// Those of this round, and of the next from workers that are ahead.
    arrived: Rc<RefCell<Vec<Envelope>>>,
    process: usize,
    status: &'a Status,
}

impl<'a> Dataflow<'a> {
    pub fn new(
        allocator: timely::communication::Allocator,
        process: usize,
        status: &'a Status,
    ) -> Self {
        // A worker without a timer spins where it should sleep.
        let mut worker =
            Worker::new(timely::WorkerConfig::default(), allocator, Some(Instant::now()));
        let (mut input, arrived) = (InputHandle::new(), Rc::<RefCell<Vec<_>>>::default());
        let inbox = arrived.clone();
        worker.dataflow(|scope| {
            let by_owner = Exchange::new(|envelope: &Envelope| envelope.to as u64);
            scope.input_from(&mut input).sink(by_owner, "Inbox", move |(input, _)| {
                input.for_each(|_, envelopes| inbox.borrow_mut().append(envelopes));
            });
        });
        Self { worker, input, arrived, process, status }
    }

    /// Runs the dataflow to its end, so that the others get all that was sent.
    pub fn finish(self) {
        let Self { mut worker, input, status, .. } = self;
        input.close();
        while status.failure().is_none() && worker.step_or_park(Some(NAP)) {}
    }

    /// Reads the bytes back, because only the sender can tell that a state has changed on the way.
    fn encode<S: Eq + Serialize + DeserializeOwned>(&self, states: &[S]) -> Option<Vec<u8>> {
        let bytes = self.or_fail(postcard::to_stdvec(states))?;
        let is_same = self.or_fail(postcard::from_bytes::<Vec<S>>(&bytes))? == states;
        let change = "it comes back as another state; serialise every field that `Eq` compares, \
                      without `#[serde(skip)]`";
        self.or_fail(is_same.then_some(bytes).ok_or(change))
    }

    fn decode<S: Hash + DeserializeOwned>(&self, envelope: &Envelope) -> Option<Vec<S>> {
        let states: Vec<S> = self.or_fail(postcard::from_bytes(&envelope.states))?;
        if owner::checksum(&states) != envelope.checksum {
            self.status.fail(Failure::Hashing([envelope.process, self.process]));
            return None;
        }
        Some(states)
    }

    fn or_fail<T>(&self, result: Result<T, impl Display>) -> Option<T> {
        let reason = |error| format!("a state does not survive serialisation: {error}");
        result.map_err(|error| self.status.fail(Failure::Failed(self.process, reason(error)))).ok()
    }
}

impl<S: Eq + Hash + Serialize + DeserializeOwned> Mesh<S> for Dataflow<'_> {
    fn index(&self) -> usize {
        self.worker.index()
    }

    fn workers(&self) -> usize {
        self.worker.peers()
    }

    fn hasher(&self) -> fn(&S) -> u64 {
        owner::hash
    }

    fn exchange(
        &mut self,
        mut parcels: Vec<Parcel<S>>,
        idle: &mut dyn FnMut() -> Result<(), SearchError>,
    ) -> Option<Vec<Parcel<S>>> {
        let (round, from, process) = (*self.input.time(), self.worker.index(), self.process);
        for (to, parcel) in parcels.iter_mut().enumerate().filter(|(to, _)| *to != from) {
            let states = std::mem::take(&mut parcel.states);
            let (checksum, states) = (owner::checksum(&states), self.encode(&states)?);
            let (report, words) = (parcel.report, std::mem::take(&mut parcel.words));
            self.input.send(Envelope { round, from, to, process, checksum, report, words, states });
        }
        self.input.advance_to(round + 1);
        self.worker.step();

        let mut awaited = parcels.len() - 1;
        while self.status.failure().is_none() {
            for envelope in self.arrived.borrow_mut().extract_if(.., |it| it.round == round) {
                let states = self.decode(&envelope)?;
                parcels[envelope.from] =
                    Parcel { report: envelope.report, words: envelope.words, states };
                awaited -= 1;
            }
            if awaited == 0 {
                return Some(parcels);
            }
            idle().unwrap_or_else(|error| self.status.fail(error));
            self.worker.step_or_park(Some(NAP));
        }
        None
    }
}
