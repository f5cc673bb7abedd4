//! Rectangles of terminal cells.

/// A rectangle. It may extend past the screen, and it is empty if `width` or `height` is not positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn contains_point(self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&(x - self.x)) && (0..self.height).contains(&(y - self.y))
    }

    /// Removes `column_count` columns from the left and the right, and `row_count` rows from the top and the bottom.
    pub fn inset(self, column_count: i32, row_count: i32) -> Self {
        self.get_subarea(column_count, row_count, self.width - 2 * column_count, self.height - 2 * row_count)
    }

    pub fn center_subarea(self, width: i32, height: i32) -> Self {
        self.get_subarea((self.width - width) / 2, (self.height - height) / 2, width, height)
    }

    /// `x` and `y` are relative to this area's top left corner.
    pub fn get_subarea(self, x: i32, y: i32, width: i32, height: i32) -> Self {
        Self::new(self.x + x, self.y + y, width, height)
    }

    pub fn get_row(self, y: i32) -> Self {
        self.get_subarea(0, y, self.width, 1)
    }

    /// Removes `column_count` columns from the left.
    pub fn skip_columns(self, column_count: i32) -> Self {
        self.get_subarea(column_count, 0, self.width - column_count, self.height)
    }

    /// Removes `row_count` rows from the top.
    pub fn skip_rows(self, row_count: i32) -> Self {
        self.get_subarea(0, row_count, self.width, self.height - row_count)
    }
}
