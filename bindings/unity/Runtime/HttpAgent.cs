using System;
using System.Net.Http;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Arbitree
{
    // An agent in `arbitree serve`. It numbers its steps, so that one that is sent again counts once.
    internal sealed class HttpAgent : IAgent
    {
        private readonly string id;
        private ulong tick;

        public HttpAgent(HttpBrainHost host, string id)
        {
            Host = host;
            this.id = id;
        }

        public HttpBrainHost Host { get; }

        public string EscapedId => Uri.EscapeDataString(id);

        public string Path => "agents/" + EscapedId;

        public JObject Request(JObject request)
        {
            request["id"] = id;
            request["tick"] = tick + 1;
            return request;
        }

        public Command Accept(JToken result)
        {
            tick = (ulong)result["tick"];
            return new Command(result);
        }

        public Task<Command> StepAsync(Step step) => Step.SendAsync(new[] { step }, async json =>
            Accept(await Host.SendAsync(HttpMethod.Post, Path + "/step", Request(json[0])).ConfigureAwait(false)));

        public async Task<Values> MemoryAsync() =>
            new Values((await Host.SendAsync(HttpMethod.Get, Path).ConfigureAwait(false))["memory"]);

        public Task<string> SnapshotAsync() => Host.SaveAsync(Path);

        public async Task RestoreAsync(string snapshot)
        {
            tick = (ulong)(await Host.RestoreAsync(Path, snapshot).ConfigureAwait(false))["tick"];
        }

        public async Task<Command> DespawnAsync()
        {
            try
            {
                return new Command(await Host.SendAsync(HttpMethod.Delete, Path).ConfigureAwait(false));
            }
            catch (ArbitreeException error) when (error.Field == "id")
            {
                // It is gone already, as after a lost reply.
                return new Command(new JObject { { "status", "failure" } });
            }
        }
    }
}
