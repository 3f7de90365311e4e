//! The namespace and name of an object, typed by its kind.

use std::{
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
};

/// Where to find an object of the kind `K`. It prints as `namespace/name`.
pub struct Key<K> {
    /// Its namespace, unless what the key was read from does not tell.
    pub namespace: Option<String>,
    /// Its name.
    pub name: String,
    kind: PhantomData<fn() -> K>,
}

impl<K> Key<K> {
    /// The key of the object with this namespace and name.
    pub fn new(namespace: Option<&str>, name: &str) -> Self {
        Self { namespace: namespace.map(Into::into), name: name.into(), kind: PhantomData }
    }

    fn parts(&self) -> (Option<&str>, &str) {
        (self.namespace.as_deref(), &self.name)
    }
}

// Deriving these would demand the same of `K`.
impl<K> Clone for Key<K> {
    fn clone(&self) -> Self {
        Self::new(self.namespace.as_deref(), &self.name)
    }
}

impl<K> PartialEq for Key<K> {
    fn eq(&self, other: &Self) -> bool {
        self.parts() == other.parts()
    }
}

impl<K> Eq for Key<K> {}

impl<K> Hash for Key<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parts().hash(state);
    }
}

impl<K> fmt::Display for Key<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            (Some(namespace), name) => write!(f, "{namespace}/{name}"),
            (None, name) => f.write_str(name),
        }
    }
}

impl<K> fmt::Debug for Key<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Key({self})")
    }
}
