using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Arbitree.Tests
{
    // Plays the recorded run of bindings/parity. It runs in the package's folder.
    internal static class ParityTests
    {
        public static void Replay(IBrainHost host)
        {
            using (host)
            {
                var agent = host.SpawnAsync("brain", 7).Result;
                var commands = Lines("commands.jsonl");
                var motors = commands.SelectMany(command => Members(command["motors"])).Select(motor => motor.Name).Distinct().ToList();
                var steps = Lines("steps.jsonl");
                for (var tick = 0; tick < commands.Count; tick++)
                {
                    var expected = commands[tick];
                    var command = agent.StepAsync(ToStep(steps[tick])).Result;
                    Check.Equal(command.Status.ToString().ToLowerInvariant(), (string)expected["status"]);
                    Check.Equal(command.Priority.HasValue, expected["priority"].Type != JTokenType.Null);
                    Check.Equal(motors.Count(command.Motors.Has), expected["motors"].Count());
                    Same(command.Motors, expected["motors"]);
                    Same(command.Halt, expected["halt"]);
                    Same(command.Start, expected["start"]);
                    Same(command.Open, expected["open"]);
                }
                Console.WriteLine($"ok {commands.Count} recorded commands through {host.GetType().Name}");
            }
        }

        private static List<JObject> Lines(string file) => File.ReadLines("../parity/" + file).Select(JObject.Parse).ToList();

        private static IEnumerable<JProperty> Members(JToken json) => (json ?? new JObject()).Children<JProperty>();

        private static Step ToStep(JObject json)
        {
            var step = new Step((double)json["dt"]);
            foreach (var input in Members(json["inputs"]))
            {
                step.Set(input.Name, input.Value);
            }
            foreach (var name in json["events"])
            {
                step.Post((string)name);
            }
            foreach (var report in json["finished"])
            {
                step.Finish((ulong)report["id"], (string)report["status"] == "success", report["returns"]);
            }
            return step;
        }

        private static void Same(IReadOnlyList<HostAction> actions, JToken expected)
        {
            Check.Equal(actions.Count, expected.Count());
            for (var i = 0; i < actions.Count; i++)
            {
                Check.Equal(actions[i].Id, (ulong)expected[i]["id"]);
                Check.Equal(actions[i].Name, (string)expected[i]["name"]);
                Same(actions[i].Args, expected[i]["args"]);
            }
        }

        private static void Same(Values values, JToken expected)
        {
            foreach (var member in Members(expected))
            {
                var name = member.Name;
                var value = member.Value;
                var same = value.Type == JTokenType.Boolean ? values.Bool(name) == (bool)value
                    : value.Type == JTokenType.String ? values.Text(name) == (string)value
                    : value.Type == JTokenType.Array ? values.Vector(name).Take(value.Count()).SequenceEqual(value.Values<double>())
                    : values.Number(name) == (double)value;
                Check.That(same && values.Has(name), $"{name} should be {value}");
            }
        }
    }
}
