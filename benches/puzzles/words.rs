//! A word ladder through about 8,000 words of five letters. The state is a `String`.

use std::collections::HashSet;

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

const LETTERS: [char; 8] = ['a', 'e', 'i', 'l', 'n', 'r', 's', 't'];

#[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
#[search(world = HashSet<String>)]
struct Word(String);

#[moves]
impl Word {
    #[valid]
    fn is_known(&self, dictionary: &HashSet<String>) -> bool {
        dictionary.contains(&self.0)
    }

    #[step(cost = 1)]
    fn change(&self, #[each(0..self.0.len())] at: usize, #[each(LETTERS)] letter: char) -> Self {
        let mut next = self.0.clone();
        next.replace_range(at..=at, letter.encode_utf8(&mut [0; 4]));
        Self(next)
    }
}

fn successors(word: &Word, dictionary: &HashSet<String>) -> Vec<Word> {
    let changes = (0..word.0.len())
        .flat_map(|at| LETTERS.into_iter().map(move |letter| word.change(at, letter)));
    changes.filter(|next| next.is_known(dictionary)).collect()
}

pub fn run() -> Times {
    let rng = &mut Rng(62);
    let (start, goal) = (Word("train".into()), Word("isles".into()));
    let words = (0..9000).map(|_| (0..5).map(|_| LETTERS[rng.below(8)]).collect());
    let dictionary: HashSet<String> = words.chain([goal.0.clone()]).collect();
    against_pathfinding(
        || Some(start.clone().search_in(&dictionary).to(goal.clone()).path().unwrap()?.len()),
        || {
            let ladder = pathfinding::prelude::bfs(
                &start,
                |it| successors(it, &dictionary),
                |it| *it == goal,
            );
            Some(ladder?.len() - 1)
        },
    )
}
