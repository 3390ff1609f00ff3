using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Arbitree
{
    /// <summary>Somewhere that brains run. Failures are <see cref="ArbitreeException"/>s, held in the tasks.</summary>
    /// <remarks>Only this package implements it and <see cref="IAgent"/>: later versions may add members.</remarks>
    public interface IBrainHost : IDisposable
    {
        /// <summary>Makes an agent of the named brain. Equal seeds and steps give equal commands.</summary>
        Task<IAgent> SpawnAsync(string brain, ulong seed = 0);

        /// <summary>Ticks many agents of this host at once: agent i takes step i, and gives command i.</summary>
        Task<IReadOnlyList<Command>> StepAsync(IReadOnlyList<IAgent> agents, IReadOnlyList<Step> steps);
    }

    /// <summary>One running brain. Let each call finish before making the next.</summary>
    public interface IAgent
    {
        /// <summary>Ticks once. If the host was unreachable, pass the same step again: it counts only once.</summary>
        Task<Command> StepAsync(Step step);

        /// <summary>A copy of the agent's memory.</summary>
        Task<Values> MemoryAsync();

        /// <summary>All of the agent's state, as text for a saved game.</summary>
        Task<string> SnapshotAsync();

        /// <summary>Goes back to a snapshot made by the same kind of host.</summary>
        Task RestoreAsync(string snapshot);

        /// <summary>Halts whatever is running and deletes the agent. The command lists the actions to halt.</summary>
        Task<Command> DespawnAsync();
    }

    /// <summary>A call that the host refused, or that did not reach it.</summary>
    public sealed class ArbitreeException : Exception
    {
        /// <summary>A refusal, perhaps of one field.</summary>
        public ArbitreeException(string message, string field = null) : base(message)
        {
            Field = field;
        }

        /// <summary>A failure to reach the host.</summary>
        public ArbitreeException(string message, Exception cause) : base(message, cause)
        {
            Unreachable = true;
        }

        /// <summary>The field at fault, such as <c>inputs.hp</c>, or null.</summary>
        public string Field { get; }

        /// <summary>True if no answer came, so that trying again may help.</summary>
        public bool Unreachable { get; }
    }
}
