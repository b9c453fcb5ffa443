use std::time::Duration;

use super::{
    budget::{Limit, Meter},
    proof::Proof,
    strip::Strip,
};
use crate::bubble::{
    game::Board,
    solver::{monitor::Monitor, stop::Stop, work::Work},
};

const AMPLE: usize = 1 << 30;
/// More moves than any play of these boards has.
const UNKNOWN: usize = 99;
const BOARD: &str = "RGBYRG GBRRYB YYGBRG BRYGBY RGBYGR GBRGYB YRGBRY";

fn with_strip(board: &str, test: impl for<'a> FnOnce(&Strip, &mut Meter<'a>, Stop<'a>)) {
    let monitor = Monitor::new();
    let never = Stop::when_cancelled(&monitor);
    let work = Work::new(&monitor);
    let mut meter = Meter::new(never, &work, AMPLE);
    let strip = Strip::new(&board.parse::<Board>().unwrap(), &mut meter).unwrap();
    test(&strip, &mut meter, never);
}

fn fewest(strip: &Strip, meter: &mut Meter<'_>) -> usize {
    Proof::new(strip).finish(UNKNOWN, meter).unwrap().unwrap().len()
}

#[test]
fn the_board_in_the_docs_takes_three_moves() {
    with_strip("RB GR RB", |strip, meter, _| assert_eq!(fewest(strip, meter), 3));
}

#[test]
fn a_proof_goes_on_from_where_it_was_stopped() {
    with_strip(BOARD, |strip, meter, never| {
        let mut proof = Proof::new(strip);
        let mut turn = Duration::ZERO;
        let play = loop {
            meter.run_until(never.within(turn));
            match proof.finish(UNKNOWN, meter) {
                Ok(play) => break play.unwrap(),
                Err(limit) => assert_eq!(limit, Limit::Time),
            }
            turn += turn / 4 + Duration::from_micros(5);
        };
        assert!(turn > Duration::ZERO);
        meter.run_until(never);
        assert_eq!(play.len(), fewest(strip, meter));
    });
}

#[test]
fn a_dive_with_ample_slack_is_exact_without_the_bounds() {
    with_strip(BOARD, |strip, meter, _| {
        let fewest = fewest(strip, meter);
        let mut dive = |known| Proof::new(strip).dive(20, known, meter).unwrap();
        assert_eq!(dive(fewest + 1).map(|play| play.len()), Some(fewest));
        assert!(dive(fewest).is_none());
    });
}

#[test]
fn the_memory_that_a_proof_has_used_is_enough_and_much_less_is_not() {
    with_strip(BOARD, |strip, meter, never| {
        fewest(strip, meter);
        let work = Work::new(never.monitor());
        let with =
            |bytes| Proof::new(strip).finish(UNKNOWN, &mut Meter::new(never, &work, bytes)).err();
        assert_eq!(with(meter.peak_bytes), None);
        assert_eq!(with(meter.peak_bytes / 2), Some(Limit::Memory));
    });
}
