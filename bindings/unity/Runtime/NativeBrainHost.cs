using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Arbitree
{
    /// <summary>
    /// Brains that run in this process, in the library <c>arbitree_c</c>. Its tasks have finished when they are returned.
    /// Plain C#: it needs nothing of Unity.
    /// </summary>
    public sealed class NativeBrainHost : IBrainHost
    {
        private readonly Dictionary<string, Native.BrainHandle> brains = new Dictionary<string, Native.BrainHandle>();

        /// <summary>Loads a brain file and those that it includes. Throws if it has errors.</summary>
        public NativeBrainHost Load(string brain, string path) => Keep(brain, () => Native.arbitree_brain_load(path));

        /// <summary>
        /// Loads a brain from its text. <paramref name="includes"/> holds the text of other files by their paths, or by
        /// their file names alone where those differ.
        /// </summary>
        public NativeBrainHost Add(
            string brain, string text, string path = null, IReadOnlyDictionary<string, string> includes = null)
        {
            var others = includes?.Select(file => new Native.File { Name = file.Key, Text = file.Value });
            return Parse(brain, new Native.File { Name = path ?? brain, Text = text }, others ?? new Native.File[0]);
        }

        /// <inheritdoc/>
        public Task<IAgent> SpawnAsync(string brain, ulong seed = 0) => Now<IAgent>(() =>
        {
            if (!brains.TryGetValue(brain, out var loaded))
            {
                throw new ArbitreeException($"There is no brain `{brain}`, only: {string.Join(", ", brains.Keys)}", "brain");
            }
            return new NativeAgent(this, loaded, Native.arbitree_spawn(loaded, seed).OrThrow());
        });

        /// <inheritdoc/>
        public Task<IReadOnlyList<Command>> StepAsync(IReadOnlyList<IAgent> agents, IReadOnlyList<Step> steps) =>
            Step.SendAsync(steps, json => Now<IReadOnlyList<Command>>(() =>
            {
                var ours = agents.OfType<NativeAgent>().Where(agent => agent.Host == this).Distinct().ToList();
                if (ours.Count != agents.Count || steps.Count != agents.Count)
                {
                    throw new ArgumentException("Give different agents of this host, and one step for each.");
                }
                var requests = json.Select(Encode).ToList();
                // As over HTTP, one refusal ticks nobody.
                for (var i = 0; i < ours.Count; i++)
                {
                    if (!Native.arbitree_check_step(ours[i].Handle, requests[i]))
                    {
                        var error = Native.LastError();
                        throw new ArbitreeException($"steps[{i}].{error.Message}", $"steps[{i}].{error.Field}");
                    }
                }
                return ours.Zip(requests, (agent, request) => agent.Tick(request)).ToList();
            }));

        /// <summary>Frees the brains. Agents that were not despawned are freed when they are collected.</summary>
        public void Dispose()
        {
            foreach (var brain in brains.Values)
            {
                brain.Dispose();
            }
            brains.Clear();
        }

        internal NativeBrainHost Parse(string brain, Native.File main, IEnumerable<Native.File> includes)
        {
            var files = new[] { main }.Concat(includes).ToArray();
            return Keep(brain, () => Native.arbitree_brain_parse(files, (UIntPtr)files.Length));
        }

        private NativeBrainHost Keep(string brain, Func<Native.BrainHandle> load)
        {
            try
            {
                brains[brain] = load().OrThrow();
                return this;
            }
            catch (DllNotFoundException)
            {
                throw new ArbitreeException("The library arbitree_c is missing. In Unity it belongs in Assets/Plugins.");
            }
        }

        private static string Encode(JObject step) => step.ToString(Formatting.None);

        private static Task<T> Now<T>(Func<T> work)
        {
            try
            {
                return Task.FromResult(work());
            }
            catch (Exception error)
            {
                return Task.FromException<T>(error);
            }
        }

        private sealed class NativeAgent : IAgent
        {
            private readonly Native.BrainHandle brain;
            private Native.AgentHandle handle;

            public NativeAgent(NativeBrainHost host, Native.BrainHandle brain, Native.AgentHandle handle)
            {
                Host = host;
                this.brain = brain;
                this.handle = handle;
            }

            public NativeBrainHost Host { get; }

            public Native.AgentHandle Handle =>
                handle.IsClosed ? throw new ArbitreeException("The agent has been despawned.", "id") : handle;

            public Command Tick(string request) => new Command(Decode(Native.arbitree_step(Handle, request)));

            public Task<Command> StepAsync(Step step) =>
                Step.SendAsync(new[] { step }, json => Now(() => Tick(Encode(json[0]))));

            public Task<Values> MemoryAsync() => Now(() => new Values(Decode(Native.arbitree_memory_json(Handle))));

            public Task<string> SnapshotAsync() => Now(() =>
            {
                var start = Native.arbitree_snapshot(Handle, out var size).OrThrow();
                var bytes = new byte[(int)size];
                Marshal.Copy(start, bytes, 0, bytes.Length);
                GC.KeepAlive(handle);
                return Convert.ToBase64String(bytes);
            });

            public Task RestoreAsync(string snapshot) => Now(() =>
            {
                byte[] bytes;
                try
                {
                    bytes = Convert.FromBase64String(snapshot);
                }
                catch (FormatException)
                {
                    throw new ArbitreeException("This is not a snapshot of a NativeBrainHost.");
                }
                var restored = Native.arbitree_restore(brain, bytes, (UIntPtr)bytes.Length, migrate: true).OrThrow();
                handle.Dispose();
                return handle = restored;
            });

            public Task<Command> DespawnAsync() => Now(() =>
            {
                using (Handle)
                {
                    Native.arbitree_halt(handle).OrThrow();
                    return new Command(Decode(Native.arbitree_command_json(handle)));
                }
            });

            private JObject Decode(IntPtr answer)
            {
                var json = Marshal.PtrToStringUTF8(answer.OrThrow());
                // The text belongs to the agent, which must not be collected while it is read.
                GC.KeepAlive(handle);
                return HttpBrainHost.Parse(json);
            }
        }
    }
}
