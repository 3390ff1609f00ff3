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

        /// <summary>Sets an input to a bool, a number, a string, or a list of objects whose members are its fields.</summary>
        public Step Set(string input, object value)
        {
            Inputs[input] = JToken.FromObject(value);
            return this;
        }

        /// <summary>Sets a <c>vec2</c> input.</summary>
        public Step Set(string input, double x, double y) => Set(input, new[] { x, y });

        /// <summary>Sets a <c>vec3</c> input.</summary>
        public Step Set(string input, double x, double y, double z) => Set(input, new[] { x, y, z });

        /// <summary>Makes an event true during this tick.</summary>
        public Step Post(string eventName)
        {
            Events.Add(eventName);
            return this;
        }

        /// <summary>Reports that a host action has ended. The members of <paramref name="returns"/> are what it returns.</summary>
        public Step Finish(ulong actionId, bool success = true, object returns = null)
        {
            var report = new JObject { { "id", actionId }, { "status", success ? "success" : "failure" } };
            if (returns != null)
            {
                report["returns"] = JToken.FromObject(returns);
            }
            Finished.Add(report);
            return this;
        }

        internal JObject ToJson() =>
            new JObject { { "dt", Dt }, { "inputs", Inputs }, { "events", Events }, { "finished", Finished } };
    }
}
