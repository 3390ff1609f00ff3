import json
import math
import pickle

import pytest

import arbitree

PAIRS = "sum(items, a => sum(items, b => a * b)) >= 0"
GREEDY = {
    "format": 1,
    "inputs": {"items": {"list": "number"}},
    "root": {"type": "try", "child": {"type": "check", "name": "all pairs", "that": PAIRS}},
}


def test_an_agent_past_its_budget_names_the_node():
    agent = arbitree.load(GREEDY).spawn()
    agent.set_budget(tick_work=1000)
    assert agent.tick(0.1, {"items": [1, 2]}).status == "success"
    assert 0 < agent.work < 1000
    with pytest.raises(arbitree.BudgetError, match="1000 units of work in one tick") as refusal:
        pickle.loads(pickle.dumps(agent)).tick(0.1, {"items": [1] * 100})
    assert refusal.value.node == "all pairs"


def test_a_crowds_budget_holds_for_its_newcomers_after_a_save():
    brain = arbitree.load(GREEDY)
    crowd = brain.crowd(1)
    crowd.set_budget(total_work=1000)
    crowd = brain.restore_crowd(crowd.snapshot())
    crowd.spawn()
    for greedy in (1, 0):
        with pytest.raises(arbitree.BudgetError, match="in all") as refusal:
            crowd.tick(0.1, {"items": arbitree.PerAgent([greedy] * 100, [1] * 100)})
        assert refusal.value.agent == greedy
        assert crowd.command.succeeded[0] == greedy


def test_matches_and_contests_scale_theirs(tmp_path):
    busy = GREEDY | {"world": "tank", "name": "busy", "inputs": {}}
    busy["memory"] = {"items": {"type": {"list": "number"}, "value": [1] * 100}}
    (tmp_path / "busy.json").write_text(json.dumps(busy))
    with pytest.raises(arbitree.BudgetError):
        arbitree.Match([busy, "target"], budget=1e-4).step()
    arbitree.Match([busy, "target"], budget=math.inf).step()
    report = arbitree.tournament([tmp_path / "busy.json", "target"], seeds=1, scenes=["open"], budget=1e-4)
    assert [(row["name"], row["wins"]) for row in report["standings"]] == [("target", 2), ("busy", 0)]
    with pytest.raises(ValueError, match="above zero"):
        arbitree.Match(["rookie"], budget=0)
