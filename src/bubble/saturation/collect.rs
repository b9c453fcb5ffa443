//! Garbage collection, by mark and compact, when the diagram can't grow.
//!
//! Work starts again from the top afterwards, so the only roots are the cached closures that are
//! worth keeping: those nearest the wall, which carry that work quickly back to where it stopped.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{
    closure::Entry,
    diagram::Diagram,
    node::{Edge, HEADER, Node, Nodes},
};

/// A node's first word has room for its new place from this bit on. Any bit there is its mark.
const FORWARD: u32 = 35;

/// Frees about half of the nodes' memory.
pub fn collect(diagram: &mut Diagram<'_>) {
    let (nodes, closures) = (&diagram.nodes, diagram.closures);
    // The other tables are dropped anyway, and are larger than that of the closures.
    let kept: &[[AtomicU64; 4]] = diagram.layout().others.as_chunks().0;
    let (mut count, mut live) = (0, 0);
    let deepest = closures.entries().map(|words| Entry(words).level()).max().unwrap_or(0);
    'marking: for level in 0..=deepest {
        for entry in closures.entries().map(Entry).filter(|entry| entry.level() == level) {
            if live > nodes.words.len() / 2 || count > kept.len() / 3 {
                break 'marking;
            }
            live += entry.nodes().map(|node| mark(nodes, node)).iter().sum::<usize>();
            kept[count].iter().zip(entry.0).for_each(|(word, value)| word.store(value, Relaxed));
            count += 1;
        }
    }
    let used = choose_places(nodes);
    let load = |words: &[AtomicU64; 4]| Entry(words.each_ref().map(|word| word.load(Relaxed)));
    for words in &kept[..count] {
        let entry = load(words);
        let moved = entry.with_nodes(entry.nodes().map(|node| new_place(nodes, node)));
        words.iter().zip(moved.0).for_each(|(word, value)| word.store(value, Relaxed));
    }
    compact(nodes);
    diagram.rebuild(used, kept[..count].iter().map(load));
}

/// Marks `node` and all under it, and returns the words of those that had no mark.
fn mark(nodes: &Nodes<'_>, node: Node) -> usize {
    if new_place(nodes, node) != Node::NONE || node == Node::NONE {
        return 0;
    }
    set_place(nodes, node, Node::END);
    let edges = nodes.edge_words(node);
    let below: usize = edges.iter().map(|word| mark(nodes, Edge::load(word).rest.node)).sum();
    HEADER + edges.len() + below
}

/// Gives the marked nodes places side by side, in their order, and returns where those end.
fn choose_places(nodes: &Nodes<'_>) -> usize {
    marked(nodes).fold(Node::FIRST, |place, node| {
        set_place(nodes, node, Node(place as u32));
        place + HEADER + nodes.edge_words(node).len()
    })
}

fn compact(nodes: &Nodes<'_>) {
    for word in marked(nodes).flat_map(|node| nodes.edge_words(node)) {
        let mut edge = Edge::load(word);
        edge.rest.node = new_place(nodes, edge.rest.node);
        word.store(edge.word(), Relaxed);
    }
    for node in marked(nodes) {
        let (place, size) = (new_place(nodes, node), HEADER + nodes.edge_words(node).len());
        set_place(nodes, node, Node::NONE);
        let [from, to] = [node, place].map(|start| &nodes.words[start.0 as usize..][..size]);
        from.iter().zip(to).for_each(|(from, to)| to.store(from.load(Relaxed), Relaxed));
    }
}

fn marked(nodes: &Nodes<'_>) -> impl Iterator<Item = Node> {
    nodes.all().filter(|&node| new_place(nodes, node) != Node::NONE)
}

fn new_place(nodes: &Nodes<'_>, node: Node) -> Node {
    match node {
        Node::NONE | Node::END => node,
        _ => Node::from_word(nodes.words[node.0 as usize].load(Relaxed) >> FORWARD),
    }
}

fn set_place(nodes: &Nodes<'_>, node: Node, place: Node) {
    let first = &nodes.words[node.0 as usize];
    first.store((place.word() << FORWARD) | (first.load(Relaxed) % (1 << FORWARD)), Relaxed);
}
