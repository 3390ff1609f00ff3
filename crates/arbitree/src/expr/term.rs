//! A checked expression, as a tree. Definitions and arguments are shared by their uses, not copied.

use std::sync::{Arc, OnceLock};

use super::Function;
use super::code::{Code, Comparison};
use super::functions::{OfNumbers, OfVectors};
use crate::state::{Place, Slot};
use crate::value::DataType;
use crate::{Type, Value};

/// Tells apart the names that stand for an item of a list, such as the `x` of `any(list, x => …)`.
pub(crate) type Binder = u32;

/// In bytes. See [`Term::as_small_constant`].
const LARGEST_COPIED: u64 = 1 << 10;

/// In operations. See [`Term::field`].
const LARGEST_COPIED_CHOICE: usize = 48;

/// What a term does with its operands.
#[derive(Clone)]
pub(crate) enum Form {
    Constant(Value),
    /// An input, an event or a memory.
    Stored(Slot),
    /// An input or a memory of a board: the board's index, and its own there.
    Shared(usize, usize),
    /// Whether a claim could be had, for the key that is its operand: the board's index, the claim's, and its limit.
    Available(usize, usize, usize),
    Item(Binder),
    ItemIndex(Binder),
    Time,
    Dt,
    Random,
    /// The time since the moment stored here.
    Since(Place<f64>),
    /// A comparison of a stored number with a constant.
    Comparison(Comparison),
    Not,
    And,
    Or,
    Less,
    AtMost,
    Equal,
    Negate,
    Add,
    Subtract,
    /// The second operand is a number, as it is in `Divide`.
    Multiply,
    Divide,
    Axis(u8),
    Distance,
    /// `a ? b : c`.
    Choose,
    Numbers(OfNumbers),
    Vectors(OfVectors),
    Registered(Arc<Function>),
    /// A record or a list of its operands.
    Compose,
    Field(usize),
    /// Of a list and a position. Outside the list it is zero.
    Index,
    Count,
    Contains,
    /// Of a list, and a term to be evaluated for each item.
    Fold(Fold, Binder),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fold {
    Any,
    All,
    /// Also `count`, since true is 1.
    Sum,
}

#[derive(Clone)]
pub(crate) struct Term(Arc<Parts>);

pub(crate) struct Parts {
    pub form: Form,
    pub operands: Box<[Term]>,
    pub data_type: DataType,
    /// Whether it is read from the tree, and has no code of its own.
    pub(super) is_interpreted: bool,
    /// These five count all that is beneath it too.
    pub depth: usize,
    pub operations: usize,
    pub is_random: bool,
    /// Whether it has a text, a record or a list, so that its operations do not tell what it costs.
    pub is_unbounded: bool,
    /// Whether it goes through a list, or calls the game.
    pub is_costly: bool,
    is_large: bool,
    /// Only for a term that is run on its own, and not as a part of another's code.
    pub(super) code: OnceLock<Code>,
}

fn is_interpreted(form: &Form, kind: Type, operands: &[Term]) -> bool {
    match form {
        Form::Item(_) | Form::ItemIndex(_) | Form::Time | Form::Dt | Form::Random | Form::Since(_) => true,
        Form::Shared(..) | Form::Available(..) => true,
        Form::Registered(_) | Form::Index | Form::Count | Form::Contains | Form::Fold(..) => true,
        Form::Field(_) => !(matches!(operands[0].form, Form::Item(_)) && kind.is_numeric()),
        Form::Equal => !operands[0].kind().is_numeric(),
        _ => !kind.is_numeric(),
    }
}

impl std::ops::Deref for Term {
    type Target = Parts;

    #[inline(always)]
    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Term {
    pub fn new(form: Form, data_type: impl Into<DataType>, operands: impl Into<Box<[Term]>>) -> Self {
        let (data_type, operands) = (data_type.into(), operands.into());
        // Finding a record or a list is not counted, only reading a value from it.
        let is_found = matches!(form, Form::Stored(_) | Form::Shared(..) | Form::Item(_) | Form::Index);
        let own = usize::from(!(is_found && matches!(data_type.kind(), Type::Record | Type::List)));
        let depth = own + operands.iter().map(|operand| operand.depth).max().unwrap_or_default();
        let operations = own + operands.iter().map(|operand| operand.operations).sum::<usize>();
        let is_random = matches!(form, Form::Random) || operands.iter().any(|operand| operand.is_random);
        let is_large = matches!(&form, Form::Constant(value) if value.as_ref().bytes() > LARGEST_COPIED);
        let is_unbounded = !data_type.kind().is_numeric() || operands.iter().any(|operand| operand.is_unbounded);
        let is_costly = matches!(form, Form::Fold(..) | Form::Contains | Form::Registered(_))
            || operands.iter().any(|operand| operand.is_costly);
        Self(Arc::new(Parts {
            is_interpreted: is_interpreted(&form, data_type.kind(), &operands),
            code: OnceLock::new(),
            form,
            operands,
            data_type,
            depth,
            operations,
            is_random,
            is_unbounded,
            is_costly,
            is_large,
        }))
    }

    /// Like [`Self::new`], for a form that depends on its operands alone. It is evaluated now if they are constant.
    pub fn folded(form: Form, data_type: impl Into<DataType>, operands: impl Into<Box<[Term]>>) -> Self {
        let term = Self::new(form, data_type, operands);
        if term.operands.iter().any(|operand| operand.as_small_constant().is_none()) {
            return term;
        }
        Self::constant(super::Eval::constant(&term), term.data_type.clone())
    }

    pub fn constant(value: Value, data_type: DataType) -> Self {
        Self::new(Form::Constant(value), data_type, [])
    }

    /// A constant of a plain type.
    pub fn plain(value: impl Into<Value>) -> Self {
        let value = value.into();
        let kind = value.kind();
        Self::constant(value, kind.into())
    }

    pub fn zero(data_type: &DataType) -> Self {
        Self::constant(data_type.zero(), data_type.clone())
    }

    pub fn stored(slot: Slot, data_type: &DataType) -> Self {
        Self::new(Form::Stored(slot), data_type.clone(), [])
    }

    #[inline(always)]
    pub fn kind(&self) -> Type {
        self.data_type.kind()
    }

    pub fn as_constant(&self) -> Option<&Value> {
        if let Form::Constant(value) = &self.form { Some(value) } else { None }
    }

    /// A constant that may be copied to each of its uses. Thousands of copies of a large one would fill the memory.
    pub fn as_small_constant(&self) -> Option<&Value> {
        self.as_constant().filter(|_| !self.is_large)
    }

    /// The offset of a stored value of this type.
    pub(super) fn stored_at(&self, kind: Type) -> Option<u32> {
        if let Form::Stored(slot) = self.form { (slot.kind == kind).then_some(slot.at) } else { None }
    }

    /// One field of a record. Only that field is evaluated, where the record is written out.
    pub fn field(&self, index: usize, data_type: &DataType) -> Self {
        match (&self.form, &self.operands[..]) {
            (Form::Compose, fields) => fields[index].clone(),
            // This copies the choice, which in a large one would multiply with each use.
            (Form::Choose, [test, yes, no]) if self.operations <= LARGEST_COPIED_CHOICE => {
                let operands = [test.clone(), yes.field(index, data_type), no.field(index, data_type)];
                Self::folded(Form::Choose, data_type.clone(), operands)
            }
            _ => Self::folded(Form::Field(index), data_type.clone(), [self.clone()]),
        }
    }
}
