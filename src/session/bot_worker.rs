//! Runs the computer players on a thread, so that the loop never waits for them.

use std::cell::OnceCell;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use crate::games::{BotResult, BotTask, Effort};
use crate::platform::Waker;

/// The longest that a player should wait for a hint.
const HINT_TIME: Duration = Duration::from_millis(150);

type Job = (BotTask, Sender<BotResult>);

/// The thread that searches for hints and for the moves of demonstrations.
pub struct BotWorker {
    waker: Option<Waker>,
    /// Started by the first task.
    thread: OnceCell<Sender<Job>>,
}

impl BotWorker {
    /// Without a waker, tasks run at once and with a fixed effort, so runs repeat.
    pub fn new(waker: Option<Waker>) -> Self {
        let thread = OnceCell::new();
        BotWorker { waker, thread }
    }

    pub fn run(&self, task: BotTask) -> Receiver<BotResult> {
        let (reply, result) = channel();
        // A failed send leaves the receiver disconnected, which tells that no result will come.
        match &self.waker {
            Some(waker) => {
                let worker = self.thread.get_or_init(|| start(waker.clone()));
                let _ = worker.send((task, reply));
            }
            None => drop(reply.send(task(Effort::STANDARD))),
        }
        result
    }
}

fn start(waker: Waker) -> Sender<Job> {
    let (sender, jobs) = channel::<Job>();
    let work = move || {
        let mut effort = Effort::STANDARD;
        for (task, reply) in jobs {
            let started = Instant::now();
            let result = task(effort);
            effort = adapt(effort, started.elapsed());
            if reply.send(result).is_ok() {
                waker();
            }
        }
    };
    if let Err(error) = std::thread::Builder::new().name("bot".into()).spawn(work) {
        log::warn!("no hints or demonstrations: cannot start a thread: {error}");
    }
    sender
}

/// Finds the budget that this board can afford: quickly down, slowly up.
fn adapt(Effort(percent): Effort, took: Duration) -> Effort {
    if took > HINT_TIME {
        Effort((percent / 2).max(1))
    } else if took < HINT_TIME / 4 {
        Effort((percent + 1).min(Effort::STANDARD.0))
    } else {
        Effort(percent)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use super::*;

    #[test]
    fn a_slow_board_settles_on_a_smaller_budget_and_a_fast_one_keeps_the_standard() {
        let settled = |standard_cost_ms: u32| {
            (0..200).fold(Effort::STANDARD, |effort, _| {
                adapt(
                    effort,
                    Duration::from_millis(u64::from(standard_cost_ms * effort.0 / 100)),
                )
            })
        };
        assert_eq!(settled(2), Effort::STANDARD);
        assert_eq!(settled(1000), Effort(12));
        assert_eq!(settled(1_000_000), Effort(1));
    }

    #[test]
    fn starting_a_task_returns_before_the_result_which_then_wakes_the_loop() {
        let (wake, woken) = channel();
        let wake = Mutex::new(wake);
        let worker = BotWorker::new(Some(Arc::new(move || {
            wake.lock().unwrap().send(()).unwrap()
        })));
        let (finish, finished) = channel::<u8>();
        let result = worker.run(Box::new(move |_| Box::new(finished.recv().unwrap())));
        assert!(result.try_recv().is_err());
        finish.send(7).unwrap();
        woken.recv().unwrap();
        assert_eq!(result.try_recv().unwrap().downcast_ref(), Some(&7u8));
    }
}
