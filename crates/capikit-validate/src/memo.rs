//! Keeps what rules compute from other objects, so that the next object's rules need not compute it again.

use std::{
    any::{Any, TypeId},
    sync::{Arc, OnceLock},
};

/// At most one value of each type, computed on first use. It is a linked list, since it has few values and mostly none.
#[derive(Default)]
pub(crate) struct Memo(OnceLock<Box<Slot>>);

struct Slot {
    type_id: TypeId,
    /// Holds `None` if the computation failed.
    value: OnceLock<Option<Arc<dyn Any + Send + Sync>>>,
    next: Memo,
}

impl Memo {
    /// The value of a type. While one thread makes it, only those that need the same type wait.
    pub(crate) fn get_or_make<T: Any + Send + Sync>(&self, make: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
        let type_id = TypeId::of::<T>();
        let slot = self.0.get_or_init(|| Box::new(Slot { type_id, value: OnceLock::new(), next: Self::default() }));
        if slot.type_id != type_id {
            return slot.next.get_or_make(make);
        }
        slot.value.get_or_init(|| Some(Arc::new(make()?))).clone()?.downcast().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::Memo;

    #[test]
    fn each_type_is_made_once_even_if_that_fails() {
        let memo = Memo::default();
        let outer = memo.get_or_make(|| memo.get_or_make(|| Some(1_u8)).map(|inner| u16::from(*inner) + 1));
        assert_eq!(memo.get_or_make(|| None::<u32>), None);

        assert_eq!(outer.as_deref(), Some(&2));
        assert_eq!(memo.get_or_make(|| Some(9_u8)).as_deref(), Some(&1));
        assert_eq!(memo.get_or_make(|| Some(9_u16)), outer);
        assert_eq!(memo.get_or_make(|| Some(9_u32)), None);
    }
}
