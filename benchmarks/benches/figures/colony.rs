//! A colony of the test cases' `villager.json` on one core: 2,000 villagers share 300 meals and 300 beds, and make chairs.
//!
//! A frame is all that the game does: it lists meals and beds anew, moves the villagers, sets their inputs, ticks them,
//! obeys them and ends the round. Each villager looks through all meals and beds once a second, or more often.

use std::time::Duration;

use arbitree::{AccessError, Action, Board, Brain, Crowd, DVec2, Field, Id, Input, ListInput, Member, Registry};
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::harness::{Bench, Figure, Target, allocations, cpu_time, peak_heap_bytes};

const FRAMES_A_SECOND: usize = 60;
const DT: f64 = 1.0 / FRAMES_A_SECOND as f64;
const WALKING_SPEED: f64 = 20.0;
const VILLAGER: &str = include_str!("../../../crates/arbitree/tests/cases/villager.json");
const NUMBERS: [&str; 7] = ["hunger", "tired", "wood", "planks", "nails", "chairs", "order"];

/// A meal or a bed. Its id is its index plus one.
struct Thing {
    pos: DVec2,
    value: f64,
    /// How many villagers are on their way to it or using it.
    users: u32,
}

enum Work {
    Use(usize),
    /// What it adds to wood, planks, nails and chairs.
    Craft([f64; 4]),
}

struct Task {
    action: u64,
    work: Work,
    seconds_left: f64,
}

struct Villager {
    pos: DVec2,
    /// In the order of [`NUMBERS`].
    numbers: [f64; 7],
    task: Option<Task>,
}

impl Task {
    fn new(action: Action) -> Self {
        let work = match action.arg("what").expect("both actions have it").text() {
            "wood" => Work::Craft([1.0, 0.0, 0.0, 0.0]),
            "planks" => Work::Craft([-1.0, 2.0, 0.0, 0.0]),
            "nails" => Work::Craft([0.0, 0.0, 5.0, 0.0]),
            "chair" => Work::Craft([0.0, -4.0, -2.0, 1.0]),
            _ => Work::Use(action.arg("thing").expect("`use` has it").id().0 as usize - 1),
        };
        Self { action: action.id(), work, seconds_left: 1.0 }
    }
}

impl Villager {
    fn end_task(&mut self, things: &mut [Thing]) {
        if let Some(Task { work: Work::Use(thing), .. }) = self.task.take() {
            things[thing].users -= 1;
        }
    }

    /// Gives the action that it has finished, if any. The first half of the things are meals.
    fn work(&mut self, things: &mut [Thing]) -> Option<u64> {
        let task = self.task.as_mut()?;
        if let Work::Use(thing) = task.work {
            self.pos = self.pos.move_towards(things[thing].pos, WALKING_SPEED * DT);
            (self.pos == things[thing].pos).then_some(())?;
            assert_eq!(things[thing].users, 1, "it has arrived at something that another has claimed");
        }
        task.seconds_left -= DT;
        let action = (task.seconds_left <= 0.0).then_some(task.action)?;
        match task.work {
            Work::Use(thing) => self.numbers[usize::from(thing >= things.len() / 2)] = 0.0,
            Work::Craft(gains) => self.numbers[2..].iter_mut().zip(gains).for_each(|(stock, gain)| *stock += gain),
        }
        self.end_task(things);
        Some(action)
    }

    fn obey(&mut self, agent: &mut Member, things: &mut [Thing]) {
        let command = agent.tick(&mut (), DT).expect("no leaf errs");
        command.halts().for_each(|_| self.end_task(things));
        for action in command.starts() {
            if let Work::Use(thing) = self.task.insert(Task::new(action)).work {
                things[thing].users += 1;
            }
        }
    }
}

struct Colony {
    crowd: Crowd,
    board: Board,
    villagers: Vec<Villager>,
    things: Vec<Thing>,
    dice: Dice,
    /// How many meals have been eaten, beds slept in and things made.
    finished: usize,
    handles: Handles,
}

#[derive(Clone, Copy)]
struct Handles {
    hour: Input<f64>,
    lists: [ListInput; 2],
    fields: (Field<Id>, Field<DVec2>, Field<f64>),
    pos: Input<DVec2>,
    numbers: [Input<f64>; 7],
}

impl Handles {
    fn new(brain: &Brain, board: &Board) -> Result<Self, AccessError> {
        let lists = [board.list_input("food")?, board.list_input("beds")?];
        let fields = (board.field(lists[0], "id")?, board.field(lists[0], "pos")?, board.field(lists[0], "value")?);
        let numbers = NUMBERS.map(|name| brain.input(name).expect("the brain declares it"));
        Ok(Self { hour: board.input("hour")?, lists, fields, pos: brain.input("pos")?, numbers })
    }
}

impl Colony {
    fn new(brain: &Brain, things: usize) -> Self {
        let mut dice = Dice::for_agent(0).0;
        let thing = |_| Thing { pos: DVec2::new(dice.draw(), dice.draw()) * 200.0, value: 0.5 + dice.draw(), users: 0 };
        let (things, board) = ((0..things).map(thing).collect(), brain.spawn_board("village", 0).expect("it has one"));
        let handles = Handles::new(brain, &board).expect("the brain declares them");
        Self { crowd: Crowd::new(brain), board, villagers: Vec::new(), things, dice, finished: 0, handles }
    }

    fn spawn(&mut self, order: f64) {
        let index = self.crowd.spawn(0);
        self.board.join(&mut self.crowd.agent(index)).expect("it is the same brain");
        let [x, y, hunger, tired] = [(); 4].map(|()| self.dice.draw());
        let numbers = [hunger, tired, 0.0, 0.0, 0.0, 0.0, order];
        self.villagers.push(Villager { pos: DVec2::new(x, y) * 200.0, numbers, task: None });
    }

    fn frame(&mut self) {
        self.list_things();
        self.tick_villagers();
        self.board.end_round(&mut self.crowd);
    }

    fn list_things(&mut self) {
        let (Handles { hour, lists, fields: (id, pos, value), .. }, half) = (self.handles, self.things.len() / 2);
        self.board.set(hour, 12.0);
        for (list, first) in lists.into_iter().zip([0, half]) {
            let mut list = self.board.fill(list);
            for (thing, number) in self.things.iter().zip(1..).skip(first).take(half) {
                list.add().set(id, Id(number)).set(pos, thing.pos).set(value, thing.value);
            }
        }
        self.board.begin_round(&mut self.crowd);
    }

    fn tick_villagers(&mut self) {
        let Self { crowd, villagers, things, finished, handles: Handles { pos, numbers, .. }, .. } = self;
        let (pos, numbers) = (*pos, *numbers);
        crowd.for_each(villagers, |agent, villager| {
            villager.numbers[..2].iter_mut().for_each(|need| *need = (*need + DT / 60.0).min(1.0));
            if let Some(action) = villager.work(things) {
                agent.finish(action, true, &Value::Null).expect("it returns nothing");
                *finished += 1;
            }
            agent.set(pos, villager.pos);
            numbers.into_iter().zip(villager.numbers).for_each(|(input, value)| agent.set(input, value));
            villager.obey(agent, things);
        });
    }
}

pub fn run(bench: &mut Bench) {
    let brain = Brain::parse(VILLAGER, &Registry::new()).expect("the brain is sound");
    let (villagers, things, seconds) = bench.size((2_000, 600, 20), (60, 20, 4));
    let mut colony = Colony::new(&brain, things);
    // They come during one second, so that they do not all look around in the same frame.
    for frame in 1..=FRAMES_A_SECOND {
        (colony.villagers.len()..villagers * frame / FRAMES_A_SECOND).for_each(|_| colony.spawn(2.0));
        colony.frame();
    }
    let mut frames: Vec<Duration> = (0..seconds * FRAMES_A_SECOND).map(|_| cpu_time(|| colony.frame())).collect();
    assert!(colony.finished > villagers, "the villagers get things done");
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let mean = milliseconds(frames.iter().sum()) / frames.len() as f64;
    frames.sort();
    let [most, slowest] = [frames.len() * 99 / 100, frames.len() - 1].map(|rank| milliseconds(frames[rank]));
    for (which, time) in [("mean frame", mean), ("99th percentile", most), ("slowest frame", slowest)] {
        let figure = Figure::new(format!("a colony of 2,000, the {which}"), time, "ms");
        bench.report(figure.target(Target::AtMost(16.0)));
    }

    // A search for a plan allocates, so this is counted once the orders have been withdrawn.
    colony.villagers.iter_mut().for_each(|villager| villager.numbers[6] = 0.0);
    (0..4 * seconds * FRAMES_A_SECOND).for_each(|_| colony.frame());
    let in_ticks = |_| {
        colony.list_things();
        let count = allocations(|| colony.tick_villagers());
        colony.board.end_round(&mut colony.crowd);
        count
    };
    let count: u64 = (0..FRAMES_A_SECOND).map(in_ticks).sum();
    let figure = Figure::new("a colony of 2,000, 120,000 ticks with no search", count as f64, "allocations");
    bench.report(figure.target(Target::AtMost(0.0)));
}

/// The tick in which every villager begins to plan for an order of 10 chairs.
pub fn run_orders(bench: &mut Bench) {
    let brain = Brain::parse(VILLAGER, &Registry::new()).expect("the brain is sound");
    let villagers = bench.size(2_000, 20);
    let ordered = || {
        let mut colony = Colony::new(&brain, 0);
        (0..villagers).for_each(|_| colony.spawn(10.0));
        colony
    };
    let [time] = bench.race([&mut || {
        let mut colony = ordered();
        cpu_time(|| colony.frame())
    }]);
    let mut colony = ordered();
    let bytes = peak_heap_bytes(|| colony.frame());
    (0..10).for_each(|_| colony.frame());
    assert!(colony.villagers.iter().all(|villager| villager.task.is_some()), "all have found their plans");
    let figure = |value, unit| Figure::new("2,000 villagers begin to plan 10 chairs", value, unit);
    bench.report(figure(time / 1e6, "ms").target(Target::AtMost(50.0)));
    bench.report(figure(bytes as f64 / 1e6, "MB").target(Target::AtMost(50.0)));

    let fast = VILLAGER.replace(r#""settle": 1,"#, r#""settle": 1, "search": "fast","#);
    let mut agent = Brain::parse(&fast, &Registry::new()).expect("the brain is sound").spawn(0);
    agent.set_inputs(&json!({ "order": 100 })).expect("the brain declares it");
    let search = || agent.first_plan(&()).expect("the brain plans");
    let [time] = bench.race([&mut || cpu_time(|| assert!(search().steps.len() >= 540))]);
    bench.report(Figure::new("a fast plan for 100 chairs", time / 1e3, "µs"));
    let figure = Figure::new("a fast plan for 100 chairs", search().expanded.into(), "states");
    bench.report(figure.target(Target::AtMost(2_000.0)));
}
