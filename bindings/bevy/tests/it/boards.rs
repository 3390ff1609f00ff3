use std::fs;
use std::time::Duration;

use arbitree_bevy::arbitree::{Brain, Registry};
use arbitree_bevy::{ArbitreePlugin, Board, BrainAsset, BrainSystems, Mind, entity_of, id_of};
use bevy_app::{Startup, Update};
use bevy_asset::{AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use serde_json::json;

use crate::game::Game;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

#[derive(Component)]
struct Cover(f64);

fn spawn_squad(mut commands: Commands, assets: Res<AssetServer>) {
    let brain = assets.load("squad.json");
    let squad = commands.spawn(Board::new(brain.clone(), "squad")).id();
    for seed in 0..3 {
        commands.spawn(Mind::new(brain.clone()).with_seed(seed).with_board(squad));
    }
}

fn sense_for_all(mut squad: Single<&mut Board>, covers: Query<(Entity, &Cover)>) {
    let covers = covers.iter().map(|(entity, cover)| json!({ "id": id_of(entity), "safety": cover.0 }));
    squad.inputs.set("alarm", true).set_json("covers", covers.collect());
}

#[test]
fn two_attack_and_the_third_takes_cover() {
    let mut game = Game::with(EXAMPLES, ArbitreePlugin::default(), |app| {
        app.add_systems(Startup, spawn_squad).add_systems(Update, sense_for_all.in_set(BrainSystems::Sense));
    });
    let covers = [0.5, 0.9].map(|safety| game.spawn(Cover(safety)));
    let guards: Vec<_> = game.0.world_mut().query_filtered::<Entity, With<Mind>>().iter(game.0.world()).collect();
    game.run_until(|game| game.decision(guards[2]).entity("cover") == Some(covers[1]));
    assert!(game.decision(guards[0]).bool("fire") && game.decision(guards[1]).bool("fire"));
    let board = game.0.world_mut().query::<&Board>().single(game.0.world()).unwrap();
    assert_eq!(entity_of(board.state().unwrap().holders().last().unwrap().1.unwrap().id()), Some(covers[1]));
    assert_eq!(game.errors(), [""; 0]);
}

struct Squad {
    game: Game,
    brain: Handle<BrainAsset>,
    board: Entity,
    guards: [Entity; 3],
}

impl Squad {
    /// The first two guards are attacking.
    fn alarmed() -> Self {
        let mut game = Game::new(EXAMPLES);
        let brain = game.load("squad.json");
        let board = game.spawn(Board::new(brain.clone(), "squad"));
        game.board(board).inputs.set("alarm", true);
        let guards = [(); 3].map(|()| game.spawn(Mind::new(brain.clone()).with_board(board)));
        let mut squad = Self { game, brain, board, guards };
        squad.play(2);
        assert_eq!(squad.firing(), [true, true, false]);
        squad
    }

    fn play(&mut self, rounds: usize) {
        (0..rounds).for_each(|_| self.game.0.update());
    }

    fn firing(&self) -> [bool; 3] {
        self.guards.map(|guard| self.game.decision(guard).bool("fire"))
    }

    fn holders(&mut self) -> Vec<u64> {
        self.game.board(self.board).state().unwrap().holders().map(|(.., member)| member).collect()
    }

    fn attacks(&mut self) -> f64 {
        self.game.board(self.board).get("attacks").unwrap().number()
    }

    fn edit(&mut self, old: &str, new: &str) {
        let world = self.game.0.world_mut();
        world.resource_mut::<Assets<BrainAsset>>().insert(&self.brain, edited(old, new)).unwrap();
    }
}

fn edited(old: &str, new: &str) -> BrainAsset {
    let text = fs::read_to_string(format!("{EXAMPLES}/squad.json")).unwrap();
    assert!(text.contains(old));
    BrainAsset(Brain::parse(&text.replace(old, new), &Registry::new()).unwrap())
}

#[test]
fn however_a_member_goes_its_claim_passes_on_and_its_clean_up_counts() {
    let endings: [(fn(EntityWorldMut), f64); 4] = [
        (|entity| entity.despawn(), 1.0),
        (|mut entity| _ = entity.remove::<Mind>(), 1.0),
        (|mut entity| _ = entity.insert(Mind::new(Default::default())), 1.0),
        (|mut entity| entity.get_mut::<Mind>().unwrap().boards.clear(), 0.0),
    ];
    for (end, attacks) in endings {
        let mut squad = Squad::alarmed();
        end(squad.game.0.world_mut().entity_mut(squad.guards[0]));
        squad.play(1);
        assert_eq!((squad.holders(), squad.attacks()), (vec![1], attacks));
        squad.play(1);
        assert_eq!(squad.holders(), [1, 2]);
        assert_eq!(squad.game.errors(), [""; 0]);
    }
}

#[test]
fn members_outlive_their_board() {
    let mut squad = Squad::alarmed();
    squad.game.0.world_mut().despawn(squad.board);
    squad.play(1);
    assert_eq!((squad.firing(), squad.game.errors()), ([false; 3], vec![]));
    assert_eq!(squad.game.mind(squad.guards[0]).agent().unwrap().membership("squad"), None);
}

#[test]
fn a_board_follows_an_edit_and_a_slow_member_keeps_its_claim_through_it() {
    let mut squad = Squad::alarmed();
    let slow = squad.game.mind(squad.guards[0]).clone().every(Duration::from_secs(100));
    *squad.game.mind(squad.guards[0]) = slow;
    squad.edit(r#""limit": 2"#, r#""limit": 1"#);
    squad.play(2);
    assert_eq!((squad.holders(), squad.attacks(), squad.firing()), (vec![0], 1.0, [true, false, false]));

    squad.edit(r#""type": "claim", "what": "squad.attack""#, r#""type": "forever""#);
    squad.play(1);
    assert_eq!((squad.holders(), squad.game.errors()), (vec![], vec![]));
}

#[test]
fn a_member_whose_brain_disagrees_says_so_and_waits() {
    let mut squad = Squad::alarmed();
    let other = squad.game.assets().add(edited(r#""limit": 2"#, r#""limit": 3"#));
    squad.game.mind(squad.guards[0]).brain = other;
    squad.play(2);
    assert_eq!(squad.game.errors(), ["`squad`: the agent's brain declares this board otherwise"]);
    assert_eq!((squad.holders(), squad.firing()), (vec![1, 2], [false, true, false]));
    squad.game.mind(squad.guards[0]).brain = squad.brain.clone();
    squad.play(1);
    assert_eq!((squad.firing(), squad.game.errors()), ([false, true, true], vec![]));
}

#[test]
fn a_saved_squad_goes_on_in_other_entities() {
    let (mut squad, mut game) = (Squad::alarmed(), Game::new(EXAMPLES));
    let handle = game.load("squad.json");
    let brain = game.0.world().resource::<Assets<BrainAsset>>().get(&handle).unwrap().0.clone();
    let state = brain.restore_board(&squad.game.board(squad.board).state().unwrap().snapshot()).unwrap();
    let _takes_the_old_number = game.spawn(());
    let board = game.spawn(Board::new(handle.clone(), "squad").with_state(state));
    let guards = [2, 1, 0].map(|index| {
        let agent = brain.restore(&squad.game.mind(squad.guards[index]).agent().unwrap().snapshot()).unwrap();
        game.spawn(Mind::new(handle.clone()).with_agent(agent).with_board(board))
    });
    let mut loaded = Squad { game, brain: handle, board, guards };
    loaded.play(1);
    assert_eq!((loaded.firing(), loaded.holders(), loaded.game.errors()), ([false, true, true], vec![0, 1], vec![]));
}

#[test]
fn each_mistake_is_reported_once() {
    type Mistake = fn(&mut Squad);
    let mistakes: [(Mistake, &str); 4] = [
        (|squad| _ = squad.game.spawn(Board::new(squad.brain.clone(), "sqad")), "did you mean `squad`?"),
        (|squad| _ = squad.game.board(squad.board).inputs.set("alarn", true), "did you mean `alarm`?"),
        (|squad| _ = squad.game.board(squad.board).inputs.post("alarm"), "a board has no events"),
        (|squad| squad.game.mind(squad.guards[0]).boards.push(squad.board), "only one board `squad`"),
    ];
    for (mistake, words) in mistakes {
        let mut squad = Squad::alarmed();
        mistake(&mut squad);
        squad.play(2);
        let errors = squad.game.errors();
        assert!(errors.len() == 1 && errors[0].contains(words), "{errors:?}");
        assert_eq!(squad.holders(), [0, 1]);
    }
}
