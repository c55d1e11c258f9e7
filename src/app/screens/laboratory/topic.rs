//! The laboratory's pages in their order, and what each says of itself.

use settings::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Sweep,
    Wipe,
    Ray,
    Bounces,
    Spans,
    Recursion,
    Sphere,
    Opening,
    Key,
    Mirror,
}

use Topic::*;

impl Topic {
    pub const ALL: [Topic; 10] = [Sweep, Wipe, Ray, Bounces, Spans, Recursion, Sphere, Opening, Key, Mirror];

    pub fn opened_by(action: Action) -> Option<Topic> {
        match action {
            Action::Laboratory => Some(Sweep),
            Action::ProfilerView => Some(Bounces),
            Action::SphereDemo => Some(Sphere),
            Action::KeyDemo => Some(Key),
            _ => None,
        }
    }

    /// The pages go round.
    pub fn turned(self, by: isize) -> Topic {
        Topic::ALL[(self as isize + by).rem_euclid(Topic::ALL.len() as isize) as usize]
    }

    /// Where a key that opens the laboratory leads once it is open. Past the pages of that key, it leads out.
    pub fn after_key_of(self, first: Topic) -> Option<Topic> {
        match (first, self) {
            (Sweep, _) | (Bounces, Recursion) | (Sphere, Sphere | Opening) | (Key, Key | Mirror) => None,
            (Bounces, Bounces | Spans) => Some(self.turned(1)),
            _ => Some(first),
        }
    }

    /// Whether it has a scene of its own, and does not show the specimen.
    pub fn is_demo(self) -> bool {
        self >= Sphere
    }

    pub fn name(self) -> &'static str {
        match self {
            Sweep => "Depth sweep",
            Wipe => "Two depths",
            Ray => "One ray",
            Bounces => "Bounces",
            Spans => "Spans",
            Recursion => "Cell by cell",
            Sphere => "Clipping",
            Opening => "An opening",
            Key => "A reflection",
            Mirror => "A mirror",
        }
    }

    /// The first three pages speak for themselves.
    pub fn introduction(self) -> &'static str {
        match self {
            Sweep | Wipe | Ray => "",
            Bounces => "Each pixel has the colour of the number of mirrors on its way.",
            Spans => {
                "Each colour is one span: a range of pixel columns that all cross the same cells. The renderer does \
                 its work once a span, and not once a pixel."
            }
            Recursion => {
                "Each cell that is entered splits its span at the far corner, and hands the halves on. Spans \
                 never overlap, so nothing hidden is ever visited."
            }
            Sphere => {
                "Walls stand upright, so a portal is just a span of pixel columns, and a thing is drawn only within \
                 it. The rest is ghosted here. Away from the middle, a sphere's true image is an ellipse."
            }
            Opening => {
                "Now the lines are the two edges of an opening. Each corner is projected to one column, and \
                 the room beyond is drawn between them. Walk, and they move."
            }
            Key => {
                "The key and its reflection are one model, each clipped to its own span. The image turns the \
                 other way."
            }
            Mirror => {
                "A mirror's edges make a span too, and beyond it lies a flipped copy of this room. No ray is \
                 bent: the renderer looks straight on into the copy."
            }
        }
    }
}
