using System.Globalization;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using Arbitree.Samples;
using UnityEngine;

namespace Arbitree.Tests
{
    // Takes the address and the token of a real `arbitree serve`.
    internal static class HttpTests
    {
        private static string url, token;

        private static void Main(string[] args)
        {
            url = args[0];
            token = args[1];
            // A culture that writes 0,1 for 0.1.
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = new CultureInfo("de-DE");
            HostTests.Run(() => new HttpBrainHost(url, token));
            Check.Run(
                LostRepliesCostNoExtraTick, ABehaviourOutlastsAnOutage, AnIdMayHoldAnyText, AMistakeInTheInspectorIsLogged,
                TheSampleHunterClearsItsFieldAndALateMonster);
            ParityTests.Replay(new HttpBrainHost(url, token));
        }

        private static void LostRepliesCostNoExtraTick()
        {
            var network = new LossyNetwork();
            using (var host = new HttpBrainHost(url, token, network))
            {
                var agent = host.SpawnAsync("courier").Result;
                network.RepliesToLose = 2;
                Check.Equal(agent.StepAsync(new Step(1)).Result.Motors.Number("clock"), 1.0);

                network.RepliesToLose = 3;
                var step = new Step(1);
                Check.That(Check.Fails(agent.StepAsync(step)).Unreachable, "it should be unreachable");
                Check.Equal(agent.StepAsync(step).Result.Motors.Number("clock"), 2.0);

                network.RepliesToLose = 1;
                Check.Equal(agent.DespawnAsync().Result.Halt.Count, 0);
            }
        }

        private static void ABehaviourOutlastsAnOutage()
        {
            var network = new LossyNetwork();
            var guard = TestGuard.On(() => new HttpBrainHost(url, token, network));
            guard.RunUntil(() => guard.transform.position.x > 1);
            network.RepliesToLose = 10;
            guard.RunUntil(() => guard.transform.position.x < 0);
            Check.That(Debug.Lines.Single().StartsWith("warning: No answer"), Debug.Lines.Single());
            Debug.Lines.Clear();
        }

        private static void AnIdMayHoldAnyText()
        {
            using (var host = new HttpBrainHost(url, token))
            {
                var agent = host.SpawnAsync("courier", 0, "Zoë (2) #1?").Result;
                Check.Equal(agent.StepAsync(new Step(1)).Result.Motors.Number("clock"), 1.0);
            }
        }

        private static void AMistakeInTheInspectorIsLogged()
        {
            Player.Add<Guard>(guard => guard.url = url).StopsWith("token");
            Player.Add<Guard>(guard => guard.url = "localhost:5000").StopsWith("`url`");
            Player.Add<Guard>(guard => guard.url = "").StopsWith("`url`");
        }

        private static void TheSampleHunterClearsItsFieldAndALateMonster()
        {
            foreach (var size in new[] { new Vector2Int(10, 10), new Vector2Int(7, 12) })
            {
                Random.InitState(size.x);
                GameObject.Primitives.Clear();
                var hunter = Player.Add<Hunter>(inspector =>
                {
                    inspector.url = url;
                    inspector.token = token;
                    inspector.size = size;
                    inspector.interval = 0;
                });
                hunter.Send("Update");
                var monsters = GameObject.Primitives.Where(cube => cube.name == "Monster").ToList();
                Check.Equal(monsters.Count, 3);
                hunter.RunUntil(() => monsters.All(cube => cube == null));
                hunter.SpawnMonster();
                Check.Equal(hunter.Monsters.Count, 1);
                hunter.RunUntil(() => hunter.Monsters.Count == 0);

                var body = GameObject.Primitives.Single(cube => cube.name == "Body").transform;
                hunter.RunUntil(() => body.position == new Vector3(hunter.Cell.x, 0.35f, hunter.Cell.y));
                hunter.Send("OnDestroy");
                Check.Equal(string.Join("\n", Debug.Lines), "");
            }
        }

        // Delivers every request, and loses some replies.
        private sealed class LossyNetwork : DelegatingHandler
        {
            public int RepliesToLose;

            public LossyNetwork() : base(new HttpClientHandler { UseProxy = false })
            {
            }

            protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken cancel)
            {
                var response = await base.SendAsync(request, cancel);
                if (RepliesToLose <= 0)
                {
                    return response;
                }
                RepliesToLose--;
                response.Dispose();
                throw new HttpRequestException("lost");
            }
        }
    }
}
