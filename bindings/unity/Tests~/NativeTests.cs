using System.Globalization;
using System.IO;
using System.Linq;
using Arbitree.Samples;
using UnityEngine;

namespace Arbitree.Tests
{
    // Runs in the package's folder, with arbitree_c on the library path.
    internal static class NativeTests
    {
        private static void Main()
        {
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = new CultureInfo("de-DE");
            HostTests.Run(CreateHost);
            Check.Run(ARefusedBatchTicksNobody, ADespawnedAgentIsRefused, AFileInTheInspectorNeedsNoServer, ABrokenFileIsLogged);
            ParityTests.Replay(new NativeBrainHost().Load("brain", "../parity/brain.json"));
        }

        private static IBrainHost CreateHost()
        {
            var host = new NativeBrainHost()
                .Load("guard", "Samples~/Guard/guard.json")
                .Add("courier", File.ReadAllText("Tests~/courier.json"));
            return host;
        }

        private static void ARefusedBatchTicksNobody()
        {
            using (var host = CreateHost())
            {
                var agents = new[] { host.SpawnAsync("courier").Result, host.SpawnAsync("courier").Result };
                var error = Check.Fails(host.StepAsync(agents, new[] { new Step(1), new Step(1).Set("label", 3) }));
                Check.Equal(error.Field, "steps[1].inputs.label");
                Check.Equal(agents[0].StepAsync(new Step(1)).Result.Motors.Number("clock"), 1.0);
            }
        }

        private static void ADespawnedAgentIsRefused()
        {
            using (var host = CreateHost())
            {
                var agent = host.SpawnAsync("courier").Result;
                agent.DespawnAsync().Wait();
                Check.Equal(Check.Fails(agent.StepAsync(new Step(1))).Field, "id");
            }
        }

        private static void AFileInTheInspectorNeedsNoServer()
        {
            var guard = new ShippedGuard("{ \"format\": 1, \"include\": [\"Zoë.json\"], \"root\": " +
                "{ \"type\": \"vote\", \"motors\": { \"velocity\": [1, 0, 0] } } }");
            var declarations = "{ \"format\": 1, \"inputs\": { \"position\": \"vec3\", \"intruder\": \"vec3\" }, " +
                "\"motors\": { \"velocity\": \"vec3\" } }";
            guard.includes = new[] { new TextAsset { name = "Zoë", text = declarations } };
            guard.Run(frames: 60);
            Check.Equal(string.Join("\n", Debug.Lines), "");
            Check.That(guard.transform.position.x > 1, "it should have moved");
        }

        private static void ABrokenFileIsLogged()
        {
            var guard = new ShippedGuard("{ \"format\": 1,\n\"root\": { \"type\": \"wiat\" } }");
            guard.Run(frames: 60);
            Check.That(Debug.Lines.Single().Contains("guard.json:2"), Debug.Lines.Single());
            Debug.Lines.Clear();
        }

        private sealed class ShippedGuard : Guard
        {
            public ShippedGuard(string text)
            {
                file = new TextAsset { name = "guard", text = text };
                intruder = new Transform();
            }

            public void Run(int frames)
            {
                for (var frame = 0; frame < frames && enabled; frame++)
                {
                    Update();
                }
                OnDestroy();
            }
        }
    }
}
