//! JPEG's cosine transform, in which a cell is the sum of 64 waves.

use std::array::from_fn;
use std::f32::consts::PI;
use std::sync::LazyLock;

use wide::f32x8;

use crate::frame::CELL;

/// Wave `8 * v + u` has `u` half periods across a cell and `v` down it.
pub const WAVES: usize = CELL * CELL;
/// The wave that slopes across a cell, whose sign the frame's tiles borrow.
pub const SLOPE: usize = 1;

/// For each frequency, its height at each pixel along a cell.
pub static BASIS: LazyLock<[[f32; CELL]; CELL]> = LazyLock::new(|| {
    from_fn(|frequency| {
        let scale = if frequency == 0 { 0.125f32.sqrt() } else { 0.5 };
        from_fn(|x| scale * libm::cosf(PI * (frequency * (2 * x + 1)) as f32 / 16.0))
    })
});

/// The rows of the cell whose waves have these heights.
pub fn pixels(heights: &[f32; WAVES]) -> [[f32; CELL]; CELL] {
    let basis = &*BASIS;
    let mut rows = [f32x8::ZERO; CELL];
    for (heights, down) in heights.chunks(CELL).zip(basis) {
        let mut across = f32x8::ZERO;
        for (&height, &wave) in heights.iter().zip(basis) {
            across += f32x8::from_array(wave) * height;
        }
        for (row, &weight) in rows.iter_mut().zip(down) {
            *row += across * weight;
        }
    }
    bytemuck::cast(rows)
}
