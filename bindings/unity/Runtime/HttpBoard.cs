using System;
using System.Net.Http;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Arbitree
{
    // A board in `arbitree serve`, which ends its rounds.
    internal sealed class HttpBoard : IBoard
    {
        private static readonly HttpMethod Patch = new HttpMethod("PATCH");

        private readonly HttpBrainHost host;

        public HttpBoard(HttpBrainHost host, string id)
        {
            this.host = host;
            Path = "boards/" + Uri.EscapeDataString(id);
        }

        public string Path { get; }

        public async Task JoinAsync(IAgent agent) =>
            await host.SendAsync(HttpMethod.Put, MemberPath(agent), new JObject()).ConfigureAwait(false);

        public async Task LeaveAsync(IAgent agent) =>
            await host.SendAsync(HttpMethod.Delete, MemberPath(agent)).ConfigureAwait(false);

        public Task SetAsync(object inputs) =>
            Step.SendInputsAsync(inputs, json => host.SendAsync(Patch, Path, new JObject { { "inputs", json } }));

        public async Task<Values> MemoryAsync() =>
            new Values((await host.SendAsync(HttpMethod.Get, Path).ConfigureAwait(false))["memory"]);

        public Task<string> SnapshotAsync() => host.SaveAsync(Path);

        public Task RestoreAsync(string snapshot) => host.RestoreAsync(Path, snapshot);

        public Task DespawnAsync() => host.SendAsync(HttpMethod.Delete, Path);

        private string MemberPath(IAgent agent)
        {
            var ours = agent as HttpAgent ?? throw new ArgumentException("Give an agent of an HttpBrainHost.");
            return $"{Path}/members/{ours.EscapedId}";
        }
    }
}
