using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Arbitree
{
    /// <summary>What the game tells an agent before one tick. An input that is left out keeps its last value.</summary>
    public sealed class Step
    {
        internal readonly JObject Inputs = new JObject();
        internal readonly JArray Events = new JArray();
        internal readonly JArray Finished = new JArray();

        /// <summary>A step that advances game time by <paramref name="dt"/> seconds.</summary>
        public Step(double dt = 0)
        {
            Dt = dt;
        }

        /// <summary>Seconds of game time since the last step.</summary>
        public double Dt { get; set; }

        /// <summary>
        /// Sets an input to a bool, a number, a string, an enum, an <see cref="Id"/>, a vector, an object whose members
        /// are the fields of a record, or a list of any of these. Null leaves it out.
        /// </summary>
        public Step Set(string input, object value)
        {
            if (value == null)
            {
                Inputs.Remove(input);
            }
            else
            {
                Inputs[input] = ValueJson.From(value, "inputs." + input);
            }
            return this;
        }

        /// <summary>The same, but a null string or list is an empty one.</summary>
        public Step Set<T>(string input, T value) => Set(input, (object)value ?? ValueJson.Empty(typeof(T)));

        /// <summary>Sets a <c>vec2</c> input.</summary>
        public Step Set(string input, double x, double y) => Set(input, new[] { x, y });

        /// <summary>Sets a <c>vec3</c> input.</summary>
        public Step Set(string input, double x, double y, double z) => Set(input, new[] { x, y, z });

        /// <summary>Makes an event true during this tick or, if it is queued, when its turn comes.</summary>
        public Step Post(string eventName)
        {
            Events.Add(eventName);
            return this;
        }

        /// <summary>The same, where the members of <paramref name="data"/> are the event's data.</summary>
        public Step Post(string eventName, object data)
        {
            if (data == null)
            {
                return Post(eventName);
            }
            Events.Add(new JObject { { eventName, ValueJson.From(data, "events." + eventName) } });
            return this;
        }

        /// <summary>Reports that a host action has ended. The members of <paramref name="returns"/> are what it returns.</summary>
        public Step Finish(ulong actionId, bool success = true, object returns = null)
        {
            var report = new JObject { { "id", actionId }, { "status", success ? "success" : "failure" } };
            if (returns != null)
            {
                report["returns"] = ValueJson.From(returns, "returns");
            }
            Finished.Add(report);
            return this;
        }

        // Only the brain knows whether an enum is meant as text or as a number, and a refusal changes nothing.
        // So enums go by name, and by number if that is refused.
        internal static async Task<T> SendAsync<T>(IReadOnlyList<Step> steps, Func<List<JObject>, Task<T>> send)
        {
            try
            {
                return await send(steps.Select(step => step.ToJson(enumsAsNumbers: false)).ToList()).ConfigureAwait(false);
            }
            catch (ArbitreeException byName) when (!byName.Unreachable && steps.Any(step => step.HasEnums))
            {
                try
                {
                    return await send(steps.Select(step => step.ToJson(enumsAsNumbers: true)).ToList()).ConfigureAwait(false);
                }
                catch (ArbitreeException byNumber) when (!byNumber.Unreachable && byNumber.Message != byName.Message)
                {
                    throw new ArbitreeException($"{byName.Message}\nWith enums as numbers: {byNumber.Message}", byName.Field);
                }
            }
        }

        // A board's inputs go as a step's do.
        internal static async Task SendInputsAsync<T>(object inputs, Func<JToken, Task<T>> send)
        {
            var members = inputs == null ? null : ValueJson.From(inputs, "inputs") as JObject;
            if (members == null)
            {
                throw new ArbitreeException("inputs: give an object whose members are the inputs", "inputs");
            }
            var step = new Step();
            step.Inputs.Add(members.Properties());
            await SendAsync(new[] { step }, json => send(json[0]["inputs"])).ConfigureAwait(false);
        }

        private bool HasEnums => new JContainer[] { Inputs, Events, Finished }.Any(ValueJson.HasEnums);

        private JObject ToJson(bool enumsAsNumbers)
        {
            var json = new JObject
            {
                { "dt", Dt }, { "inputs", Inputs.DeepClone() }, { "events", Events.DeepClone() }, { "finished", Finished.DeepClone() },
            };
            ValueJson.ResolveEnums(json, enumsAsNumbers);
            return json;
        }
    }
}
