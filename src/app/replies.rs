//! What follows from a reply of the storage, even if the screen that asked has closed.

use storage::{Reply, StoreError};

use crate::Context;

pub fn act_on(reply: Result<&Reply, &StoreError>, cx: &mut Context) {
    let Context { notices, saves, .. } = cx;
    match reply {
        Err(error) => notices.warn(error),
        Ok(Reply::BestRun(course, None)) => notices.tell(format_args!("No run is kept for {course}")),
        Ok(Reply::Saved { place, .. }) => notices.tell(format_args!("Saved {place}")),
        Ok(Reply::Delivered(delivery)) => notices.tell(delivery),
        Ok(Reply::Renamed { from, to }) => saves.follow_maze(from, Some(to)),
        Ok(Reply::Deleted(name)) => saves.follow_maze(name, None),
        Ok(Reply::Imported(rest)) => {
            let summary = saves.import((**rest).clone());
            notices.tell(&summary);
            if let Some(warning) = summary.warning() {
                notices.warn(warning);
            }
        }
        Ok(
            Reply::BestRun(_, Some(_))
            | Reply::Listed(_)
            | Reply::Opened { .. }
            | Reply::NameTaken(_)
            | Reply::FoundElsewhere(_),
        ) => {}
    }
}
