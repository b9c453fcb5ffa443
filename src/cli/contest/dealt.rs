//! A case that remembers why it was dealt.

#[derive(Clone)]
pub struct Dealt<C> {
    /// What it was chosen for, in one word.
    pub kind: &'static str,
    pub case: C,
}

impl<C> Dealt<C> {
    /// For mapping over cases that are all of one `kind`.
    pub fn of_kind(kind: &'static str) -> impl Fn(C) -> Self {
        move |case| Self { kind, case }
    }
}

pub fn cases_of<C: Clone>(dealt: &[Dealt<C>]) -> Vec<C> {
    dealt.iter().map(|dealt| dealt.case.clone()).collect()
}
