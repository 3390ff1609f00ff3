using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Arbitree
{
    // A board in the C library. It keeps its members, since all of them are part of each round.
    internal sealed class NativeBoard : IBoard
    {
        private readonly List<NativeAgent> members = new List<NativeAgent>();
        private readonly Native.BrainHandle brain;
        private readonly string name;
        private readonly ulong id;
        private Native.BoardHandle handle;

        public NativeBoard(Native.BrainHandle brain, string name, ulong id)
        {
            this.brain = brain;
            this.name = name;
            this.id = id;
            handle = Native.arbitree_board_spawn(brain, name, id).OrThrow();
        }

        private Native.BoardHandle Handle =>
            handle.IsClosed ? throw new ArbitreeException("The board has been despawned.", "id") : handle;

        public void ShowTo(NativeAgent member)
        {
            Native.arbitree_board_begin_round(Handle, new[] { member.Handle.DangerousGetHandle() }, (UIntPtr)1).OrThrow();
            GC.KeepAlive(member);
        }

        public void EndRound()
        {
            var agents = members.Select(member => member.Handle.DangerousGetHandle()).ToArray();
            Native.arbitree_board_end_round(Handle, agents, (UIntPtr)agents.Length).OrThrow();
            GC.KeepAlive(members);
        }

        public bool Leave(NativeAgent agent)
        {
            Native.arbitree_board_leave(Handle, agent.Handle).OrThrow();
            return Forget(agent);
        }

        public Task JoinAsync(IAgent agent) => Native.Now(() =>
        {
            var ours = Ours(agent);
            Native.arbitree_board_join(Handle, ours.Handle).OrThrow();
            if (!ours.Boards.Contains(this))
            {
                ours.Boards.Find(other => other.name == name)?.Forget(ours);
                ours.Boards.Add(this);
                members.Add(ours);
            }
            return ours;
        });

        public Task LeaveAsync(IAgent agent) => Native.Now(() => Leave(Ours(agent)));

        public Task SetAsync(object inputs) => Step.SendInputsAsync(inputs, json => Native.Now(() =>
            Native.arbitree_board_set_json(Handle, Native.Encode(json)) ? json : throw Native.LastError("inputs")));

        public Task<Values> MemoryAsync() => Native.Now(() => new Values(Describe(Handle)["memory"]));

        public Task<string> SnapshotAsync() =>
            Native.Now(() => Native.ToBase64(Native.arbitree_board_snapshot(Handle, out var size), size, handle));

        public Task RestoreAsync(string snapshot) => Native.Now(() =>
        {
            var bytes = Native.FromBase64(snapshot);
            var restored = Native.arbitree_board_restore(brain, bytes, (UIntPtr)bytes.Length).OrThrow();
            var saved = Describe(restored);
            if ((string)saved["name"] != name || (ulong)saved["id"] != id)
            {
                restored.Dispose();
                throw new ArbitreeException($"The snapshot is of the board `{saved["name"]}` with the id {saved["id"]}.", "id");
            }
            handle.Dispose();
            return handle = restored;
        });

        public Task DespawnAsync() => Native.Now(() =>
        {
            Array.ForEach(members.ToArray(), member => Leave(member));
            handle.Dispose();
            return handle;
        });

        private static NativeAgent Ours(IAgent agent) =>
            agent as NativeAgent ?? throw new ArgumentException("Give an agent of a NativeBrainHost.");

        private static JObject Describe(Native.BoardHandle board) => Native.Decode(Native.arbitree_board_json(board), board);

        private bool Forget(NativeAgent agent) => agent.Boards.Remove(this) && members.Remove(agent);
    }
}
