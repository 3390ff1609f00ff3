using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Arbitree.Tests
{
    // Plays the recorded runs of bindings/parity. It runs in the package's folder.
    internal static class ParityTests
    {
        public static void Replay(IBrainHost host)
        {
            using (host)
            {
                ReplayOneAgent(host);
                ReplayRounds(host);
                Console.WriteLine($"ok the recorded runs through {host.GetType().Name}");
            }
        }

        private static void ReplayOneAgent(IBrainHost host)
        {
            var agent = host.SpawnAsync("brain", 7).Result;
            var commands = Lines("commands.jsonl");
            var motors = Motors(commands);
            var steps = Lines("steps.jsonl");
            for (var tick = 0; tick < commands.Count; tick++)
            {
                Same(agent.StepAsync(ToStep(steps[tick])).Result, commands[tick], motors);
            }
        }

        // A round is five lines: the board's inputs and four steps; four commands and the board.
        private static void ReplayRounds(IBrainHost host)
        {
            var board = host.SpawnBoardAsync("crew", "crew", 1).Result;
            var agents = new ulong[] { 0, 1, 2, 3 }.Select(seed => host.SpawnAsync("crew", seed).Result).ToList();
            agents.ForEach(agent => board.JoinAsync(agent).Wait());
            var expected = Lines("crew.commands.jsonl");
            var motors = Motors(expected);
            var told = Lines("crew.steps.jsonl");
            for (var line = 0; line < expected.Count; line += 5)
            {
                board.SetAsync(told[line]).Wait();
                var commands = host.StepAsync(agents, told.GetRange(line + 1, 4).Select(ToStep).ToList()).Result;
                for (var i = 0; i < 4; i++)
                {
                    Same(commands[i], expected[line + i], motors);
                }
                Same(board.MemoryAsync().Result, expected[line + 4]["memory"]);
            }
        }

        private static List<string> Motors(List<JObject> commands) =>
            commands.SelectMany(command => Members(command["motors"])).Select(motor => motor.Name).Distinct().ToList();

        private static void Same(Command command, JObject expected, List<string> motors)
        {
            Check.Equal(command.Status.ToString().ToLowerInvariant(), (string)expected["status"]);
            Check.Equal(command.Priority.HasValue, expected["priority"].Type != JTokenType.Null);
            Check.Equal(motors.Count(command.Motors.Has), expected["motors"].Count());
            Same(command.Motors, expected["motors"]);
            Same(command.Halt, expected["halt"]);
            Same(command.Update, expected["update"] ?? new JArray());
            Same(command.Start, expected["start"]);
            Same(command.Open, expected["open"]);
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
            foreach (var post in json["events"])
            {
                var withData = post.Children<JProperty>().SingleOrDefault();
                step.Post(withData?.Name ?? (string)post, withData?.Value);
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
                    : (value as JArray)?.First?.Type == JTokenType.Float ? values.Vector(name).Take(value.Count()).SequenceEqual(value.Values<double>())
                    : value is JContainer ? JToken.DeepEquals(values.Get<JToken>(name), value)
                    : values.Number(name) == (double)value;
                Check.That(same && values.Has(name), $"{name} should be {value}");
            }
        }
    }
}
