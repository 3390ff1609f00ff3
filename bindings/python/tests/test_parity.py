"""The recorded runs of bindings/parity, through Python and through HTTP."""

import json
from dataclasses import asdict
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import arbitree


def recorded(bindings, prefix):
    steps, commands = (
        (bindings / "parity" / f"{prefix}{name}.jsonl").read_bytes().splitlines() for name in ("steps", "commands")
    )
    return [json.loads(line) for line in steps], [json.loads(line) for line in commands]


@pytest.fixture
def run(bindings):
    steps, commands = recorded(bindings, "")
    assert len(steps) == 200
    return list(zip(steps, commands, strict=True))


def as_in_json(value):
    """With vectors as lists, and large ids as digits."""
    return json.loads(json.dumps(value), parse_int=lambda digits: digits if int(digits) >= 2**53 else int(digits))


def take(agent, step):
    for report in step["finished"]:
        agent.finish(report["id"], report["status"] == "success", report.get("returns"))
    command = agent.tick(step["dt"], step["inputs"], step["events"])
    answer = {
        "status": command.status,
        "priority": command.priority,
        "motors": command.motors,
        "halt": [{"id": action.id, "name": action.name} for action in command.halt],
        "start": [asdict(action) for action in command.start],
        "open": [{"id": action.id, "name": action.name} for action in agent.open_actions],
    }
    return as_in_json(answer | ({"update": [asdict(action) for action in command.update]} if command.update else {}))


def test_python(bindings, run):
    agent = arbitree.load(bindings / "parity/brain.json").spawn(7)
    for step, expected in run:
        assert take(agent, step) == expected


def test_python_with_a_board(bindings):
    brain, (steps, commands) = arbitree.load(bindings / "parity/crew.json"), recorded(bindings, "crew.")
    board, agents = brain.board("crew", 1), [brain.spawn(seed) for seed in range(4)]
    assert ([board.join(agent) for agent in agents], len(steps)) == ([0, 1, 2, 3], 300)
    # A round is five lines: the board's inputs and four steps, or four commands and the board.
    for first in range(0, len(steps), 5):
        (inputs, *own_steps), (*expected, state) = steps[first : first + 5], commands[first : first + 5]
        board.begin_round(inputs)
        assert list(map(take, agents, own_steps)) == expected
        board.end_round()
        holds = [{"claim": hold.claim, "key": hold.key, "member": hold.member} for hold in board.holders()]
        assert as_in_json([board.memory, holds]) == [state["memory"], state["claims"]]


def test_http(bindings, run, serve):
    _, address = serve("serve", str(bindings / "parity/brain.json"))
    connection = HTTPConnection(urlsplit(address).netloc, timeout=30)

    def send(method, path, body):
        connection.request(method, f"/v1/agents/one{path}", json.dumps(body), {"Content-Type": "application/json"})
        return json.load(connection.getresponse())

    send("PUT", "", {"brain": "brain", "seed": 7})
    for tick, (step, expected) in enumerate(run, 1):
        assert send("POST", "/step", step) == {"id": "one", "tick": tick, **expected}
    connection.close()
