//! What a table keeps beside the fact that a state was reached.

/// A value as a hashed entry holds it.
pub(crate) trait Keep: Copy {
    /// Whether there is any value.
    const VALUES: bool;

    fn pack(value: u64) -> Self;
    fn unpack(self) -> u64;
}

/// No value: one byte a state in a flat table.
#[derive(Clone, Copy)]
pub(crate) struct Marks;

/// A number, usually the key of a cost. Unaligned, so that it pads no hashed state.
#[derive(Clone, Copy)]
pub(crate) struct Values([u8; 8]);

impl Keep for Marks {
    const VALUES: bool = false;

    #[inline(always)]
    fn pack(_: u64) -> Self {
        Self
    }
    #[inline(always)]
    fn unpack(self) -> u64 {
        0
    }
}

/// A number below 256.
impl Keep for u8 {
    const VALUES: bool = true;

    #[inline(always)]
    fn pack(value: u64) -> Self {
        value as Self
    }
    #[inline(always)]
    fn unpack(self) -> u64 {
        self.into()
    }
}

impl Keep for Values {
    const VALUES: bool = true;

    #[inline(always)]
    fn pack(value: u64) -> Self {
        Self(value.to_ne_bytes())
    }
    #[inline(always)]
    fn unpack(self) -> u64 {
        u64::from_ne_bytes(self.0)
    }
}
