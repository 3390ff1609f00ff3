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
    }
}
