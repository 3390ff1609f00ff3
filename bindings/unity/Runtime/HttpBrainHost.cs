using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Text;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Arbitree
{
    /// <summary>Brains that run in <c>arbitree serve</c>. Plain C#: it needs nothing of Unity.</summary>
    public sealed class HttpBrainHost : IBrainHost
    {
        /// <summary>Where <c>arbitree serve</c> listens unless told otherwise.</summary>
        public const string DefaultUrl = "http://127.0.0.1:5000";

        // Every request that this class makes is safe to repeat.
        private const int Attempts = 3;

        private readonly HttpClient http;

        /// <summary>Connects on first use. <paramref name="handler"/> replaces the transport.</summary>
        public HttpBrainHost(string url = DefaultUrl, string token = null, HttpMessageHandler handler = null)
        {
            var address = new Uri(url.Trim().TrimEnd('/') + "/v1/");
            // Mono writes the head and the body apart, and Nagle's algorithm would hold the body back for 40 ms.
            ServicePointManager.FindServicePoint(address).UseNagleAlgorithm = false;
            http = new HttpClient(handler ?? new HttpClientHandler { UseProxy = false })
            {
                BaseAddress = address,
                Timeout = TimeSpan.FromSeconds(5),
            };
            http.DefaultRequestHeaders.ExpectContinue = false;
            if (!string.IsNullOrWhiteSpace(token))
            {
                http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", token.Trim());
            }
        }

        /// <inheritdoc/>
        public Task<IAgent> SpawnAsync(string brain, ulong seed = 0) =>
            SpawnAsync(brain, seed, Guid.NewGuid().ToString("N"));

        /// <summary>Makes an agent under an id of your choice, which the lab shows. It replaces any agent of that id.</summary>
        public async Task<IAgent> SpawnAsync(string brain, ulong seed, string id)
        {
            var agent = new HttpAgent(this, id);
            var body = new JObject { { "brain", brain }, { "seed", seed } };
            await SendAsync(HttpMethod.Put, agent.Path, body).ConfigureAwait(false);
            return agent;
        }

        /// <inheritdoc/>
        /// <remarks>On the server its id is <c>NAME-ID</c>. It replaces any board of that id.</remarks>
        public async Task<IBoard> SpawnBoardAsync(string brain, string name, ulong id)
        {
            var board = new HttpBoard(this, $"{name}-{id}");
            await SendAsync(HttpMethod.Put, board.Path, new JObject { { "brain", brain }, { "name", name } }).ConfigureAwait(false);
            return board;
        }

        /// <inheritdoc/>
        public async Task<IReadOnlyList<Command>> StepAsync(IReadOnlyList<IAgent> agents, IReadOnlyList<Step> steps)
        {
            var ours = agents.OfType<HttpAgent>().Where(agent => agent.Host == this).ToList();
            if (ours.Count != agents.Count || steps.Count != agents.Count)
            {
                throw new ArgumentException("Give agents of this host, and one step for each.");
            }
            var reply = await Step.SendAsync(steps, json =>
            {
                var requests = new JArray(ours.Zip(json, (agent, step) => agent.Request(step)));
                return SendAsync(HttpMethod.Post, "step", new JObject { { "steps", requests } });
            }).ConfigureAwait(false);
            return ours.Zip(reply["results"], (agent, result) => agent.Accept(result)).ToList();
        }

        /// <summary>Closes the connection. Agents and boards that were not despawned stay on the server.</summary>
        public void Dispose() => http.Dispose();

        internal async Task<string> SaveAsync(string path) =>
            (await SendAsync(HttpMethod.Get, path + "/snapshot").ConfigureAwait(false)).ToString(Formatting.None);

        internal async Task<JObject> RestoreAsync(string path, string snapshot)
        {
            JObject saved;
            try
            {
                saved = Parse(snapshot);
            }
            catch (JsonException error)
            {
                throw new ArbitreeException("This is not a snapshot: " + error.Message);
            }
            return await SendAsync(HttpMethod.Put, path + "/snapshot", saved).ConfigureAwait(false);
        }

        internal async Task<JObject> SendAsync(HttpMethod method, string path, JObject body = null)
        {
            for (var attempt = 1; ; attempt++)
            {
                try
                {
                    return await SendOnceAsync(method, path, body).ConfigureAwait(false);
                }
                catch (Exception error) when (IsLostConnection(error))
                {
                    if (attempt == Attempts)
                    {
                        var message = $"No answer from {http.BaseAddress}. Is `arbitree serve` running?";
                        throw new ArbitreeException(message, error);
                    }
                }
            }
        }

        private static bool IsLostConnection(Exception error) =>
            error is HttpRequestException || error is WebException || error is IOException
            || error is OperationCanceledException;

        private async Task<JObject> SendOnceAsync(HttpMethod method, string path, JObject body)
        {
            using (var request = new HttpRequestMessage(method, path))
            {
                if (body != null)
                {
                    request.Content = new StringContent(body.ToString(Formatting.None), Encoding.UTF8, "application/json");
                }
                using (var response = await http.SendAsync(request).ConfigureAwait(false))
                {
                    if (response.Content.Headers.ContentType?.MediaType != "application/json")
                    {
                        throw new ArbitreeException($"{http.BaseAddress} is not arbitree: {response.ReasonPhrase}");
                    }
                    var reply = Parse(await response.Content.ReadAsStringAsync().ConfigureAwait(false));
                    if (!response.IsSuccessStatusCode)
                    {
                        throw new ArbitreeException((string)reply["error"], (string)reply["field"]);
                    }
                    return reply;
                }
            }
        }

        // By default Json.NET rewrites any text that looks like a date.
        internal static JObject Parse(string json) =>
            JObject.Load(new JsonTextReader(new StringReader(json)) { DateParseHandling = DateParseHandling.None });
    }
}
