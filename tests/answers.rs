//! Counting, listing, cloning and comparing what the questions give back.

use search_core::prelude::*;
use search_core::{Graph, Node};

#[test]
fn distances_list_every_node_by_its_index() {
    // Few of these nodes are reached, so their costs stay hashed.
    let graph = Graph::directed(100_000, [(7, 2, 5_u64), (2, 9, 1 << 40)]).unwrap();
    let mut expected = vec![None; 100_000];
    (expected[7], expected[2], expected[9]) = (Some(0), Some(5), Some(5 + (1 << 40)));
    assert_eq!(graph.search(7).distances().unwrap().to_vec(), expected);

    let graph = Graph::directed(3, [(1, 0, -2_i64)]).unwrap();
    assert_eq!(graph.search(1).distances().unwrap().to_vec(), [Some(-2), Some(0), None]);
    let graph = Graph::<u64>::directed(0, []).unwrap();
    assert_eq!(Search::<Node<u64>>::new_in([], &graph).distances().unwrap().to_vec(), []);
}

#[test]
fn trees_and_fields_count_a_state_once_however_often_its_cost_fell() {
    let edges = [(0, 1, 9_u64), (0, 2, 1), (2, 1, 1), (1, 3, 1), (0, 3, 20), (4, 0, 1)];
    let graph = Graph::directed(6, edges).unwrap();
    let tree = graph.search(0).path_tree().unwrap();
    let copy = tree.clone();
    assert_eq!((tree.len(), tree.is_empty()), (4, false));
    drop(tree);
    assert_eq!(copy.path_to(&graph.node(3)).unwrap().map(|path| path.len()), Some(3));

    let field = graph.search(3).backward().flow_field().unwrap();
    let mut costs: Vec<_> = field.iter().map(|(node, cost)| (node.index(), cost)).collect();
    costs.sort_unstable();
    assert_eq!(costs, [(0, 3), (1, 1), (2, 2), (3, 0), (4, 4)]);
    assert_eq!((field.len(), field.is_empty()), (5, false));

    let nowhere = || Search::<Node<u64>>::new_in([], &graph);
    assert!(nowhere().path_tree().unwrap().is_empty());
    assert!(nowhere().backward().flow_field().unwrap().is_empty());

    let signed = Graph::directed(5, [(0, 1, 1_i64), (0, 2, 5), (2, 1, -9), (1, 3, 1)]).unwrap();
    assert_eq!(signed.search(0).path_tree().unwrap().len(), 4);
}

#[test]
fn censuses_are_equal_if_their_layers_and_farthest_states_are() {
    let census = |ends: &[usize]| {
        let graph = Graph::directed(4, ends.iter().map(|&to| (0, to, 1_u64))).unwrap();
        graph.search(0).census().unwrap()
    };
    assert_eq!(census(&[1, 2]), census(&[2, 1]));
    assert_ne!(census(&[1, 2]), census(&[1, 3]));
    assert_ne!(census(&[1]), census(&[1, 2]));
}
