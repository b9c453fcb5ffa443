//! The diagram's arena and unique table.

use std::sync::atomic::Ordering::Relaxed;

use crate::{
    check,
    saturation::store::{HEADER_WORDS, Node, Store},
    words,
};

/// A store with room for two nodes of one edge, in memory that is not clear.
fn store() -> &'static Store<'static> {
    let arena = words([!0; Node::FIRST + 2 * (HEADER_WORDS + 1)]);
    Box::leak(Box::new(Store::new(arena, words([0; 17]), 0)))
}

/// Stores a node of one edge, and checks that all of it can be read.
fn intern(store: &Store<'_>, edge: u64) -> Node {
    let header = [1, edge + 1, edge + 2];
    let node = store.intern([edge].into_iter(), || header, &mut (0..0)).unwrap();
    assert_eq!(store.header(node), header);
    assert_eq!(store.edges(node)[0].load(Relaxed), edge);
    node
}

#[test]
fn a_node_that_another_thread_made_is_seen_whole() {
    check(|race| {
        let store = store();
        race.run(move || intern(store, 10), move || intern(store, 10));
    });
}

#[test]
fn different_nodes_never_share_their_words() {
    check(|race| {
        let store = store();
        let (one, other) = race.run(move || intern(store, 10), move || intern(store, 20));
        assert!(one.index().abs_diff(other.index()) > HEADER_WORDS);
    });
}
