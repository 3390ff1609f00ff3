using System;
using System.Linq;
using UnityEngine;

namespace Arbitree.Tests
{
    // What holds for every IBrainHost that has the brains `courier`, `guard`, `mirror`, `squad` and `tracker`.
    internal sealed class HostTests
    {
        private readonly Func<IBrainHost> createHost;
        private readonly IBrainHost host;

        private HostTests(Func<IBrainHost> createHost)
        {
            this.createHost = createHost;
            host = createHost();
        }

        public static void Run(Func<IBrainHost> createHost)
        {
            var tests = new HostTests(createHost);
            using (tests.host)
            {
                Check.Run(
                    tests.ActionsStartFinishAndHalt, tests.TextStaysText, tests.ASnapshotContinuesAlike,
                    tests.ABatchAnswersInOrder, tests.ARefusalNamesTheFieldAndCostsNoTick,
                    tests.TheSampleGuardPatrolsThenChases, tests.ABehaviourWithAnUnknownBrainStops,
                    tests.ABehaviourThatSensesWhatNoBrainTakesStops);
                ValueTests.Run(tests.host);
                TrackerTests.Run(tests.host);
                BoardTests.Run(tests.host, createHost);
            }
        }

        private IAgent Courier(ulong seed = 0) => host.SpawnAsync("courier", seed).Result;

        private void ActionsStartFinishAndHalt()
        {
            var agent = Courier();
            var parcels = new[] { new { weight = 1.5, address = new[] { 3.25, -4 } } };
            var first = agent.StepAsync(new Step(0.1).Set("parcels", parcels)).Result;
            var delivery = first.Start.Single();
            Check.Equal(first.Status, Status.Running);
            Check.Equal(delivery.Name, "deliver");
            Check.That(delivery.Args.Vector("to").SequenceEqual(new[] { 3.25, -4, 0 }), "wrong address");
            Check.Equal(agent.StepAsync(new Step(0.1)).Result.Open.Single().Id, delivery.Id);

            var paid = agent.StepAsync(new Step(0.1).Finish(delivery.Id, returns: new { tip = 2.5 })).Result;
            Check.Equal(paid.Motors.Number("paid"), 2.5);

            var second = agent.StepAsync(new Step(0.1)).Result.Start.Single();
            Check.Equal(agent.StepAsync(new Step(0.1).Post("recall")).Result.Halt.Single().Id, second.Id);

            var third = agent.StepAsync(new Step(0.1)).Result.Start.Single();
            Check.Equal(agent.DespawnAsync().Result.Halt.Single().Id, third.Id);
        }

        private void TextStaysText()
        {
            var agent = Courier();
            foreach (var label in new[] { "Zoë \"東京\" \\ 😀\n", "2024-01-02T03:04:05Z" })
            {
                Check.Equal(agent.StepAsync(new Step(0.1).Set("label", label)).Result.Motors.Text("label"), label);
            }
        }

        private void ASnapshotContinuesAlike()
        {
            var agent = Courier(7);
            agent.StepAsync(new Step(0.1)).Wait();
            var snapshot = agent.SnapshotAsync().Result;
            var luck = agent.StepAsync(new Step(0.1)).Result.Motors.Number("luck");
            var other = Courier(8);
            other.RestoreAsync(snapshot).Wait();
            Check.Equal(other.StepAsync(new Step(0.1)).Result.Motors.Number("luck"), luck);
            Check.Fails(other.RestoreAsync("not a snapshot"));
        }

        private void ABatchAnswersInOrder()
        {
            var agents = Enumerable.Range(0, 20).Select(_ => Courier()).ToList();
            var steps = Enumerable.Range(0, 20).Select(i => new Step(0.1).Set("label", "n" + i)).ToList();
            var labels = host.StepAsync(agents, steps).Result.Select(command => command.Motors.Text("label"));
            Check.That(labels.SequenceEqual(Enumerable.Range(0, 20).Select(i => "n" + i)), "wrong order");
        }

        private void ARefusalNamesTheFieldAndCostsNoTick()
        {
            var agent = Courier();
            var error = Check.Fails(agent.StepAsync(new Step(1).Set("label", 3)));
            Check.That(error.Message.Contains("label") && !error.Unreachable, error.Message);
            Check.Equal(agent.StepAsync(new Step(1)).Result.Motors.Number("clock"), 1.0);
        }

        private void TheSampleGuardPatrolsThenChases()
        {
            var guard = TestGuard.On(createHost);
            var intruder = guard.intruder;
            guard.RunUntil(() => guard.transform.position.x > 4.9);
            guard.RunUntil(() => guard.transform.position.x < 0);
            intruder.position = new Vector3(0, 0, 3);
            guard.RunUntil(() => Vector3.Distance(guard.transform.position, intruder.position) < 1);
            guard.Send("OnDestroy");
            Check.Equal(string.Join("\n", Debug.Lines), "");
        }

        private void ABehaviourWithAnUnknownBrainStops()
        {
            var guard = TestGuard.On(createHost);
            guard.brain = "gaurd";
            guard.StopsWith("gaurd");
        }

        private void ABehaviourThatSensesWhatNoBrainTakesStops()
        {
            var guard = TestGuard.On(createHost);
            guard.AlsoSense = step => step.Set("intruder", guard.intruder);
            guard.StopsWith("inputs.intruder: a brain cannot take a Transform");
        }
    }
}
