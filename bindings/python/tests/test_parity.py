"""The recorded run of bindings/parity, through Python and through HTTP."""

import json
from dataclasses import asdict
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import arbitree


@pytest.fixture
def run(bindings):
    steps, commands = (
        (bindings / "parity" / name).read_bytes().splitlines() for name in ("steps.jsonl", "commands.jsonl")
    )
    assert len(steps) == 200
    return list(zip(map(json.loads, steps), map(json.loads, commands), strict=True))


def test_python(bindings, run):
    agent = arbitree.load(bindings / "parity/brain.json").spawn(7)
    for step, expected in run:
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
        assert json.loads(json.dumps(answer)) == expected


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
