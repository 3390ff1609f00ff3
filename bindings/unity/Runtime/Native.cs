using System;
using System.Runtime.InteropServices;

namespace Arbitree
{
    // The calls of arbitree.h that this package uses.
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "arbitree_c";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        [DllImport(Library, CallingConvention = C)]
        public static extern BrainHandle arbitree_brain_load([MarshalAs(Utf8)] string path);

        [DllImport(Library, CallingConvention = C)]
        public static extern BrainHandle arbitree_brain_parse([In] File[] files, UIntPtr count);

        [DllImport(Library, CallingConvention = C)]
        public static extern AgentHandle arbitree_spawn(BrainHandle brain, ulong seed);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr arbitree_step(AgentHandle agent, [MarshalAs(Utf8)] string step);

        [DllImport(Library, CallingConvention = C)]
        [return: MarshalAs(UnmanagedType.U1)]
        public static extern bool arbitree_check_step(AgentHandle agent, [MarshalAs(Utf8)] string step);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr arbitree_halt(AgentHandle agent);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr arbitree_command_json(AgentHandle agent);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr arbitree_memory_json(AgentHandle agent);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr arbitree_snapshot(AgentHandle agent, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern AgentHandle arbitree_restore(
            BrainHandle brain, byte[] bytes, UIntPtr size, [MarshalAs(UnmanagedType.U1)] bool migrate);

        [DllImport(Library, CallingConvention = C)]
        private static extern void arbitree_brain_free(IntPtr brain);

        [DllImport(Library, CallingConvention = C)]
        private static extern void arbitree_agent_free(IntPtr agent);

        [DllImport(Library, CallingConvention = C)]
        private static extern IntPtr arbitree_error();

        [DllImport(Library, CallingConvention = C)]
        private static extern IntPtr arbitree_error_field();

        // The library keeps the error for each thread, so ask at once.
        public static ArbitreeException LastError()
        {
            var field = Marshal.PtrToStringUTF8(arbitree_error_field());
            return new ArbitreeException(Marshal.PtrToStringUTF8(arbitree_error()), field == "" ? null : field);
        }

        public static IntPtr OrThrow(this IntPtr result) => result != IntPtr.Zero ? result : throw LastError();

        public static T OrThrow<T>(this T handle) where T : SafeHandle => handle.IsInvalid ? throw LastError() : handle;

        [StructLayout(LayoutKind.Sequential)]
        public struct File
        {
            [MarshalAs(Utf8)] public string Name;
            [MarshalAs(Utf8)] public string Text;
        }

        public sealed class BrainHandle : SafeHandle
        {
            public BrainHandle() : base(IntPtr.Zero, ownsHandle: true)
            {
            }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                arbitree_brain_free(handle);
                return true;
            }
        }

        public sealed class AgentHandle : SafeHandle
        {
            public AgentHandle() : base(IntPtr.Zero, ownsHandle: true)
            {
            }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                arbitree_agent_free(handle);
                return true;
            }
        }
    }
}
