//! Where a frame's cells lie in a copy, at any tilt and in perspective.

/// A projective map from cells to pixels, as the rows of its matrix.
#[derive(Clone, Copy, Debug)]
pub struct Map([[f64; 3]; 3]);

/// What a map may do.
#[derive(Clone, Copy, PartialEq)]
pub enum Freedom {
    /// Move and scale each axis.
    Level,
    /// Also turn and slant.
    Tilted,
    Perspective,
}

/// One thing seen: the x or the y of the pixel at which a cell lies.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub cell: [f64; 2],
    pub axis: usize,
    pub pixel: f64,
    pub weight: f64,
}

impl Map {
    /// The map that suits the sightings best, once those that are far off have been left out.
    pub fn fit(sightings: &[Sighting], freedom: Freedom) -> Self {
        let rough = Self::least_squares(sightings.iter(), freedom);
        let limit = 0.15 + 3.0 * rough.usual_miss(sightings);
        // What has little weight cannot mislead, and may be all that there is for its axis.
        let near = |seen: &&Sighting| seen.weight < 1.0 || rough.miss(seen) <= limit;
        Self::least_squares(sightings.iter().filter(near), freedom)
    }

    fn miss(&self, seen: &Sighting) -> f64 {
        (self.at(seen.cell)[seen.axis] - seen.pixel).abs()
    }

    /// How far the map misses sightings of full weight, in pixels: three in four are nearer.
    pub fn usual_miss(&self, sightings: &[Sighting]) -> f64 {
        let weighty = sightings.iter().filter(|seen| seen.weight >= 1.0);
        let mut misses: Vec<_> = weighty.map(|seen| self.miss(seen)).collect();
        misses.sort_by(f64::total_cmp);
        misses[misses.len() * 3 / 4]
    }

    fn least_squares<'a>(sightings: impl Iterator<Item = &'a Sighting>, freedom: Freedom) -> Self {
        let unknowns: &[usize] = match freedom {
            Freedom::Level => &[0, 2, 4, 5],
            Freedom::Tilted => &[0, 1, 2, 3, 4, 5],
            Freedom::Perspective => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        // The normal equations, each with its right side in the last place.
        let mut rows = [[0.0; 9]; 8];
        for seen in sightings {
            let [u, v] = seen.cell;
            let mut terms = [0.0; 9];
            terms[3 * seen.axis..][..3].copy_from_slice(&[u, v, 1.0]);
            terms[6..].copy_from_slice(&[-u * seen.pixel, -v * seen.pixel, seen.pixel]);
            for (row, factor) in rows.iter_mut().zip(terms) {
                for (sum, term) in row.iter_mut().zip(terms) {
                    *sum += seen.weight * factor * term;
                }
            }
        }
        for &unknown in unknowns {
            let pivot = rows[unknown].map(|term| term / rows[unknown][unknown]);
            for row in &mut rows {
                *row = std::array::from_fn(|n| row[n] - row[unknown] * pivot[n]);
            }
            rows[unknown] = pivot;
        }
        let mut matrix = [[0.0; 3], [0.0; 3], [0.0, 0.0, 1.0]];
        for &unknown in unknowns {
            matrix.as_flattened_mut()[unknown] = rows[unknown][8];
        }
        Self(matrix)
    }

    #[inline]
    pub fn at(&self, [u, v]: [f64; 2]) -> [f64; 2] {
        let row = |n: usize| self.0[n][0] * u + self.0[n][1] * v + self.0[n][2];
        [row(0) / row(2), row(1) / row(2)]
    }

    /// The map from pixels to cells.
    pub fn inverse(&self) -> Self {
        let term = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor = |x: usize, y: usize| {
            term(x + 1, y + 1) * term(x + 2, y + 2) - term(x + 1, y + 2) * term(x + 2, y + 1)
        };
        Self([0, 1, 2].map(|y| [0, 1, 2].map(|x| cofactor(x, y))))
    }

    /// The two sides of the cell at a place, in pixels.
    fn sides(&self, [u, v]: [f64; 2]) -> [[f64; 2]; 2] {
        let [x, y] = self.at([u, v]);
        [[u + 1.0, v], [u, v + 1.0]].map(|next| [self.at(next)[0] - x, self.at(next)[1] - y])
    }

    pub fn pitches(&self, cell: [f64; 2]) -> [f64; 2] {
        self.sides(cell).map(|[x, y]| x.hypot(y))
    }

    pub fn area(&self, cell: [f64; 2]) -> f64 {
        let [a, b] = self.sides(cell);
        a[0] * b[1] - a[1] * b[0]
    }
}
