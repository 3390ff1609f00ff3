using System.Collections.Generic;
using System.Linq;
using System.Runtime.Serialization;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityEngine;

namespace Arbitree.Tests
{
    // A game's own values reach the brain `mirror` through any host.
    internal sealed class ValueTests
    {
        private static readonly Vector3 Point = new Vector3(0.1f, -2, 3);

        private readonly IBrainHost host;
        private readonly IAgent agent;

        private ValueTests(IBrainHost host)
        {
            this.host = host;
            agent = host.SpawnAsync("mirror").Result;
        }

        private enum Stance { Stand, Crouch, [EnumMember(Value = "prone")] Prone }

        public static void Run(IBrainHost host)
        {
            var tests = new ValueTests(host);
            Check.Run(
                TheStandInsVectorLoopsAsUnitysDoes, tests.VectorsGoAnywhere, tests.AnEnumIsTextOrANumberAsTheBrainDeclares,
                tests.InfinityIsTheLargestNumberAndNaNIsZero, tests.NullIsEmptyOrLeftOut, WhatNoBrainTakesIsNamed);
        }

        private Values Told(System.Func<Step, Step> tell) => agent.StepAsync(tell(new Step(1))).Result.Motors;

        private static void TheStandInsVectorLoopsAsUnitysDoes() =>
            Check.That(Check.Throws<JsonException>(() => JToken.FromObject(Point)).Message.Contains("normalized"), "no loop");

        private void VectorsGoAnywhere()
        {
            var look = agent.StepAsync(new Step(1)).Result.Start.Single();
            var seen = Told(step => step.Set("point", Point).Set("flat", (object)new Vector2(4, 5))
                .Set("things", new[] { new { at = (Vector3?)Point } }).Finish(look.Id, true, new { where = Point, how = Stance.Stand }));
            Check.Equal(seen.Vector3("point"), Point);
            Check.Equal(seen.Vector2("flat"), new Vector2(4, 5));
            Check.Equal(seen.Vector3("at"), Point);
            Check.Equal(seen.Vector3("found"), Point);
            Check.Equal(seen.Text("how"), "Stand");

            seen = Told(step => step.Set("point", new Vector3Int(1, 2, 3)).Set("flat", new Vector2Int(6, 7)));
            Check.Equal(seen.Vector3("point"), new Vector3(1, 2, 3));
            Check.Equal(seen.Vector2("flat"), new Vector2(6, 7));
        }

        private void AnEnumIsTextOrANumberAsTheBrainDeclares()
        {
            var seen = Told(step => step.Set("text", Stance.Crouch).Set("things", new[] { new { name = (Stance?)Stance.Prone } }));
            Check.Equal(seen.Text("text") + seen.Text("name"), "Crouchprone");

            var next = Told(step => step.Set("number", Stance.Prone));
            Check.Equal(next.Number("number"), 2.0);
            Check.Equal(next.Number("clock"), seen.Number("clock") + 1);

            var batch = host.StepAsync(new[] { agent }, new[] { new Step(1).Set("number", Stance.Crouch) });
            Check.Equal(batch.Result[0].Motors.Number("number"), 1.0);
            var both = Check.Fails(agent.StepAsync(new Step(1).Set("number", Stance.Stand).Set("text", Stance.Stand)));
            Check.That(both.Message.Contains("inputs.number") && both.Message.Contains("inputs.text"), both.Message);
        }

        private void InfinityIsTheLargestNumberAndNaNIsZero()
        {
            var seen = Told(step => step.Set("number", float.PositiveInfinity).Set("flat", double.NegativeInfinity, 1)
                .SetVector("point", new Vector3(float.NaN, 1, 2)).Set("things", new[] { new { size = (float?)float.NegativeInfinity } }));
            Check.Equal(seen.Number("number"), double.MaxValue);
            Check.Equal(seen.Number("size"), double.MinValue);
            Check.Equal(seen.Vector("flat")[0], double.MinValue);
            Check.Equal(seen.Vector3("point"), new Vector3(0, 1, 2));
            Check.Equal(Told(step => step.Set("number", 0.1f)).Number("number"), 0.1);
        }

        private void NullIsEmptyOrLeftOut()
        {
            const string nobody = null;
            var seen = Told(step => step.Set("text", "old").Set("enemy.name", "old").Set("number", 4)
                .Set("things", new[] { new { name = nobody, size = (int?)null } }));
            Check.Equal(seen.Number("things"), 1.0);
            seen = Told(step => step.Set("text", nobody).Set("enemy", new { name = nobody }).Set("number", (int?)null)
                .Set("things", (List<object>)null).Set("point", null));
            Check.Equal(seen.Text("text") + seen.Text("enemy"), "");
            Check.Equal(seen.Number("things"), 0.0);
            Check.Equal(seen.Number("number"), 4.0);
        }

        private static void WhatNoBrainTakesIsNamed()
        {
            foreach (var value in new object[] { new Quaternion(), Color.red, new Vector4(), new GameObject(), Player.At(0, 0, 0) })
            {
                var error = Check.Throws<ArbitreeException>(() => new Step().Set("things", new[] { new { at = value } }));
                Check.That(error.Field == "inputs.things" && error.Message.Contains(value.GetType().Name), error.Message);
            }
        }
    }
}
