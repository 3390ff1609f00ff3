using System;
using System.Threading.Tasks;

namespace Arbitree.Tests
{
    internal static class Check
    {
        public static void Equal<T>(T actual, T expected)
        {
            That(Equals(actual, expected), $"expected {expected}, got {actual}");
        }

        public static void That(bool holds, string otherwise)
        {
            if (!holds)
            {
                throw new Exception(otherwise);
            }
        }

        public static ArbitreeException Fails(Task call) => Throws<ArbitreeException>(call.GetAwaiter().GetResult);

        public static T Throws<T>(Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T error)
            {
                return error;
            }
            throw new Exception("the call did not fail");
        }

        public static void Run(params Action[] tests)
        {
            foreach (var test in tests)
            {
                test();
                Console.WriteLine("ok " + test.Method.Name);
            }
        }
    }
}
