// The value types of UnityEngine that the package touches. Each has every public instance field and property of the
// real one, since a serializer finds them all, and compares and converts as the real one does.
#pragma warning disable 660, 661 // Unity's == on floats is approximate, and its Equals exact, as a struct's is by default.
using System;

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

        public float this[int index] => ((Vector3)this)[index];
        public Vector2 normalized => ((Vector3)this).normalized;
        public float magnitude => ((Vector3)this).magnitude;
        public float sqrMagnitude => ((Vector3)this).sqrMagnitude;

        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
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

        public static Vector3 one => new Vector3(1, 1, 1);

        public float this[int index] => new[] { x, y, z }[index];
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : default(Vector3);
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);
        public float sqrMagnitude => x * x + y * y + z * z;

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y * k, a.z * k);
        public static Vector3 operator /(Vector3 a, float k) => new Vector3(a.x / k, a.y / k, a.z / k);
        public static bool operator ==(Vector3 a, Vector3 b) => Distance(a, b) < 1e-5f;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) =>
            Distance(current, target) <= Math.Max(maxDistanceDelta, 0) ? target
            : current + (target - current) / Distance(current, target) * maxDistanceDelta;
    }

    public struct Vector4
    {
        public float x, y, z, w;

        public float this[int index] => new[] { x, y, z, w }[index];
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);
        public float sqrMagnitude => x * x + y * y + z * z + w * w;

        public Vector4 normalized => magnitude > 1e-5f
            ? new Vector4 { x = x / magnitude, y = y / magnitude, z = z / magnitude, w = w / magnitude }
            : default(Vector4);
    }

    public struct Vector2Int
    {
        public Vector2Int(int x, int y)
        {
            this.x = x;
            this.y = y;
        }

        public static Vector2Int zero => new Vector2Int(0, 0);
        public static Vector2Int up => new Vector2Int(0, 1);
        public static Vector2Int down => new Vector2Int(0, -1);
        public static Vector2Int left => new Vector2Int(-1, 0);
        public static Vector2Int right => new Vector2Int(1, 0);

        public int x { get; set; }
        public int y { get; set; }
        public int this[int index] => new[] { x, y }[index];
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);
        public int sqrMagnitude => x * x + y * y;

        public static implicit operator Vector2(Vector2Int v) => new Vector2(v.x, v.y);
        public static Vector2Int operator +(Vector2Int a, Vector2Int b) => new Vector2Int(a.x + b.x, a.y + b.y);
        public static Vector2Int operator *(Vector2Int a, int k) => new Vector2Int(a.x * k, a.y * k);
        public static bool operator ==(Vector2Int a, Vector2Int b) => a.x == b.x && a.y == b.y;
        public static bool operator !=(Vector2Int a, Vector2Int b) => !(a == b);
    }

    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }
        public int this[int index] => new[] { x, y, z }[index];
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);
        public int sqrMagnitude => x * x + y * y + z * z;

        public static implicit operator Vector3(Vector3Int v) => new Vector3(v.x, v.y, v.z);
    }

    // The package refuses these two by their types. Their computed properties are Unity's native code, and must not be read.
    public struct Quaternion
    {
        public float x, y, z, w;

        public Vector3 eulerAngles => throw new NotSupportedException();
        public Quaternion normalized => throw new NotSupportedException();
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b)
        {
            this.r = r;
            this.g = g;
            this.b = b;
            a = 1;
        }

        public static Color black => new Color(0, 0, 0);
        public static Color gray => new Color(0.5f, 0.5f, 0.5f);
        public static Color white => new Color(1, 1, 1);
        public static Color red => new Color(1, 0, 0);
        public static Color blue => new Color(0, 0, 1);
        public static Color yellow => new Color(1, 235 / 255f, 4 / 255f);

        public float grayscale => throw new NotSupportedException();
        public float maxColorComponent => throw new NotSupportedException();
        public Color linear => throw new NotSupportedException();
        public Color gamma => throw new NotSupportedException();
    }

    public static class Random
    {
        private static System.Random generator = new System.Random(0);

        public static void InitState(int seed) => generator = new System.Random(seed);

        public static int Range(int minInclusive, int maxExclusive) => generator.Next(minInclusive, maxExclusive);
    }
}
