//! A public state keeps its private parts private.

use search_core::prelude::*;

pub mod lock {
    use search_core::prelude::*;

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Wheel(#[within(0..6)] u8);

    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Clicks(u8);

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Lock(Wheel);

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Key(#[within(0..6)] Notch);

    type Notch = u8;

    #[moves]
    impl Lock {
        pub const CLOSED: Self = Self(Wheel(0));

        #[step(cost = 1)]
        fn turn(&self, #[each([Clicks(1), Clicks(2)])] clicks: Clicks) -> Self {
            Self(Wheel(self.0.0 + clicks.0))
        }

        pub fn is_open(&self) -> bool {
            self.0.0 == 5
        }
    }
}

#[test]
fn fields_and_parameters_may_have_private_types() {
    const { assert!(lock::Key::BOUNDED) };
    let path = lock::Lock::CLOSED.search().until(lock::Lock::is_open).path().unwrap().unwrap();
    assert_eq!(path.cost(), 3);
    assert!(matches!(path.steps()[0].via, lock::LockMove::Turn { .. }));
}
