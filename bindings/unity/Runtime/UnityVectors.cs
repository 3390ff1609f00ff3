using System;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityEngine;

namespace Arbitree
{
    /// <summary>Unity's vectors as inputs, motors and arguments.</summary>
    public static class UnityVectors
    {
        /// <summary>Sets a <c>vec2</c> input.</summary>
        public static Step SetVector(this Step step, string input, Vector2 value) => step.Set(input, value.x, value.y);

        /// <summary>Sets a <c>vec3</c> input.</summary>
        public static Step SetVector(this Step step, string input, Vector3 value) =>
            step.Set(input, value.x, value.y, value.z);

        /// <summary>Reads a <c>vec2</c>.</summary>
        public static Vector2 Vector2(this Values values, string name)
        {
            var parts = values.Vector(name);
            return new Vector2((float)parts[0], (float)parts[1]);
        }

        /// <summary>Reads a <c>vec3</c>.</summary>
        public static Vector3 Vector3(this Values values, string name)
        {
            var parts = values.Vector(name);
            return new Vector3((float)parts[0], (float)parts[1], (float)parts[2]);
        }

        // Left to itself, Json.NET follows properties such as `normalized` for ever.
        internal sealed class Converter : ValueJson.Writer
        {
            protected override bool Writes(Type type) =>
                type == typeof(Vector2) || type == typeof(Vector3) || type == typeof(Vector2Int) || type == typeof(Vector3Int)
                || type == typeof(Vector4) || type == typeof(Quaternion) || type == typeof(Color)
                || type == typeof(GameObject) || typeof(Component).IsAssignableFrom(type);

            public override void WriteJson(JsonWriter writer, object value, JsonSerializer serializer) =>
                serializer.Serialize(writer, Plain(value));

            public override bool CanRead => true;

            public override object ReadJson(JsonReader reader, Type type, object existing, JsonSerializer serializer)
            {
                var parts = serializer.Deserialize<double[]>(reader);
                Array.Resize(ref parts, 3);
                type = Nullable.GetUnderlyingType(type) ?? type;
                return type == typeof(Vector2) ? new Vector2((float)parts[0], (float)parts[1])
                    : type == typeof(Vector3) ? (object)new Vector3((float)parts[0], (float)parts[1], (float)parts[2])
                    : throw new JsonSerializationException($"a brain cannot give a {type.Name}; take a Vector2 or Vector3");
            }

            // Cells keep their keys, by which the hunter world knows that they count as Unity's do.
            private static object Plain(object value) =>
                value is Vector2 flat ? new double[] { flat.x, flat.y }
                : value is Vector3 point ? new double[] { point.x, point.y, point.z }
                : value is Vector2Int cell ? new JObject { { "x", cell.x }, { "y", cell.y } }
                : value is Vector3Int voxel ? (object)new JObject { { "x", voxel.x }, { "y", voxel.y }, { "z", voxel.z } }
                : throw new JsonSerializationException(
                    $"a brain cannot take a {value.GetType().Name}; give it numbers, text, or a Vector2 or Vector3");
        }
    }
}
