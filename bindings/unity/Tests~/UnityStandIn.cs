// The few parts of UnityEngine that the package touches, so that it compiles and runs without the editor.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y)
        {
            this.x = x;
            this.y = y;
        }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;

        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y * k, a.z * k);

        public static float Distance(Vector3 a, Vector3 b)
        {
            var d = a - b;
            return (float)Math.Sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
        }

        public static Vector3 MoveTowards(Vector3 from, Vector3 to, float most) =>
            Distance(from, to) <= most ? to : from + (to - from) * (most / Distance(from, to));
    }

    public class Transform
    {
        public Vector3 position;
    }

    public class TextAsset
    {
        public string name, text;
    }

    public class MonoBehaviour
    {
        public bool enabled = true;
        public Transform transform = new Transform();
    }

    public static class Time
    {
        public static float deltaTime = 0.02f;
    }

    public static class Debug
    {
        public static readonly List<string> Lines = new List<string>();

        public static void LogWarning(object message, object context) => Lines.Add("warning: " + message);

        public static void LogError(object message, object context) => Lines.Add("error: " + message);
    }
}
