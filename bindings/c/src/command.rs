//! A command as plain structs.

use std::ffi::{CStr, c_char};
use std::ptr;

use arbitree::ValueRef;

use crate::boundary::array;

/// How a tick of the root ended.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum Status {
    /// It finished well, and starts afresh in the next tick.
    ArbitreeSuccess,
    /// It finished badly, and starts afresh in the next tick.
    #[default]
    ArbitreeFailure,
    /// It goes on in the next tick.
    ArbitreeRunning,
}

/// Which members of a value count.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Type {
    /// None: a motor that no node voted for.
    ArbitreeUnset,
    /// `flag`.
    ArbitreeBool,
    /// `number`.
    ArbitreeNumber,
    /// The first two of `vector`.
    ArbitreeVec2,
    /// `vector`.
    ArbitreeVec3,
    /// `text`.
    ArbitreeText,
}

/// A motor or an argument. Members that do not count are false, zero or "".
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Value {
    /// Its name in the brain.
    pub name: *const c_char,
    /// Its type.
    pub kind: Type,
    /// A `bool`.
    pub flag: bool,
    /// A `number`.
    pub number: f64,
    /// A `vec2` or a `vec3`.
    pub vector: [f64; 3],
    /// A `text`.
    pub text: *const c_char,
}

const UNSET: Value = Value {
    name: c"".as_ptr(),
    kind: Type::ArbitreeUnset,
    flag: false,
    number: 0.0,
    vector: [0.0; 3],
    text: c"".as_ptr(),
};

/// Values, which `arbitree_find` finds by name.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Values {
    /// A pointer to each.
    pub items: *const *const Value,
    /// How many there are.
    pub count: usize,
}

/// One run of a host action.
#[repr(C)]
pub struct Action {
    /// For `arbitree_finish`. No other run by this agent has it.
    pub id: u64,
    /// Its name in the brain's `actions`.
    pub name: *const c_char,
    /// Its arguments, when it is being started.
    pub args: Values,
}

/// Host actions, in the order in which they happened.
#[repr(C)]
#[derive(Default)]
pub struct Actions {
    /// A pointer to each.
    pub items: *const *const Action,
    /// How many there are.
    pub count: usize,
}

/// What an agent decided. It lasts until the agent's next `arbitree_tick`, `arbitree_halt` or `arbitree_agent_free`.
#[repr(C)]
#[derive(Default)]
pub struct Command {
    /// The root's status.
    pub status: Status,
    /// The priority of the root's vote; zero if it sets no motor.
    pub priority: f64,
    /// The motors that are set.
    pub motors: Values,
    /// The actions to stop, before any is started.
    pub halt: Actions,
    /// The actions to begin.
    pub start: Actions,
}

/// The value of that name, or one of type ARBITREE_UNSET. It is never NULL, and lasts as long as the command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbitree_find(values: Values, name: *const c_char) -> *const Value {
    let items = unsafe { array(values.items, values.count, "values") }.unwrap_or_default();
    let fits =
        |value: &*const Value| !name.is_null() && unsafe { CStr::from_ptr((**value).name) == CStr::from_ptr(name) };
    items.iter().copied().find(fits).unwrap_or(const { &UNSET })
}

/// Arrays that stay where they are while more are added, and whose memory the next command reuses.
struct Pool<T> {
    arrays: Vec<Vec<T>>,
    used: usize,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { arrays: Vec::new(), used: 0 }
    }
}

impl<T> Pool<T> {
    fn hold(&mut self, items: impl Iterator<Item = T>) -> (*const T, usize) {
        if self.used == self.arrays.len() {
            self.arrays.push(Vec::new());
        }
        let array = &mut self.arrays[self.used];
        self.used += 1;
        array.clear();
        array.extend(items);
        (if array.is_empty() { ptr::null() } else { array.as_ptr() }, array.len())
    }
}

impl Pool<u8> {
    fn text(&mut self, text: &str) -> *const c_char {
        self.hold(text.bytes().chain([0])).0.cast()
    }
}

/// Arrays of pointers, and the structs that they lead to. No caller steps from struct to struct, so these can grow.
struct Lists<T> {
    items: Pool<T>,
    pointers: Pool<*const T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Pool::default(), pointers: Pool::default() }
    }
}

impl<T> Lists<T> {
    fn clear(&mut self) {
        (self.items.used, self.pointers.used) = (0, 0);
    }

    fn hold(&mut self, items: impl Iterator<Item = T>) -> (*const *const T, usize) {
        let (first, count) = self.items.hold(items);
        self.pointers.hold((0..count).map(|index| first.wrapping_add(index)))
    }
}

impl Lists<Value> {
    fn values<'a>(&mut self, texts: &mut Pool<u8>, values: impl Iterator<Item = (&'a str, ValueRef<'a>)>) -> Values {
        let (items, count) = self.hold(values.map(|(name, value)| {
            let named = Value { name: texts.text(name), ..UNSET };
            match value {
                ValueRef::Bool(flag) => Value { kind: Type::ArbitreeBool, flag, ..named },
                ValueRef::Number(number) => Value { kind: Type::ArbitreeNumber, number, ..named },
                ValueRef::Vec2(axes) => Value { kind: Type::ArbitreeVec2, vector: axes.extend(0.0).into(), ..named },
                ValueRef::Vec3(axes) => Value { kind: Type::ArbitreeVec3, vector: axes.into(), ..named },
                text => Value { kind: Type::ArbitreeText, text: texts.text(text.text()), ..named },
            }
        }));
        Values { items, count }
    }
}

/// A command, and the memory that its pointers lead to.
#[derive(Default)]
pub(crate) struct CommandBuffer {
    command: Command,
    texts: Pool<u8>,
    values: Lists<Value>,
    actions: Lists<Action>,
}

impl CommandBuffer {
    pub fn fill(&mut self, command: arbitree::Command) -> *const Command {
        self.texts.used = 0;
        self.values.clear();
        self.actions.clear();
        self.command = Command {
            status: match command.status() {
                arbitree::Status::Success => Status::ArbitreeSuccess,
                arbitree::Status::Failure => Status::ArbitreeFailure,
                arbitree::Status::Running => Status::ArbitreeRunning,
            },
            priority: command.priority().unwrap_or(0.0),
            motors: self.values.values(&mut self.texts, command.motors().map(|(name, value, _)| (name, value))),
            halt: self.actions(command.halts()),
            start: self.actions(command.starts()),
        };
        &raw const self.command
    }

    fn actions<'a>(&mut self, actions: impl Iterator<Item = arbitree::Action<'a>>) -> Actions {
        let (items, count) = self.actions.hold(actions.map(|action| Action {
            id: action.id(),
            name: self.texts.text(action.name()),
            args: self.values.values(&mut self.texts, action.args()),
        }));
        Actions { items, count }
    }
}
