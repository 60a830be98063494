//! 5,000 small plans from a GOAP planner whose actions are parsed at run time.

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

const ACTIONS: &str = "
    scout 4: armed > seen
    approach 3: seen > near
    aim 1: seen loaded > aimed
    load 2: armed ammo > loaded !ammo
    shoot 1: aimed loaded > dead !loaded !aimed
    stab 12: near knife > dead hurt
    detonate 6: near bomb > dead !bomb hurt
    flee 2: near > !near !aimed
    go_armoury 5: !armoury > armoury !camp !near
    go_camp 5: !camp > camp !armoury !near
    take_gun 1: armoury > armed
    take_ammo 1: armoury > ammo
    take_bomb 3: armoury key > bomb
    take_key 2: camp > key
    take_kit 1: camp > kit
    heal 3: kit hurt > !hurt !kit
    eat 2: camp !fed > fed
    loot 2: dead near > rich";

/// Facts that must be, or become, true and false.
#[derive(Clone, Copy, Default)]
struct Facts {
    on: u64,
    off: u64,
}

impl Facts {
    fn missing(self, agent: Agent) -> u32 {
        (self.on & !agent.0 | self.off & agent.0).count_ones()
    }
}

struct Action {
    cost: u32,
    needs: Facts,
    gives: Facts,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = [Action])]
struct Agent(u64);

#[moves(cost_type = u32)]
impl Agent {
    #[step(cost = 1..)]
    fn act(
        self,
        actions: &[Action],
        #[each(0..actions.len())] action: usize,
    ) -> Option<(Self, u32)> {
        let Action { cost, needs, gives } = actions[action];
        (self.0 & needs.on == needs.on && self.0 & needs.off == 0)
            .then_some((Self(self.0 & !gives.off | gives.on), cost))
    }
}

pub fn run() -> Times {
    let mut names = vec![];
    let mut facts = |text: &'static str| {
        text.split_whitespace().fold(Facts::default(), |facts, word| {
            let name = word.trim_start_matches('!');
            let bit = 1
                << names.iter().position(|&known| known == name).unwrap_or_else(|| {
                    names.push(name);
                    names.len() - 1
                });
            if name == word {
                Facts { on: facts.on | bit, ..facts }
            } else {
                Facts { off: facts.off | bit, ..facts }
            }
        })
    };
    let actions: Vec<_> = ACTIONS
        .trim()
        .lines()
        .map(|line| {
            let (head, rule) = line.split_once(':').unwrap();
            let (needs, gives) = rule.split_once('>').unwrap();
            Action {
                cost: head.rsplit(' ').next().unwrap().parse().unwrap(),
                needs: facts(needs),
                gives: facts(gives),
            }
        })
        .collect();
    let goals = ["dead", "dead !hurt", "rich !near", "fed loaded", "bomb"].map(&mut facts);
    let rng = &mut Rng(7);
    let mut some_facts = || rng.below(1 << names.len()) as u64;
    let requests: Vec<_> =
        (0..5000).map(|i| (Agent(some_facts() & some_facts()), goals[i % goals.len()])).collect();
    // No action meets two facts of one goal for less than 2, so `missing` is admissible.
    let actions = &actions;
    against_pathfinding::<u64>(
        || {
            requests
                .iter()
                .filter_map(|&(agent, goal)| {
                    let query =
                        agent.search_in(actions.as_slice()).until(|&a| goal.missing(a) == 0);
                    let plan = query.heuristic(|&a| goal.missing(a)).path().unwrap()?;
                    Some(u64::from(std::hint::black_box(plan).cost()))
                })
                .sum()
        },
        || {
            requests
                .iter()
                .filter_map(|&(agent, goal)| {
                    let next = |&from: &Agent| {
                        (0..actions.len()).filter_map(move |action| from.act(actions, action))
                    };
                    let plan = pathfinding::prelude::astar(
                        &agent,
                        next,
                        |&a| goal.missing(a),
                        |&a| goal.missing(a) == 0,
                    )?;
                    Some(u64::from(std::hint::black_box(plan).1))
                })
                .sum()
        },
    )
}
