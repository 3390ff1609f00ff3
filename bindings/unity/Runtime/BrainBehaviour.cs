using System.Linq;
using System.Threading.Tasks;
using UnityEngine;

namespace Arbitree
{
    /// <summary>
    /// Gives a game object a brain. Derive from it, fill in the inputs in <see cref="Sense"/>, and obey in
    /// <see cref="Act"/>. Both run on the main thread, and a frame never waits for the host.
    /// </summary>
    public abstract class BrainBehaviour : MonoBehaviour
    {
        /// <summary>The name under which the brain is served.</summary>
        public string brain = "";

        /// <summary>The address of <c>arbitree serve</c>.</summary>
        public string url = HttpBrainHost.DefaultUrl;

        /// <summary>The brain's file. If it is set, the brain runs in the game itself, and needs no server.</summary>
        public TextAsset file;

        /// <summary>The files that <see cref="file"/> includes, as it names them: <c>name.json</c>, in the same folder.</summary>
        public TextAsset[] includes = { };

        /// <summary>Seeds the agent's chance.</summary>
        public int seed;

        /// <summary>The least game time between two steps, in seconds.</summary>
        public float interval = 0.1f;

        private IBrainHost host;
        private Task<IAgent> agent;
        private Task<Command> reply;
        private Step unanswered;
        private bool warned;

        /// <summary>The step that goes out next. Post events and finish actions on it at any time.</summary>
        public Step Next { get; private set; } = new Step();

        /// <summary>Sets the inputs, just before the step is sent.</summary>
        protected abstract void Sense(Step step);

        /// <summary>Carries out a command.</summary>
        protected abstract void Act(Command command);

        /// <summary>Where the brain runs. This behaviour disposes of it.</summary>
        protected virtual IBrainHost CreateHost()
        {
            if (file == null)
            {
                return new HttpBrainHost(url);
            }
            var included = includes.ToDictionary(asset => asset.name + ".json", asset => asset.text);
            return new NativeBrainHost().Add(brain, file.text, file.name + ".json", included);
        }

        /// <summary>Sends a step when one is due, and acts when its command has come.</summary>
        protected virtual void Update()
        {
            try
            {
                host = host ?? CreateHost();
            }
            catch (ArbitreeException error)
            {
                Report(Task.FromException(error));
                return;
            }
            agent = agent ?? host.SpawnAsync(brain, unchecked((uint)seed));
            if (!agent.IsCompleted)
            {
                return;
            }
            if (agent.IsFaulted)
            {
                Report(agent);
                agent = null;
                return;
            }
            Next.Dt += Time.deltaTime;
            reply = reply ?? Send();
            if (reply != null && reply.IsCompleted)
            {
                Receive();
            }
        }

        /// <summary>Deletes the agent.</summary>
        protected virtual void OnDestroy()
        {
            if (host != null)
            {
                Release(host, agent, reply).ContinueWith(release => release.Exception);
            }
        }

        private Task<Command> Send()
        {
            if (unanswered == null)
            {
                if (Next.Dt < interval)
                {
                    return null;
                }
                Sense(Next);
                unanswered = Next;
                Next = new Step();
            }
            return agent.Result.StepAsync(unanswered);
        }

        private void Receive()
        {
            var answer = reply;
            reply = null;
            if (answer.IsFaulted)
            {
                Report(answer);
                return;
            }
            unanswered = null;
            warned = false;
            if (answer.Result.Error != null)
            {
                Debug.LogError(answer.Result.Error, this);
            }
            Act(answer.Result);
        }

        // A host that is away may come back, but one that refuses would refuse again in every frame.
        private void Report(Task failed)
        {
            var error = failed.Exception.InnerException;
            if ((error as ArbitreeException)?.Unreachable != true)
            {
                Debug.LogError(error.Message, this);
                unanswered = null;
                enabled = false;
            }
            else if (!warned)
            {
                Debug.LogWarning(error.Message, this);
                warned = true;
            }
        }

        private static async Task Release(IBrainHost host, Task<IAgent> agent, Task reply)
        {
            using (host)
            {
                if (reply != null)
                {
                    await Task.WhenAny(reply).ConfigureAwait(false);
                }
                if (agent != null)
                {
                    var spawned = await agent.ConfigureAwait(false);
                    await spawned.DespawnAsync().ConfigureAwait(false);
                }
            }
        }
    }
}
