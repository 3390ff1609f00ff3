using System;
using System.Collections;
using System.Linq;
using System.Reflection;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

namespace Arbitree
{
    // Turns a game's values into the JSON that a brain takes, and a brain's into the game's.
    internal static class ValueJson
    {
        private static readonly JsonSerializer Serializer = new JsonSerializer
        {
            ContractResolver = new NullsAsEmpty(),
            Converters =
            {
                new Numbers(),
                new Enums(),
                new Ids(),
#if UNITY_5_3_OR_NEWER
                new UnityVectors.Converter(),
#endif
            },
        };

        private static readonly JsonSerializer Reader = new JsonSerializer
        {
            ObjectCreationHandling = ObjectCreationHandling.Replace,
            Converters =
            {
                new StringEnumConverter(),
                new Ids(),
#if UNITY_5_3_OR_NEWER
                new UnityVectors.Converter(),
#endif
            },
        };

        public static T To<T>(JToken json, string field)
        {
            try
            {
                return json.ToObject<T>(Reader);
            }
            catch (Exception error) when (error is JsonException || error is FormatException || error is ArgumentException)
            {
                throw new ArbitreeException($"{field}: it is no {typeof(T).Name}: {error.Message}", field);
            }
        }

        public static JToken From(object value, string field)
        {
            try
            {
                return JToken.FromObject(value, Serializer);
            }
            catch (JsonException error)
            {
                throw new ArbitreeException($"{field}: {error.Message}", field);
            }
        }

        // What stands for a null of this type, if anything does.
        public static object Empty(Type type) =>
            type == typeof(string) ? ""
            : typeof(IEnumerable).IsAssignableFrom(type) ? Array.Empty<object>()
            : (object)null;

        // An enum stays in the tree as `new Enum(name, number)` until it is known which of them the brain takes.
        public static bool HasEnums(JContainer json) => json.Descendants().OfType<JConstructor>().Any();

        public static void ResolveEnums(JContainer json, bool asNumbers)
        {
            foreach (var both in json.Descendants().OfType<JConstructor>().ToList())
            {
                both.Replace(asNumbers ? both.Last : both.First);
            }
        }

        public abstract class Writer : JsonConverter
        {
            public override bool CanRead => false;

            public override bool CanConvert(Type type) => Writes(Nullable.GetUnderlyingType(type) ?? type);

            public override object ReadJson(JsonReader reader, Type type, object existing, JsonSerializer serializer) =>
                throw new NotSupportedException();

            protected abstract bool Writes(Type type);
        }

        // JSON has no infinity or NaN, and games use both.
        private sealed class Numbers : Writer
        {
            protected override bool Writes(Type type) => type == typeof(float) || type == typeof(double);

            public override void WriteJson(JsonWriter writer, object value, JsonSerializer serializer)
            {
                var number = Convert.ToDouble(value);
                writer.WriteValue(
                    double.IsNaN(number) ? 0.0 : double.IsInfinity(number) ? Math.Sign(number) * double.MaxValue : value);
            }
        }

        private sealed class Enums : Writer
        {
            private readonly StringEnumConverter names = new StringEnumConverter();

            protected override bool Writes(Type type) => type.IsEnum;

            public override void WriteJson(JsonWriter writer, object value, JsonSerializer serializer)
            {
                writer.WriteStartConstructor("Enum");
                names.WriteJson(writer, value, serializer);
                writer.WriteValue(Convert.ToDouble(value));
                writer.WriteEndConstructor();
            }
        }

        // As digits in a string, since a JSON number holds only 53 bits.
        private sealed class Ids : Writer
        {
            public override bool CanRead => true;

            protected override bool Writes(Type type) => type == typeof(Id);

            public override void WriteJson(JsonWriter writer, object value, JsonSerializer serializer) =>
                writer.WriteValue(value.ToString());

            public override object ReadJson(JsonReader reader, Type type, object existing, JsonSerializer serializer) =>
                new Id((ulong)JToken.Load(reader));
        }

        // A null member is empty text or an empty list, or else it is left out.
        private sealed class NullsAsEmpty : DefaultContractResolver
        {
            protected override JsonProperty CreateProperty(MemberInfo member, MemberSerialization serialization)
            {
                var property = base.CreateProperty(member, serialization);
                if (property.NullValueHandling == null)
                {
                    property.ValueProvider = new OrElse(property.ValueProvider, Empty(property.PropertyType));
                    property.NullValueHandling = NullValueHandling.Ignore;
                }
                return property;
            }
        }

        private sealed class OrElse : IValueProvider
        {
            private readonly IValueProvider member;
            private readonly object empty;

            public OrElse(IValueProvider member, object empty)
            {
                this.member = member;
                this.empty = empty;
            }

            public object GetValue(object target) => member.GetValue(target) ?? empty;

            public void SetValue(object target, object value) => member.SetValue(target, value);
        }
    }
}
