//! Monsters that chase and flee across a map whose doors open and close.
//!
//! Rats, `r`, share one flow field toward the hero, `@`, which is repaired when the doors change.
//! Cowards, `c`, follow another one away. A ghost, `g`, passes closed doors, and plans with a job, a
//! little each frame, if the regions say that there is a way. A fish, `f`, cannot leave the water,
//! and comes as close as it can.

mod common;

use std::io::IsTerminal;
use std::task::Poll;
use std::time::{Duration, Instant};

use common::{Input, Layout, Output, Problem, Result, Source, explain};
use search_core::{Cache, FlowField, Job, Regions, prelude::*};

const FRAMES: u32 = 40;
/// The doors change after so many frames.
const DOOR_PERIOD: u32 = 8;
/// What a ghost's job may expand in one frame.
const EXPANSIONS: u64 = 60;

/// The map as one kind of monster sees it.
struct View<'a> {
    map: &'a Grid<u8>,
    kind: u8,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = View<'_>)]
struct Cell(#[within(world.map)] Pos);

#[moves(cost_type = i64, two_way)]
impl Cell {
    #[valid]
    fn can_enter(&self, view: &View<'_>) -> bool {
        match view.map[self.0] {
            b'~' => true,
            b'.' | b'/' => view.kind != b'f',
            b'+' => view.kind == b'g',
            _ => false,
        }
    }

    /// A step costs what the entered cell does, so the way back may cost something else.
    #[step(cost = 5..=20)]
    fn walk(
        &self,
        view: &View<'_>,
        #[each(Direction::ALL)] toward: Direction,
    ) -> Option<(Self, i64)> {
        let wades = matches!((view.kind, view.map.get(self.0 + toward)?), (b'r' | b'c', b'~'));
        Some((Self(self.0 + toward), if wades { 20 } else { 5 }))
    }
}

struct Monster {
    kind: u8,
    at: Cell,
    /// A ghost's search, and the rest of the last route that it found, last step first.
    job: Option<Job<Cell>>,
    route: Vec<Cell>,
}

struct Dungeon {
    map: Grid<u8>,
    hero: Cell,
    monsters: Vec<Monster>,
    chase: FlowField<Cell>,
    flight: FlowField<Cell>,
    /// Where ghosts can go, which no door changes.
    haunts: Regions<Cell>,
    cache: Cache<Cell>,
}

impl Dungeon {
    /// Moves every monster once.
    fn play(&mut self) -> Result {
        let hero = self.hero;
        let estimate = move |cell: &Cell| 5 * cell.0.manhattan(hero.0).cast_signed();
        for Monster { kind, at, job, route } in &mut self.monsters {
            let view = View { map: &self.map, kind: *kind };
            let next = match kind {
                b'r' => follow(&self.chase, *at, &view).and_then(|(_, next)| next),
                b'c' => follow(&self.flight, *at, &view).and_then(|(_, next)| next),
                b'f' => {
                    let query = at.search_in(&view).reusing(&mut self.cache).to(hero);
                    let attempt = query.heuristic(estimate).path_or_closest()?;
                    attempt.and_then(|it| it.path.states().nth(1).copied())
                }
                _ if self.haunts.of(at) != self.haunts.of(&hero) => None,
                _ if route.is_empty() => {
                    let new = || at.search_in(&view).to(hero).heuristic(estimate).into_job();
                    let mut running = job.take().map_or_else(new, Ok)?;
                    match running.advance(&view, EXPANSIONS)? {
                        Poll::Pending => *job = Some(running),
                        Poll::Ready(path) => {
                            route.extend(path.iter().flat_map(|it| it.states().rev()));
                        }
                    }
                    None
                }
                _ => route.pop(),
            };
            *at = next.filter(|&next| next != hero).unwrap_or(*at);
        }
        Ok(())
    }

    /// Opens the closed doors and closes the open ones.
    fn toggle_doors(&mut self) -> Result {
        let doors: Vec<_> = self.map.find_all(&b'+').chain(self.map.find_all(&b'/')).collect();
        for &door in &doors {
            self.map[door] = if self.map[door] == b'+' { b'/' } else { b'+' };
        }
        let on_foot = View { map: &self.map, kind: b'r' };
        let changed = doors.iter().flat_map(|&door| door.sides().into_iter().chain([door]));
        self.chase.repair(&on_foot, changed.map(Cell))?;
        // The worth of its destinations has changed too, so this field cannot be repaired.
        self.flight = flee(&self.chase, &on_foot)?;
        Ok(())
    }

    fn draw(&self, output: &mut Output) {
        let mut picture = self.map.clone();
        for (at, sign) in self.monsters.iter().map(|it| (it.at, it.kind)).chain([(self.hero, b'@')])
        {
            picture[at.0] = sign;
        }
        for row in picture.rows() {
            writeln!(output, "{}", String::from_utf8_lossy(row));
        }
    }
}

/// A cell's cost on a field, and the next cell. A door that has closed on a monster is not valid, so
/// the field knows no way out of it.
fn follow(field: &FlowField<Cell>, at: Cell, view: &View<'_>) -> Option<(i64, Option<Cell>)> {
    let known = field.cost(&at).map(|cost| (cost, field.next(&at)));
    if view.map[at.0] != b'+' {
        return known;
    }
    let exits = at.neighbors_in(view);
    let exits = exits.filter_map(|it| Some((it.cost + field.cost(&it.state)?, Some(it.state))));
    known.into_iter().chain(exits).min_by_key(|&(cost, _)| cost)
}

/// Every cell is a destination that is worth a little more than its distance from the hero. So a
/// coward runs past the hero to a far room, and does not cower in the nearest corner.
fn flee(chase: &FlowField<Cell>, view: &View<'_>) -> Result<FlowField<Cell>> {
    let cells = view.map.positions().map(Cell);
    let refuges = cells.filter_map(|cell| Some((cell, -follow(chase, cell, view)?.0 * 6 / 5)));
    Ok(Search::with_costs_in(refuges, view).backward().flow_field()?)
}

fn read(mut input: Input) -> Result<Dungeon> {
    let drawn = input.grid(input.measure()?, Layout::Packed, *b".#~+/@rcgf")?;
    let hero = Cell(drawn.only(b'@', "hero")?);
    let cells = &drawn.cells;
    let monsters = cells.positions().filter(|&at| cells[at].is_ascii_lowercase());
    let monsters =
        monsters.map(|at| Monster { kind: cells[at], at: Cell(at), job: None, route: Vec::new() });
    let map = cells.map(|&cell| match cell {
        b'f' => b'~',
        b'@' | b'r' | b'c' | b'g' => b'.',
        other => other,
    });
    let [on_foot, as_ghost] = [b'r', b'g'].map(|kind| View { map: &map, kind });
    let chase = hero.search_in(&on_foot).backward().flow_field()?;
    let flight = flee(&chase, &on_foot)?;
    let haunts = Search::new_in(map.positions().map(Cell), &as_ghost).regions()?;
    Ok(Dungeon {
        map,
        hero,
        monsters: monsters.collect(),
        chase,
        flight,
        haunts,
        cache: Cache::new(),
    })
}

fn run(input: Input, output: &mut Output) -> Result {
    let (mut dungeon, animates) = (read(input)?, std::io::stdout().is_terminal());
    let mut steps = 0;
    for frame in 1..=FRAMES {
        let before: Vec<_> = dungeon.monsters.iter().map(|it| it.at).collect();
        let began = Instant::now();
        if frame % DOOR_PERIOD == 0 {
            dungeon.toggle_doors()?;
        }
        dungeon.play()?;
        let time = began.elapsed();
        steps += dungeon.monsters.iter().zip(before).filter(|(now, then)| now.at != *then).count();
        if animates {
            write!(output, "\x1b[H\x1b[2J");
            dungeon.draw(output);
            writeln!(output, "frame {frame} of {FRAMES}: the searches took {time:.1?}");
            output.flush();
            std::thread::sleep(Duration::from_millis(120));
        }
    }
    if !animates {
        dungeon.draw(output);
    }
    let near = dungeon.monsters.iter().filter(|it| it.at.0.manhattan(dungeon.hero.0) == 1).count();
    writeln!(output, "frames: {FRAMES}\nsteps: {steps}\nmonsters beside the hero: {near}");
    if output.explains {
        explain::method(
            output,
            "Dijkstra over reversed moves for rats and cowards, A* for the rest",
        );
    }
    Ok(())
}

const PROBLEM: Problem = Problem {
    name: "dungeon",
    about: "Lets monsters chase and flee a hero for 40 frames. A terminal shows each frame, and a pipe\n\
            gets the last. Without FILE it plays a built-in map.\n\n\
            Input: rows of `.` floor, `#` wall, `~` water, `+` closed door, `/` open door, one hero\n\
            `@`, and the monsters `r` rat, `c` coward, `g` ghost and `f` fish.",
    sample: "########################################\n\
             #r.......#..........#........#........g#\n\
             #........#..........+........+.........#\n\
             #........+....c.....#........#.........#\n\
             #........#..........#...r....#####+#####\n\
             ####/#####...@......#........#.........#\n\
             #........#..........####/#####....~~~..#\n\
             #..r.....#..~~~~~~~~~~~~~~~~~~~~~~~~f~.#\n\
             #........+..~~~.....#........#....~~~..#\n\
             #........#..........+........+......r..#\n\
             ########################################\n",
};

fn main() -> std::process::ExitCode {
    PROBLEM.run_with(&[], |options, output| {
        output.explains = options.explain;
        let text = options.file.as_deref().map(|file| Source::open(file)?.text()).transpose()?;
        run(Input::new(text.as_deref().unwrap_or(PROBLEM.sample)), output)
    })
}
