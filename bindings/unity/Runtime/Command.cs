using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Arbitree
{
    /// <summary>How a tick of the brain's root ended.</summary>
    public enum Status
    {
        /// <summary>It finished well, and starts afresh in the next tick.</summary>
        Success,

        /// <summary>It finished badly, and starts afresh in the next tick.</summary>
        Failure,

        /// <summary>It goes on in the next tick.</summary>
        Running,
    }

    /// <summary>What an agent decided in one tick.</summary>
    public sealed class Command
    {
        internal Command(JToken json)
        {
            Status = (Status)Enum.Parse(typeof(Status), (string)json["status"], ignoreCase: true);
            Priority = (double?)json["priority"];
            Motors = new Values(json["motors"]);
            Halt = Actions(json["halt"]);
            Update = Actions(json["update"]);
            Start = Actions(json["start"]);
            Open = Actions(json["open"]);
            Error = (string)json["error"];
        }

        /// <summary>The root's status.</summary>
        public Status Status { get; }

        /// <summary>The priority of the root's vote, or null if it sets no motor.</summary>
        public double? Priority { get; }

        /// <summary>The motors that the brain set.</summary>
        public Values Motors { get; }

        /// <summary>Host actions to stop. Handle these before <see cref="Update"/> and <see cref="Start"/>.</summary>
        public IReadOnlyList<HostAction> Halt { get; }

        /// <summary>Open host actions of which a <c>live</c> argument has changed, each with all its arguments.</summary>
        public IReadOnlyList<HostAction> Update { get; }

        /// <summary>Host actions to begin. Report the end of each with <see cref="Step.Finish"/>.</summary>
        public IReadOnlyList<HostAction> Start { get; }

        /// <summary>Every host action that the brain is waiting for.</summary>
        public IReadOnlyList<HostAction> Open { get; }

        /// <summary>The error of a leaf that no <c>try</c> caught, or of a budget that was passed, or null. It has halted the whole brain.</summary>
        public string Error { get; }

        private static IReadOnlyList<HostAction> Actions(JToken list) =>
            (list ?? new JArray()).Select(action => new HostAction(action)).ToList();
    }

    /// <summary>Something that the game carries out for the brain, over many ticks.</summary>
    public sealed class HostAction
    {
        internal HostAction(JToken json)
        {
            Id = (ulong)json["id"];
            Name = (string)json["name"];
            Args = new Values(json["args"]);
        }

        /// <summary>Tells this run of the action from the agent's others.</summary>
        public ulong Id { get; }

        /// <summary>Its name in the brain's <c>actions</c>.</summary>
        public string Name { get; }

        /// <summary>Its arguments, when it is being started or updated.</summary>
        public Values Args { get; }
    }

    /// <summary>Motors, arguments or memory, by name. One that is not set reads as false, zero or empty.</summary>
    public sealed class Values
    {
        private readonly JToken json;

        internal Values(JToken json)
        {
            this.json = json ?? new JObject();
        }

        /// <summary>Whether it is set.</summary>
        public bool Has(string name) => json[name] != null;

        /// <summary>A <c>bool</c>.</summary>
        public bool Bool(string name) => Has(name) && (bool)json[name];

        /// <summary>A <c>number</c>.</summary>
        public double Number(string name) => Has(name) ? (double)json[name] : 0;

        /// <summary>A <c>text</c>, or a value of an enum.</summary>
        public string Text(string name) => Has(name) ? (string)json[name] : "";

        /// <summary>An <c>id</c>.</summary>
        public Id Id(string name) => Get<Id>(name);

        /// <summary>
        /// Any value as a type of the game's: an enum, a class or struct for a record, an array or list for a list.
        /// One that is not set is the default of <typeparamref name="T"/>.
        /// </summary>
        public T Get<T>(string name) => Has(name) ? ValueJson.To<T>(json[name], name) : default(T);

        /// <summary>The x, y and z of a vector; z is zero for a <c>vec2</c>.</summary>
        public double[] Vector(string name)
        {
            var parts = Has(name) ? json[name].ToObject<double[]>() : null;
            Array.Resize(ref parts, 3);
            return parts;
        }
    }
}
