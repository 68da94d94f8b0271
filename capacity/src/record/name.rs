//! Text in a row of fixed size.

use bytemuck::{Pod, Zeroable};

/// Cut to `N` bytes if it is longer.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Name<const N: usize>([u8; N]);

impl<const N: usize> Name<N> {
    pub fn new(text: &str) -> Self {
        let fits = (0..=N.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let kept = &text.as_bytes()[..fits.unwrap_or(0)];
        let mut bytes = [0; N];
        bytes[..kept.len()].copy_from_slice(kept);
        Self(bytes)
    }

    pub fn text(&self) -> &str {
        let text = str::from_utf8(&self.0).unwrap_or_default();
        text.trim_end_matches('\0')
    }
}

impl<const N: usize> Default for Name<N> {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl<const N: usize> std::fmt::Debug for Name<N> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.text().fmt(formatter)
    }
}
