//! The shortest walk from the start through every key to the gate.

use base::work::Pace;

use crate::lattice::Cell;
use crate::{Distances, Maze};

/// With more keys than this, trying every order takes too long and the nearest is taken each time.
const MOST_ORDERED: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Tour {
    pub cells: Vec<Cell>,
    pub is_shortest: bool,
}

impl Tour {
    /// Whether a maze has few enough keys for every order to be tried.
    pub fn is_exact_for(maze: &Maze) -> bool {
        maze.keys.len() <= MOST_ORDERED
    }

    /// None if there is no gate, or it or a key cannot be reached.
    pub async fn of(maze: &Maze, pace: &Pace) -> Option<Tour> {
        // The start comes first and the gate last.
        let stops: Vec<Cell> =
            [maze.start].into_iter().chain(maze.keys.iter().copied()).chain([maze.gate?]).collect();
        let mut floods = 0;
        let mut flood_from = async |cell: Cell| {
            pace.report("Finding the shortest route", floods, 2 * stops.len() - 1);
            floods += 1;
            Distances::from_paced(maze, cell, pace).await
        };
        let mut steps: Vec<Vec<u64>> = Vec::new();
        for &from in &stops {
            let distances = flood_from(from).await;
            steps.push(stops.iter().map(|&to| distances.get(to).map(u64::from)).collect::<Option<_>>()?);
        }
        let mut order: Vec<usize> = (0..stops.len()).collect();
        let keys = maze.keys.len();
        for at in 1..=keys {
            let from = order[at - 1];
            order[at..=keys].sort_by_key(|&key| steps[from][key]);
        }
        let is_shortest = Tour::is_exact_for(maze);
        if is_shortest {
            try_orders(&mut order.clone(), 1, keys, &steps, &mut order);
        }
        let mut cells = vec![maze.start];
        for &[from, to] in order.array_windows() {
            let leg = flood_from(stops[from]).await.path_to(maze, stops[to])?;
            cells.extend(&leg[1..]);
        }
        Some(Tour { cells, is_shortest })
    }
}

/// Tries every arrangement of `order[from..=last]`, and keeps the shortest in `best`.
fn try_orders(order: &mut [usize], from: usize, last: usize, steps: &[Vec<u64>], best: &mut [usize]) {
    let length = |order: &[usize]| order.windows(2).map(|leg| steps[leg[0]][leg[1]]).sum::<u64>();
    if from >= last && length(order) < length(best) {
        best.copy_from_slice(order);
    }
    for other in from..=last {
        order.swap(from, other);
        try_orders(order, from + 1, last, steps, best);
        order.swap(from, other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Wall;

    #[test]
    fn the_nearest_key_is_not_always_the_first_to_fetch() {
        let mut corridor = Maze::closed(12, 1, |_| true);
        for col in 0..11 {
            let cell = Cell::new(col, 0);
            let next = Cell::new(col + 1, 0);
            corridor.set_wall(cell, cell.side_towards(next).unwrap(), Wall::Open);
        }
        corridor.start = Cell::new(3, 0);
        corridor.keys = vec![Cell::new(5, 0), Cell::new(0, 0)];
        corridor.gate = Some(Cell::new(11, 0));
        // Three steps west, then eleven east. The nearest key first would make it 2 + 5 + 11.
        let tour = |maze: &Maze| base::work::at_once(async |pace| Tour::of(maze, pace).await);
        assert_eq!(tour(&corridor).unwrap().cells.len() - 1, 14);
        let last = Cell::new(0, 0);
        corridor.set_wall(last, last.side_towards(Cell::new(1, 0)).unwrap(), Wall::Mirror);
        assert!(tour(&corridor).is_none());
    }
}
