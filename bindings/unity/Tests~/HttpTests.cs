using System.Globalization;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;

namespace Arbitree.Tests
{
    // Takes the address of a real `arbitree serve`.
    internal static class HttpTests
    {
        private static string url;

        private static void Main(string[] args)
        {
            url = args[0];
            // A culture that writes 0,1 for 0.1.
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = new CultureInfo("de-DE");
            HostTests.Run(() => new HttpBrainHost(url));
            Check.Run(LostRepliesCostNoExtraTick, ABehaviourOutlastsAnOutage, AnIdMayHoldAnyText);
            ParityTests.Replay(new HttpBrainHost(url));
        }

        private static void LostRepliesCostNoExtraTick()
        {
            var network = new LossyNetwork();
            using (var host = new HttpBrainHost(url, handler: network))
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
            var intruder = new Transform { position = new Vector3(100, 0, 0) };
            var guard = new TestGuard(() => new HttpBrainHost(url, handler: network)) { intruder = intruder };
            guard.RunUntil(() => guard.transform.position.x > 1);
            network.RepliesToLose = 10;
            guard.RunUntil(() => guard.transform.position.x < 0);
            Check.That(Debug.Lines.Single().StartsWith("warning: No answer"), Debug.Lines.Single());
            Debug.Lines.Clear();
        }

        private static void AnIdMayHoldAnyText()
        {
            using (var host = new HttpBrainHost(url))
            {
                var agent = host.SpawnAsync("courier", 0, "Zoë (2) #1?").Result;
                Check.Equal(agent.StepAsync(new Step(1)).Result.Motors.Number("clock"), 1.0);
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
