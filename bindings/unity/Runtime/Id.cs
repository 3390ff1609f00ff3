using System;
using System.Globalization;

namespace Arbitree
{
    /// <summary>A brain's <c>id</c>: any 64 bits that name a thing in the game.</summary>
    public struct Id : IEquatable<Id>
    {
        /// <summary>What a brain calls <c>none</c>.</summary>
        public static readonly Id None = default(Id);

        /// <summary>These bits.</summary>
        public Id(ulong bits)
        {
            Bits = bits;
        }

        /// <summary>A number that may be negative, such as an instance id of Unity's.</summary>
        public Id(long signed) : this(unchecked((ulong)signed))
        {
        }

        /// <summary>Its bits.</summary>
        public ulong Bits { get; }

        /// <summary>Its bits, as the signed number that it was made from.</summary>
        public long Signed => unchecked((long)Bits);

        /// <summary>Whether they name the same thing.</summary>
        public static bool operator ==(Id one, Id other) => one.Bits == other.Bits;

        /// <summary>Whether they name different things.</summary>
        public static bool operator !=(Id one, Id other) => one.Bits != other.Bits;

        /// <inheritdoc/>
        public bool Equals(Id other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Id && this == (Id)other;

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>Its bits in decimal digits.</summary>
        public override string ToString() => Bits.ToString(CultureInfo.InvariantCulture);
    }
}
