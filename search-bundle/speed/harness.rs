use std::time::{Duration, Instant};

/// The fastest times of the declaration and of the loop.
type Times = [Duration; 2];

fn against_loop<T: PartialEq>(declared: impl Fn() -> T, by_hand: impl Fn() -> T) -> Times {
    assert!(declared() == by_hand(), "the answers differ");
    let contenders: [&dyn Fn() -> T; 2] = [&declared, &by_hand];
    let (began, mut rounds, mut times) = (Instant::now(), 0, [Duration::MAX; 2]);
    while rounds < 3 || began.elapsed().as_secs() < 1 {
        for (run, time) in contenders.iter().zip(&mut times) {
            let began = Instant::now();
            std::hint::black_box(std::hint::black_box(run)());
            *time = began.elapsed().min(*time);
        }
        rounds += 1;
    }
    times
}

fn main() {
    let [declared, by_hand] = run();
    println!("{}", by_hand.div_duration_f64(declared));
}
