using System.Linq;
using System.Runtime.Serialization;
using UnityEngine;

namespace Arbitree.Tests
{
    // Live arguments, event data, ids, enums, records and lists reach the brain `tracker` and come back, through any host.
    internal sealed class TrackerTests
    {
        private static readonly Sighting Target = new Sighting { who = new Id(-12), at = new Vector2(3, 4), role = Role.Cover };

        private readonly IBrainHost host;

        private TrackerTests(IBrainHost host)
        {
            this.host = host;
        }

        private enum Role { [EnumMember(Value = "attack")] Attack, [EnumMember(Value = "cover")] Cover }

        public static void Run(IBrainHost host)
        {
            var tests = new TrackerTests(host);
            Check.Run(
                tests.IdsKeepAllTheirBits, tests.ALiveArgumentIsUpdated, tests.WhatAFailureReturnsIsRemembered,
                tests.QueuedEventsComeInOrderUntilTheQueueIsFull);
        }

        private IAgent Tracker() => host.SpawnAsync("tracker").Result;

        private void IdsKeepAllTheirBits()
        {
            var agent = Tracker();
            foreach (var id in new[] { new Id(7), new Id((1UL << 53) + 1), new Id(ulong.MaxValue), Id.None })
            {
                Check.Equal(agent.StepAsync(new Step(1).Set("friend", id)).Result.Motors.Id("friend"), id);
            }
        }

        private void ALiveArgumentIsUpdated()
        {
            var agent = Tracker();
            var route = new[] { new Vector2(1, 2), new Vector2(5, 6) };
            var first = agent.StepAsync(new Step(1).Set("route", route)).Result;
            Check.Equal(first.Update.Count, 0);
            var second = agent.StepAsync(new Step(1).Set("target", Target)).Result;
            var chase = second.Update.Single();
            Check.Equal(chase.Id, first.Start.Single().Id);
            Check.Equal(chase.Args.Get<Sighting>("target"), Target);
            Check.Equal(chase.Args.Get<Sighting>("target").who.Signed, -12L);
            Check.That(chase.Args.Get<Vector2[]>("route").SequenceEqual(route), "wrong route");
            Check.Equal(second.Motors.Get<Role>("role"), Role.Cover);
            Check.Equal(Check.Throws<ArbitreeException>(() => chase.Args.Id("route")).Field, "route");
        }

        private void WhatAFailureReturnsIsRemembered()
        {
            var agent = Tracker();
            var chase = agent.StepAsync(new Step(1)).Result.Start.Single();
            agent.StepAsync(new Step(1).Finish(chase.Id, false, new { code = 4, seen = new[] { Target } })).Wait();
            var memory = agent.MemoryAsync().Result;
            Check.Equal(memory.Number("code"), 4.0);
            Check.Equal(memory.Get<Sighting[]>("seen").Single(), Target);
        }

        private void QueuedEventsComeInOrderUntilTheQueueIsFull()
        {
            var agent = Tracker();
            var flood = Enumerable.Range(1, 256).Aggregate(new Step(1), (step, damage) => step.Post("hit", new { by = Target.who, damage }));
            var first = agent.StepAsync(flood).Result.Motors;
            Check.Equal(first.Number("damage"), 1.0);
            Check.Equal(first.Id("attacker"), Target.who);
            Check.Equal(Check.Fails(agent.StepAsync(new Step(1).Post("hit").Post("hit"))).Field, "events[1]");
            Check.Equal(agent.StepAsync(new Step(1)).Result.Motors.Number("damage"), 2.0);
        }

        private struct Sighting
        {
            public Id who;
            public Vector2 at;
            public Role role;
        }
    }
}
