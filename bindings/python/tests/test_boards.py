import copy
import gc
import pickle
from types import SimpleNamespace

import numpy as np
import pytest

import arbitree
from arbitree import Hold, InputError, Vec2

BIG = 2**64 - 1
SPOTS = {"id": [BIG, 2], "pos": [(0, 0), (5, 0)]}


def document(**more_memory):
    """Each agent takes the first free spot, and leaves a note when it stops."""
    stay = {
        "type": "finally",
        "child": {"type": "vote", "motors": {"spot": "it.id"}},
        "then": {"type": "add", "to": "squad.left", "value": "it.id"},
    }
    claim = {"type": "claim", "name": "take", "what": "squad.spot", "key": "it.id", "priority": "rank", "child": stay}
    return {
        "format": 1,
        "inputs": {"rank": "number"},
        "motors": {"spot": "id"},
        "boards": {
            "squad": {
                "inputs": {"spots": {"list": {"id": "id", "pos": "vec2"}}, "hour": "number"},
                "memory": {"left": {"type": {"list": "id"}}, **more_memory},
                "claims": {"spot": {"key": "id"}},
            }
        },
        "root": {"type": "choose", "from": "squad.spots", "where": "available(squad.spot, it.id)", "child": claim},
    }


@pytest.fixture
def brain():
    return arbitree.load(document())


def play(board, members, rounds=4):
    """The spots of all agents after some rounds; 0 is none."""
    for _ in range(rounds):
        board.begin_round({"spots": SPOTS})
        motors = [member.tick(0.1).motors for member in members]
        board.end_round()
    return [spot for own in motors for spot in np.array(own.get("spot", 0), np.uint64, ndmin=1).tolist()]


def squad(brain, kind, size=3, id=0):
    board = brain.board("squad", id)
    members = [brain.crowd(size)] if kind == "crowd" else [brain.spawn(seed) for seed in range(size)]
    for member in members:
        board.join(member)
    return board, members


def held(board):
    return [(hold.member, hold.key) for hold in board.holders()]


both_kinds = pytest.mark.parametrize("kind", ["agents", "crowd"])


def test_agents_and_a_crowd_share_one_board(brain):
    board, agent, crowd = brain.board("squad"), brain.spawn(trace=True), brain.crowd(3)
    assert (board.join(agent), board.join(crowd, [2, 1]).tolist(), board.join(agent)) == (0, [1, 2], 0)
    crowd.set(1, {"rank": 5})
    assert play(board, [agent, crowd]) == [2, 0, BIG, 0]
    assert board.holders("spot") == [Hold("spot", 2, 0, agent, None), Hold("spot", BIG, 2, 1, crowd)]
    assert board["spots"] == agent["squad.spots"] == [{"id": BIG, "pos": Vec2(0, 0)}, {"id": 2, "pos": Vec2(5, 0)}]
    assert agent.boards == crowd.boards == [board]


def test_a_refused_claim_names_its_holder():
    root = {"type": "claim", "name": "take", "what": "squad.spot", "key": "none", "child": {"type": "wait"}}
    board, (crowd,) = squad(arbitree.load(document() | {"root": root}), "crowd")
    crowd.trace(2)
    play(board, [crowd], 2)
    assert "is held by member 0" in crowd.why_not(2, "wait")


@both_kinds
def test_a_member_that_leaves_frees_its_claim(brain, kind):
    board, members = squad(brain, kind)
    assert play(board, members) == [BIG, 2, 0]
    board.leave(members[0], [0])
    assert play(board, members) == [0, 2, BIG]
    assert members[0].boards == ([board] if kind == "crowd" else [])


@both_kinds
@pytest.mark.parametrize("in_a_cycle", [False, True])
def test_a_collected_member_leaves_no_claim_and_loses_no_write(brain, kind, in_a_cycle):
    board, members = squad(brain, kind, 1)
    waiting = brain.spawn()
    board.join(waiting)
    body = SimpleNamespace(member=members.pop())
    body.own = body if in_a_cycle else None
    assert play(board, [body.member, waiting]) == [BIG, 2]
    waiting.halt()
    del waiting, body
    gc.collect()
    assert [hold.agent for hold in board.holders()] == [None, None]
    board.end_round()
    assert (board.holders(), board.memory) == ([], {"left": [2]})


def test_removed_agents_of_a_crowd_clean_up_and_the_others_keep_their_claims(brain):
    board, (crowd,) = squad(brain, "crowd", 4)
    play(board, [crowd])
    crowd.remove([0, 2])
    assert board.join(crowd, crowd.spawn()).tolist() == [4]
    assert play(board, [crowd]) == [2, BIG, 0]
    assert [(hold.member, hold.agent) for hold in board.holders()] == [(1, 0), (3, 1)]
    assert board["left"] == [BIG]
    crowd.remove(np.ones(3, bool))
    board.end_round()
    assert (board.holders(), crowd.boards) == ([], [])


def test_a_crowd_is_split_among_boards_that_need_ids(brain):
    first, (crowd,) = squad(brain, "crowd", 4)
    with pytest.raises(ValueError, match="own `id`"):
        brain.board("squad").join(crowd, [1, 3])
    second = brain.board("squad", 1)
    second.join(crowd, [1, 3])
    saved, crowd = [first.snapshot(), second.snapshot()], brain.restore_crowd(crowd.snapshot())
    boards = [brain.restore_board(snapshot, crowd) for snapshot in saved]
    for _ in range(4):
        for board in boards:
            board.begin_round({"spots": SPOTS})
        spots = crowd.tick(0.1).motors["spot"]
        for board in boards:
            board.end_round()
    assert spots.tolist() == [BIG, BIG, 2, 2]


@both_kinds
def test_joining_another_board_leaves_the_first(brain, kind):
    first, members = squad(brain, kind, 2)
    play(first, members)
    second, (resident,) = squad(brain, "agents", 1)
    play(second, [resident])
    for member in members:
        second.join(member)
    first.end_round()
    assert (held(first), members[0].boards) == ([], [second])
    assert play(second, [resident, *members]) == [BIG, 2, 0]


def restored(brain, board, members):
    members = [
        (brain.restore_crowd if isinstance(member, arbitree.Crowd) else brain.restore)(member.snapshot())
        for member in members
    ]
    return brain.restore_board(board.snapshot(), members), members


@both_kinds
@pytest.mark.parametrize(
    "duplicate",
    [restored, lambda _, *all: pickle.loads(pickle.dumps(all)), lambda _, *all: copy.deepcopy(all)],
    ids=["snapshot", "pickle", "deepcopy"],
)
def test_a_saved_squad_keeps_its_claims_and_goes_on_alike(brain, kind, duplicate):
    board, members = squad(brain, kind)
    for _ in range(5):
        twin_board, twins = duplicate(brain, board, members)
        assert play(twin_board, twins, 1) == play(board, members, 1)
        assert twin_board.snapshot() == board.snapshot()
    assert held(twin_board) == [(0, BIG), (1, 2)]


@both_kinds
def test_a_copy_takes_nothing_from_the_original(brain, kind):
    board, members = squad(brain, kind, 1)
    play(board, members)
    twin = copy.copy(members[0])
    (own,) = twin.boards
    assert play(own, [twin], 1) == [BIG]
    del twin
    assert (play(board, members, 1), own is board) == ([BIG], False)


def test_a_restored_agent_does_not_become_a_member_that_is_still_there(brain):
    board, (agent,) = squad(brain, "agents", 1)
    play(board, [agent])
    twin = brain.restore(agent.snapshot())
    with pytest.raises(arbitree.LeafError, match="restore or migrate that board"):
        twin.tick(0.1)
    with pytest.raises(ValueError, match="two of these agents were member 0"):
        brain.restore_board(board.snapshot(), [agent, twin])
    assert board.join(twin) == 1
    assert play(board, [agent, twin]) == [BIG, 2]


@both_kinds
def test_claims_outlast_an_edit_and_go_with_a_board_that_it_removes(brain, kind):
    board, members = squad(brain, kind)
    play(board, members)
    edited = arbitree.load(document(alarm=True))
    for part in (*members, board):
        part.migrate(edited)
    assert (play(board, members, 1), board.memory) == ([BIG, 2, 0], {"left": [], "alarm": True})
    for member in members:
        member.migrate(arbitree.load({"format": 1, "root": {"type": "wait"}}))
    board.end_round()
    assert (board.holders(), members[0].boards) == ([], [])


def test_the_game_and_a_leaf_write_its_memory():
    class Note(arbitree.Leaf):
        def tick(self, tick):
            tick["squad.left"] = [*tick["squad.left"], BIG - 1]

    brain = arbitree.load(document() | {"root": {"type": "note"}}, leaves=[Note])
    board, members = squad(brain, "agents", 1)
    board["left"] = np.array([BIG], np.uint64)
    play(board, members, 1)
    assert board["left"] == [BIG, BIG - 1]


def test_an_agent_alone_takes_its_boards_inputs_itself(brain):
    agent = brain.spawn()
    agent.tick(0.1, {"squad": {"spots": SPOTS}})
    assert agent.tick(0.1).motors == {"spot": BIG}


def test_misuse_is_refused_with_its_cause_and_changes_nothing(brain):
    board, (agent,) = squad(brain, "agents", 1)
    before = board.snapshot(), agent.snapshot()
    for misuse, words in [
        (lambda: brain.board("sqad"), "did you mean `squad`"),
        (lambda: board["hourr"], "did you mean `hour`"),
        (lambda: board.holders("spott"), "did you mean `spot`"),
        (lambda: board.__setitem__("hour", 1), "no such memory"),
        (lambda: board.begin_round({"hour": 1, "spots": SPOTS, "left": []}), "`left`: no such input"),
        (lambda: board.begin_round({"hour": 1, "spots": {"id": [1], "pos": []}}), "`spots.pos`: it has 0 rows"),
        (lambda: board.join(arbitree.load(document(alarm=True)).spawn()), "declares this board otherwise"),
        (lambda: agent.tick(0.1, {"rank": 1, "squad.hour": 1}), "set this on that board"),
        (lambda: brain.crowd(1).tick(0.1, {"squad.hour": 1}), "Board.begin_round"),
    ]:
        with pytest.raises(InputError, match=words):
            misuse()
    assert (board.snapshot(), agent.snapshot()) == before
    with pytest.raises(TypeError, match="not list"):
        board.join([agent])
    with pytest.raises(arbitree.SnapshotError, match="not a snapshot of a board"):
        brain.restore_board(agent.snapshot(), [])


def test_a_round_cannot_end_during_a_members_tick():
    class Meddle(arbitree.Leaf):
        def tick(self, tick):
            board.end_round()

    board, (agent,) = squad(arbitree.load(document() | {"root": {"type": "meddle"}}, leaves=[Meddle]), "agents", 1)
    with pytest.raises(arbitree.LeafError, match="being ticked"):
        agent.tick(0.1)
