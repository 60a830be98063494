//! Picks the workloads that the arguments name, and prints their speed-ups.

use crate::Times;

/// A name, and the function that makes the input and runs the race.
pub type Workload = (&'static str, fn() -> Times);

/// Whether `name` contains one of the program's arguments, or there are none.
#[must_use]
pub fn is_chosen(name: &str) -> bool {
    // Cargo adds `--bench`.
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    words.is_empty() || words.iter().any(|word| name.contains(word))
}

struct SpeedUp {
    workload: &'static str,
    rival: &'static str,
    ratio: f64,
}

/// Prints a line for each declaration of each chosen workload, then a summary for each rival.
///
/// Only a workload's first declaration counts in the summary. The others are variants of it.
pub fn run_group(group: &str, workloads: &[Workload]) {
    let mut speed_ups = Vec::new();
    for &(workload, run) in workloads {
        let name = format!("{group}/{workload}");
        if !is_chosen(&name) {
            continue;
        }
        let ratios = report(&name, run()).into_iter();
        speed_ups.extend(ratios.map(|(rival, ratio)| SpeedUp { workload, rival, ratio }));
    }
    summarise(group, speed_ups);
}

/// Prints a line for each declaration, and gives the first one's speed-up over each rival.
pub fn report(name: &str, Times { declarations, rivals }: Times) -> Vec<(&'static str, f64)> {
    let ratios = |time| rivals.iter().map(move |it| (it.0, it.1.div_duration_f64(time)));
    for &(declaration, time) in &declarations {
        print!("{name:<28} {declaration:<8} {:>9.3} ms", time.as_secs_f64() * 1e3);
        ratios(time).for_each(|(rival, ratio)| print!("  {ratio:>6.2}x {rival}"));
        println!();
    }
    declarations.first().map_or(Vec::new(), |first| ratios(first.1).collect())
}

fn summarise(group: &str, mut speed_ups: Vec<SpeedUp>) {
    speed_ups.sort_by(|a, b| a.rival.cmp(b.rival).then(a.ratio.total_cmp(&b.ratio)));
    for same_rival in speed_ups.chunk_by(|a, b| a.rival == b.rival) {
        let count = same_rival.len();
        let mean = (same_rival.iter().map(|it| it.ratio.ln()).sum::<f64>() / count as f64).exp();
        let SpeedUp { workload, rival, ratio } = &same_rival[0];
        println!(
            "== {group}, {count} against {rival}: geometric mean {mean:.2}x, \
             worst {ratio:.2}x ({workload})"
        );
    }
}
