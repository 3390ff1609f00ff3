//! The Rust types that stand for plain values.

use glam::{DVec2, DVec3};

use super::{Id, Type, Value, ValueRef};

/// A Rust type that stands for one [`Type`]: `bool`, `f64`, `DVec2`, `DVec3`, `String` or [`Id`].
pub trait Scalar: sealed::Sealed + Into<Value> + 'static {
    /// How it is passed: `&str` for `String`, and the type itself for the others.
    type Ref<'a>: Into<ValueRef<'a>> + Copy;
    /// The type that it stands for.
    const TYPE: Type;
    /// The value as this type, or zero if it has another.
    fn read(value: ValueRef<'_>) -> Self::Ref<'_>;
}

mod sealed {
    pub trait Sealed {}
}

/// Like [`Scalar::read`], without looking at the other types that the value might have.
#[inline(always)]
pub(crate) fn read_scalar<T: Scalar>(value: &Value) -> T::Ref<'_> {
    T::read(match (value, T::TYPE) {
        (Value::Bool(value), Type::Bool) => ValueRef::Bool(*value),
        (Value::Number(value), Type::Number) => ValueRef::Number(*value),
        (Value::Vec2(value), Type::Vec2) => ValueRef::Vec2(*value),
        (_, Type::Bool | Type::Number | Type::Vec2) => ValueRef::Bool(false),
        _ => value.as_ref(),
    })
}

macro_rules! scalars {
    ($($variant:ident: $owned:ty, $borrowed:ty, $read:ident;)*) => {$(
        impl sealed::Sealed for $owned {}

        impl Scalar for $owned {
            type Ref<'a> = $borrowed;
            const TYPE: Type = Type::$variant;
            #[inline]
            fn read(value: ValueRef<'_>) -> Self::Ref<'_> {
                value.$read()
            }
        }

        impl From<$owned> for Value {
            fn from(value: $owned) -> Self {
                Self::$variant(value)
            }
        }

        impl<'a> From<$borrowed> for ValueRef<'a> {
            #[inline]
            fn from(value: $borrowed) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

scalars! {
    Bool: bool, bool, bool;
    Number: f64, f64, number;
    Vec2: DVec2, DVec2, vec2;
    Vec3: DVec3, DVec3, vec3;
    Text: String, &'a str, text;
    Id: Id, Id, id;
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
