//! Dates, as far as the daily maze and the daily puzzle need them.

/// The seed of a day's maze. It reads as the date: 20261225.
fn daily_seed(year: u32, month: u32, day: u32) -> u64 {
    u64::from(year) * 10_000 + u64::from(month) * 100 + u64::from(day)
}

/// Months count from 1.
pub fn days_in_month(year: u32, month: u32) -> u64 {
    let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1]
}

/// The daily maze's seed, some days after 1 January 1970. The day is UTC's, so all share one maze.
pub fn seed_of_day(mut days: u64) -> u64 {
    let mut year = 1970;
    let mut month = 1;
    loop {
        let length = days_in_month(year, month);
        if days < length {
            return daily_seed(year, month, days as u32 + 1);
        }
        days -= length;
        year += month / 12;
        month = month % 12 + 1;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn days_become_dates() {
        let seeds = [0, 11_016, 19_782, 47_541].map(super::seed_of_day);
        assert_eq!(seeds, [19700101, 20000229, 20240229, 21000301]);
    }
}
