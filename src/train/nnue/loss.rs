//! How wrong an evaluation is.

use super::example::Example;

/// Scores beyond so many logits all say the same thing, and would only stretch the weights.
const FURTHEST_ANCHOR: f32 = 8.0;
/// An error in expected score beyond this is mostly a later blunder, and pulls no harder.
const BLUNDER: f32 = 0.06;

/// What the network is asked to predict.
#[derive(Clone, Copy)]
pub struct Objective {
    /// The share of the target that is how the game went on; the rest is the search's score.
    pub result_weight: f32,
    /// The weight of the distance, in logits, from the search's score.
    ///
    /// Expected scores can't tell one won position from a better one, and a network that can't
    /// either makes no progress in them. This small second term keeps such positions in order.
    pub anchor: f32,
}

/// A loss, and its derivative.
pub struct Loss {
    pub value: f32,
    pub slope: f32,
}

impl Objective {
    /// The error in expected score, squared while it is small, plus the anchor's term.
    #[inline(always)]
    pub fn loss(self, logit: f32, example: &Example) -> Loss {
        let searched = sigmoid(example.logit());
        let target = searched + self.result_weight * (example.lambda_return() - searched);
        let predicted = sigmoid(logit);
        let score = example.logit().clamp(-FURTHEST_ANCHOR, FURTHEST_ANCHOR);
        let (error, distance) = (huber(predicted - target, BLUNDER), huber(logit - score, 1.0));
        Loss {
            value: 2.0 * error.value + self.anchor * distance.value,
            slope: 2.0 * error.slope * predicted * (1.0 - predicted) + self.anchor * distance.slope,
        }
    }
}

/// Half the square of `error` as far as `knee`, and a straight line from there.
#[inline(always)]
fn huber(error: f32, knee: f32) -> Loss {
    let slope = error.clamp(-knee, knee);
    Loss { value: slope * (error - slope / 2.0), slope }
}

/// The expected score.
#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
