//! The little linear algebra that ratings and tuning need.

/// A square matrix, by rows.
pub type Matrix = Vec<Vec<f64>>;

pub fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|column| if row == column { value } else { 0.0 }).collect()).collect()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The lower triangle `L` of a symmetric positive definite matrix `L Lᵀ`.
pub struct Cholesky(Matrix);

impl Cholesky {
    pub fn new(matrix: &Matrix) -> Self {
        let mut lower = diagonal(matrix.len(), 0.0);
        for row in 0..matrix.len() {
            for column in 0..=row {
                let rest = matrix[row][column] - dot(&lower[row][..column], &lower[column][..column]);
                // Rounding can leave a nearly singular matrix with a pivot just below zero.
                lower[row][column] = if row == column { rest.max(1e-20).sqrt() } else { rest / lower[column][column] };
            }
        }
        Self(lower)
    }

    /// `L x`.
    pub fn times(&self, x: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| dot(row, x)).collect()
    }

    /// The `x` for which `L Lᵀ x = b`.
    pub fn solve(&self, b: &[f64]) -> Vec<f64> {
        let mut x = b.to_vec();
        for (index, row) in self.0.iter().enumerate() {
            x[index] = (x[index] - dot(&row[..index], &x)) / row[index];
        }
        for (index, row) in self.0.iter().enumerate().rev() {
            x[index] /= row[index];
            let known = x[index];
            x[..index].iter_mut().zip(row).for_each(|(x, factor)| *x -= factor * known);
        }
        x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solves_a_known_system() {
        let matrix = vec![vec![4.0, 12.0, -16.0], vec![12.0, 37.0, -43.0], vec![-16.0, -43.0, 98.0]];
        let factor = Cholesky::new(&matrix);
        assert_eq!(factor.times(&[1.0, 0.0, 0.0]), [2.0, 6.0, -8.0]);
        assert_eq!(factor.solve(&[-20.0, -43.0, 192.0]), [1.0, 2.0, 3.0]);
    }
}
