//! The states around a cheapest path, in Graphviz's DOT language.

use std::collections::HashMap;
use std::fmt::{self, Display};

use super::escaped_text::EscapedText;
use crate::answer::Path;
use crate::cost::Arithmetic;
use crate::declare::{Moves, Step};
use crate::error::{Outcome, SearchError};
use crate::problem::Deadline;
use crate::query::{Goal, PastGoal, Query};

impl<'w, S: Moves + 'w, G: Goal<S>> Query<'w, '_, S, G> {
    /// Draws at most `states` states in Graphviz's DOT language: those of a cheapest path, then
    /// those fewest moves from it. Where there is no path, it draws those around the starts.
    ///
    /// Each state shows its `label`, as plain text, and its least cost. The path is bold, free
    /// moves are dashed, and a caption says what is left out.
    ///
    /// The search goes on for `states` states past the goal, under the same limits. A state beyond
    /// those is drawn without its cost and its moves, which may depend on that cost.
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// let query = Seeker { x: 5 }.search().to(Seeker { x: 17 });
    /// let dot = query.draw_dot(12, |seeker| format!("x = {}", seeker.x))?;
    /// assert!(dot.contains(r"x = 17\ncost 2"));
    /// # Ok::<(), SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    #[doc(alias = "graphviz")]
    pub fn draw_dot(
        self,
        states: usize,
        label: impl FnMut(&S) -> String,
    ) -> Result<String, SearchError> {
        Ok(DotGraph::around(PastGoal::run(self, states)?, states, label)?.to_string())
    }
}

/// The path's states come first, in its order.
struct DotGraph<S: Moves> {
    path: Option<Path<S>>,
    limit: usize,
    nodes: Vec<DotNode<S>>,
    numbers: HashMap<S, usize>,
    /// How many states the search settled and the picture lacks.
    omitted: usize,
}

struct DotNode<S: Moves> {
    state: S,
    label: String,
    is_start: bool,
    /// `None` if the search did not settle it.
    cost: Option<S::Cost>,
    /// Its moves, each with the number of the node that it leads to.
    edges: Vec<(usize, Step<S>)>,
    /// How many more moves it has, to states that are not drawn.
    omitted: usize,
}

impl<S: Moves> DotGraph<S> {
    const STYLE: &'static str = r##"  rankdir=LR; pad=0.25; nodesep=0.3; ranksep=0.35
  graph [fontname="Helvetica", fontsize=12, fontcolor="#3d444d"]
  node [fontname="Helvetica", fontsize=12, shape=box, style="rounded,filled", color="#818b98", fillcolor="#f3f5f7"]
  edge [fontname="Helvetica", fontsize=10, color="#818b98", fontcolor="#59636e", arrowsize=0.7]"##;
    const PATH_NODE: &'static str = r##", color="#0b5394", fillcolor="#0b5394", fontcolor=white"##;
    /// The weight keeps the path straight.
    const PATH_EDGE: &'static str =
        r##", color="#0b5394", fontcolor="#0b5394", penwidth=3, weight=50"##;

    /// Spreads breadth first from the path and the starts.
    fn around(
        search: PastGoal<'_, '_, S>,
        limit: usize,
        mut label: impl FnMut(&S) -> String,
    ) -> Outcome<Self> {
        let PastGoal { problem, mut budget, max_cost, starts, path, settled } = search;
        let mut node = |state: &S| DotNode {
            state: state.clone(),
            label: label(state),
            is_start: starts.contains(state),
            cost: settled.get(state).copied(),
            edges: Vec::new(),
            omitted: 0,
        };
        let mut graph =
            Self { path: None, limit, nodes: Vec::new(), numbers: HashMap::new(), omitted: 0 };
        for state in path.iter().flat_map(Path::states).chain(&starts) {
            graph.number(state, &mut node);
        }
        for from in 0..limit {
            let Some(DotNode { state, cost, .. }) = graph.nodes.get(from) else { break };
            let Some(now) = *cost else { continue };
            budget.tick()?;
            for step in problem.steps(state, now)? {
                let arrival = now.add_cost(step.cost);
                if !arrival.is_some_and(|it| max_cost.is_none_or(|max| it <= max))
                    && !settled.contains_key(&step.state)
                {
                    continue;
                }
                match graph.number(&step.state, &mut node) {
                    Some(to) => graph.nodes[from].edges.push((to, step)),
                    None => graph.nodes[from].omitted += 1,
                }
            }
        }
        let omitted = settled.len() - graph.nodes.iter().filter(|it| it.cost.is_some()).count();
        Ok(Self { path, omitted, ..graph })
    }

    /// The number of a state's node, which is added if there is room.
    fn number(&mut self, state: &S, node: impl FnOnce(&S) -> DotNode<S>) -> Option<usize> {
        if self.nodes.len() < self.limit && !self.numbers.contains_key(state) {
            self.numbers.insert(state.clone(), self.nodes.len());
            self.nodes.push(node(state));
        }
        self.numbers.get(state).copied()
    }

    fn caption(&self) -> String {
        let mut lines = vec![match &self.path {
            Some(path) => format!("The bold path costs {}. Dashed moves are free.", path.cost()),
            None => "No path leads to a goal. Dashed moves are free.".to_owned(),
        }];
        let cut = self.path.as_ref().map_or(0, |path| (path.len() + 1).saturating_sub(self.limit));
        let moves: usize = self.nodes.iter().map(|node| node.omitted).sum();
        let unsettled = self.nodes.iter().filter(|node| node.cost.is_none()).count();
        let omissions = [
            (cut, "the path's last", "state", ""),
            (self.omitted, "in all, at least", "state", ""),
            (moves, "from the states shown,", "move", ""),
            (unsettled, "the moves of", "state", " beyond the search (dotted)"),
        ];
        for (count, before, noun, after) in omissions.into_iter().filter(|it| it.0 > 0) {
            lines.push(format!("Left out: {before} {}{after}.", Self::counted(count, noun)));
        }
        if lines.len() == 1 {
            lines.push("Every reachable state is shown.".to_owned());
        }
        lines.iter().map(|line| EscapedText::Dot(line).to_string()).collect::<Vec<_>>().join(r"\l")
    }

    fn counted(count: usize, noun: &str) -> String {
        format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
    }

    fn write_node(&self, f: &mut fmt::Formatter<'_>, number: usize) -> fmt::Result {
        let node = &self.nodes[number];
        let goal = self.path.as_ref().map(Path::len);
        write!(f, r#"  {number} [label="{}"#, EscapedText::Dot(&node.label))?;
        if let Some(cost) = node.cost {
            write!(f, r"\ncost {}", EscapedText::Dot(&cost.to_string()))?;
        }
        if node.omitted > 0 {
            write!(f, r"\n+{}", Self::counted(node.omitted, "move"))?;
        }
        let styles = [
            (goal.is_some_and(|goal| number <= goal), Self::PATH_NODE),
            (goal == Some(number), ", peripheries=2"),
            (node.is_start, ", shape=ellipse"),
            (node.cost.is_none(), r#", style="rounded,dotted""#),
        ];
        writeln!(f, "\"{}]", Self::chosen(&styles))
    }

    fn write_edges(&self, f: &mut fmt::Formatter<'_>, from: usize) -> fmt::Result {
        let mut taken = self.path.as_ref().and_then(|path| path.steps().get(from));
        for (to, Step { via, state, cost }) in &self.nodes[from].edges {
            let on_path = taken.take_if(|it| (&it.via, &it.state, &it.cost) == (via, state, cost));
            let free = *cost == S::Cost::ZERO_COST;
            let label = if free { format!("{via:?}") } else { format!("{via:?} ({cost})") };
            // Graphviz lays edges out from tail to head, so this keeps the path in its order.
            let (tail, head) = (from.min(*to), from.max(*to));
            let styles = [
                (on_path.is_some(), Self::PATH_EDGE),
                (free, ", style=dashed"),
                (*to < from, ", dir=back"),
            ];
            let (label, style) = (EscapedText::Dot(&label), Self::chosen(&styles));
            writeln!(f, r#"  {tail} -> {head} [label="{label}"{style}]"#)?;
        }
        Ok(())
    }

    fn chosen(styles: &[(bool, &str)]) -> String {
        styles.iter().filter(|(applies, _)| *applies).map(|(_, style)| *style).collect()
    }
}

impl<S: Moves> Display for DotGraph<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph search {{\n{}", Self::STYLE)?;
        writeln!(f, r#"  labeljust=l; label="\n{}\l""#, self.caption())?;
        (0..self.nodes.len()).try_for_each(|number| self.write_node(f, number))?;
        (0..self.nodes.len()).try_for_each(|number| self.write_edges(f, number))?;
        writeln!(f, "}}")
    }
}
