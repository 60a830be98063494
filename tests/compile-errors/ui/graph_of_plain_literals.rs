use search_core::Graph;

fn main() {
    let roads = Graph::directed(2, [(0, 1, 5)]).unwrap();
    println!("{:?}", roads.search(0).to(roads.node(1)).cost());
}
