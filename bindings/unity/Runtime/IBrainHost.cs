using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Arbitree
{
    /// <summary>Somewhere that brains run. Failures are <see cref="ArbitreeException"/>s, held in the tasks.</summary>
    /// <remarks>Only this package implements it, <see cref="IAgent"/> and <see cref="IBoard"/>: later versions may add members.</remarks>
    public interface IBrainHost : IDisposable
    {
        /// <summary>Makes an agent of the named brain. Equal seeds and steps give equal commands.</summary>
        Task<IAgent> SpawnAsync(string brain, ulong seed = 0);

        /// <summary>
        /// Makes one of the boards that the brain declares. Its members know it by <paramref name="id"/>, also across a
        /// save, so give two boards of one name different ids.
        /// </summary>
        Task<IBoard> SpawnBoardAsync(string brain, string name, ulong id);

        /// <summary>Ticks many agents of this host, as one round of their boards: agent i takes step i, and gives command i.</summary>
        Task<IReadOnlyList<Command>> StepAsync(IReadOnlyList<IAgent> agents, IReadOnlyList<Step> steps);
    }

    /// <summary>One running brain. Let each call finish before making the next.</summary>
    public interface IAgent
    {
        /// <summary>Ticks once, as a round of its own. If the host was unreachable, pass the same step again: it counts only once.</summary>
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

    /// <summary>What its members share: inputs, memory and claims. Call it and them from one thread at a time.</summary>
    public interface IBoard
    {
        /// <summary>
        /// Makes an agent a member, unless it is one. It leaves any other board of this name. It may come from any host of
        /// this kind, and have any brain that declares the board alike.
        /// </summary>
        Task JoinAsync(IAgent agent);

        /// <summary>Gives a member a board of its own again. Its claims are released when the next round ends.</summary>
        Task LeaveAsync(IAgent agent);

        /// <summary>Sets inputs for all members, from an object's members: <c>new { alarm = true, covers }</c>.</summary>
        Task SetAsync(object inputs);

        /// <summary>A copy of the board's memory.</summary>
        Task<Values> MemoryAsync();

        /// <summary>All of the board's state, as text for a saved game. Take it together with those of its members.</summary>
        Task<string> SnapshotAsync();

        /// <summary>Goes back to a snapshot of a board with this name and id, made by the same kind of host.</summary>
        Task RestoreAsync(string snapshot);

        /// <summary>Deletes the board. Each member gets one of its own again.</summary>
        Task DespawnAsync();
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
