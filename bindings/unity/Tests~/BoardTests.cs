using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;

namespace Arbitree.Tests
{
    // Guards of the brain `squad` share a board, through any host.
    internal sealed class BoardTests
    {
        private readonly IBrainHost host;
        private readonly Func<IBrainHost> createHost;
        private IBoard squad;
        private List<IAgent> guards;

        private BoardTests(IBrainHost host, Func<IBrainHost> createHost)
        {
            this.host = host;
            this.createHost = createHost;
        }

        public static void Run(IBrainHost host, Func<IBrainHost> createHost)
        {
            var tests = new BoardTests(host, createHost);
            Check.Run(
                tests.ADespawnedMemberPassesItsClaimOn, tests.AMemberLeavesOrMoves, tests.MembersOutliveTheirBoard,
                tests.ASavedSquadGoesOnInNewAgents, tests.AMistakeNamesItsField, tests.BehavioursWithHostsOfTheirOwnShareABoard);
        }

        private async Task MakeSquad()
        {
            var covers = new[] { new { id = new Id(-7), safety = 1 } };
            squad = await host.SpawnBoardAsync("squad", "squad", id: 1);
            foreach (var guard in guards)
            {
                await squad.JoinAsync(guard);
            }
            await squad.SetAsync(new { alarm = true, covers });
        }

        // Runs a test on three guards, of whom the first two are attacking.
        private void WithSquad(Action test)
        {
            guards = Enumerable.Range(0, 3).Select(_ => host.SpawnAsync("squad").Result).ToList();
            MakeSquad().Wait();
            Check.Equal(Play(3), "fire fire -7");
            test();
            squad.DespawnAsync().Wait();
        }

        // Plays rounds, and says what each guard did in the last.
        private string Play(int rounds)
        {
            var steps = guards.Select(_ => new Step(1)).ToList();
            var commands = Enumerable.Range(0, rounds).Select(_ => host.StepAsync(guards, steps).Result).ToList().Last();
            return string.Join(" ", commands.Select(command => command.Motors.Bool("fire") ? "fire" : $"{command.Motors.Id("cover").Signed}"));
        }

        private void ADespawnedMemberPassesItsClaimOn() => WithSquad(() =>
        {
            guards[0].DespawnAsync().Wait();
            guards[0] = host.SpawnAsync("squad").Result;
            squad.JoinAsync(guards[0]).Wait();
            Check.Equal(Play(3), "fire fire -7");
            Check.Equal(squad.MemoryAsync().Result.Number("attacks"), 1.0);
        });

        private void AMemberLeavesOrMoves() => WithSquad(() =>
        {
            var other = host.SpawnBoardAsync("squad", "squad", 2).Result;
            other.JoinAsync(guards[0]).Wait();
            squad.LeaveAsync(guards[0]).Wait();
            squad.LeaveAsync(guards[2]).Wait();
            Check.Equal(Play(1), "0 fire 0");
            other.SetAsync(new { alarm = true }).Wait();
            squad.JoinAsync(guards[2]).Wait();
            Check.Equal(Play(2), "fire fire fire");
            other.DespawnAsync().Wait();
        });

        private void MembersOutliveTheirBoard() => WithSquad(() =>
        {
            squad.DespawnAsync().Wait();
            Check.Equal(Play(1), "0 0 0");
            Check.Equal(Check.Fails(squad.MemoryAsync()).Field, "id");
        });

        private void ASavedSquadGoesOnInNewAgents() => WithSquad(() =>
        {
            var savedBoard = squad.SnapshotAsync().Result;
            var saved = guards.Select(guard => guard.SnapshotAsync().Result).Reverse().ToList();
            guards.ForEach(guard => guard.DespawnAsync().Wait());
            squad.DespawnAsync().Wait();

            guards = saved.Select(_ => host.SpawnAsync("squad").Result).ToList();
            Task.WaitAll(guards.Zip(saved, (guard, snapshot) => guard.RestoreAsync(snapshot)).ToArray());
            Check.That(Check.Fails(guards[0].StepAsync(new Step(1))).Message.Contains("board"), "it should need its board");
            MakeSquad().Wait();
            squad.RestoreAsync(savedBoard).Wait();
            Check.Equal(Play(1), "-7 fire fire");
            Check.Equal(Check.Fails(host.SpawnBoardAsync("squad", "squad", 3).Result.RestoreAsync(savedBoard)).Field, "id");
            Check.Fails(squad.RestoreAsync(saved[0]));
        });

        private void AMistakeNamesItsField() => WithSquad(() =>
        {
            Check.Equal(Check.Fails(squad.SetAsync(new { alarm = false, alarn = true })).Field, "inputs.alarn");
            Check.Equal(Check.Fails(squad.SetAsync(7)).Field, "inputs");
            Check.Equal(Check.Fails(guards[0].StepAsync(new Step(1).Set("squad.alarm", false))).Field, "inputs.squad.alarm");
            Check.That(Check.Fails(host.SpawnBoardAsync("squad", "sqad", 1)).Message.Contains("`squad`"), "no suggestion");
            Check.Fails(squad.JoinAsync(host.SpawnAsync("courier").Result));
            Check.Equal(Play(1), "fire fire -7");
        });

        private void BehavioursWithHostsOfTheirOwnShareABoard() => WithSquad(() =>
        {
            squad.LeaveAsync(guards[2]).Wait();
            var soldier = Player.Add<Soldier>(inspector =>
            {
                inspector.brain = "squad";
                inspector.createHost = createHost;
                inspector.squad = Task.FromResult(squad);
            });
            soldier.RunUntil(() => soldier.cover == new Id(-7));
            soldier.Send("OnDestroy");
            Check.Equal(string.Join("\n", Debug.Lines), "");
        });

        private sealed class Soldier : BrainBehaviour
        {
            public Func<IBrainHost> createHost;
            public Task<IBoard> squad;
            public Id cover;

            protected override IBrainHost CreateHost() => createHost();

            protected override async Task JoinBoardsAsync(IAgent agent) => await (await squad).JoinAsync(agent);

            protected override void Sense(Step step)
            {
            }

            protected override void Act(Command command) => cover = command.Motors.Id("cover");
        }
    }
}
