import json
import runpy
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import arbitree


def command(*args):
    script = Path(sysconfig.get_path("scripts")) / "arbitree"
    return subprocess.run([script, *args], capture_output=True, text=True, timeout=120, check=False)


def test_python_leaves_play_alike_from_the_command_and_from_python_and_can_be_asked_why(examples):
    played = command("play", "zigzag.json", "target", "--leaves", "my_leaves.py", "--seed", "3", "--json")
    classes = runpy.run_path("my_leaves.py")
    brain = arbitree.load("zigzag.json", leaves=[classes["Zigzag"], classes["Loudest"]])
    match = arbitree.Match([brain, "target"], seed=3, record=True)
    assert match.run()["hash"] == json.loads(played.stdout)["hash"]
    assert match.outcome["winners"] == [0]

    match.save_replay("duel.replay")
    why = command("why", "duel.replay", "--tick", "20", "--leaves", "my_leaves.py")
    assert "drive = 1 from zigzag" in why.stdout


def test_exit_statuses(examples):
    assert command("check", "sentry.json").returncode == 0
    assert command("check", "zigzag.json").returncode == 1
    assert command("chekc").returncode == 2
    missing = command("nodes", "--leaves", "nowhere.py")
    assert (missing.returncode, missing.stderr) == (1, "error: there is no file nowhere.py\n")
    assert "--leaves" in command("--help").stdout


def test_an_exception_shows_the_node_and_the_line_of_python(examples):
    leaves = Path("my_leaves.py")
    leaves.write_text(leaves.read_text().replace("tick.dt", "tick.dt / 0"))
    played = command("play", "zigzag.json", "target", "--leaves", "my_leaves.py")
    for words in ("zigzag.json:6", "ZeroDivisionError", "my_leaves.py:12"):
        assert words in played.stdout + played.stderr


def test_ctrl_c_ends_a_server(examples, serve):
    process, _ = serve("serve", "sentry.json")
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=30) in (0, -signal.SIGINT)


def test_the_tutorials_python_step(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert command("new", "--tutorial").returncode == 0
    monkeypatch.chdir(next(tmp_path.rglob("ram.py")).parent)
    played = command("play", "coded_rammer.json", "target", "--leaves", "ram.py", "--json")
    assert json.loads(played.stdout)["winners"] == [0]


def test_the_hunters_loop_clears_its_field(examples):
    steps = subprocess.run([sys.executable, "hunter_loop.py"], capture_output=True, text=True, check=True).stdout
    assert steps.endswith(" 0 left\n")
    assert steps.count("\n") < 50
