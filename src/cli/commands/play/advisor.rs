//! Rates the moves of the current turn on another thread, for ever longer until they are proven.

use std::{
    io,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread,
    time::Duration,
};

use super::{
    puzzle::{Puzzle, Rating, Search},
    session::TurnId,
};

const TIMES: [Duration; 5] = [
    Duration::from_millis(100),
    Duration::from_millis(500),
    Duration::from_secs(2),
    Duration::from_secs(8),
    Duration::from_secs(30),
];

pub struct Advice<M> {
    pub turn: TurnId,
    pub ratings: Vec<Rating<M>>,
    /// Whether no more will come for this turn.
    pub is_last: bool,
}

type Stop = Arc<Mutex<Box<dyn Fn() + Send>>>;

pub struct Advisor<P: Puzzle> {
    questions: Sender<(TurnId, P)>,
    answers: Receiver<Result<Advice<P::Move>, String>>,
    stop: Stop,
}

impl<P: Puzzle> Advisor<P> {
    pub fn start(mut search: impl Search<P>) -> io::Result<Self> {
        let ((questions, asked), (answer, answers)) =
            (mpsc::channel::<(TurnId, P)>(), mpsc::channel());
        let stop: Stop = Arc::new(Mutex::new(search.prepare()));
        let own_stop = stop.clone();
        thread::Builder::new().spawn(move || {
            let mut next = asked.recv().ok();
            while let Some((turn, game)) = next.take() {
                for time in TIMES {
                    // In this order, a new question either is seen here or stops the search.
                    *own_stop.lock().unwrap_or_else(PoisonError::into_inner) = search.prepare();
                    next = asked.try_iter().last();
                    if next.is_some() {
                        break;
                    }
                    let rated = search.rate(&game, time);
                    let is_last = time == TIMES[TIMES.len() - 1]
                        || rated.iter().flatten().all(|rating| rating.is_proven);
                    if answer.send(rated.map(|ratings| Advice { turn, ratings, is_last })).is_err()
                        || is_last
                    {
                        break;
                    }
                }
                next = next.or_else(|| asked.recv().ok());
            }
        })?;
        Ok(Self { questions, answers, stop })
    }

    pub fn ask(&self, turn: TurnId, game: P) {
        // If the thread has gone, `advice` says so.
        let _ = self.questions.send((turn, game));
        self.stop.lock().unwrap_or_else(PoisonError::into_inner)();
    }

    /// What has come, without waiting.
    pub fn advice(&self) -> Result<Option<Advice<P::Move>>, String> {
        match self.answers.try_recv() {
            Ok(advice) => advice.map(Some),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err("the search has stopped".to_owned()),
        }
    }
}
