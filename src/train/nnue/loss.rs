//! How wrong an evaluation is.

use super::example::Example;

/// Scores beyond so many logits all say the same thing, and would only stretch the weights.
const FURTHEST_ANCHOR: f32 = 8.0;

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

/// A loss, and its derivative by the network's output.
pub struct Loss {
    pub value: f32,
    pub slope: f32,
}

impl Objective {
    /// The squared error in expected score, plus the anchor's Huber loss.
    #[inline(always)]
    pub fn loss(self, logit: f32, example: &Example) -> Loss {
        let searched = sigmoid(example.logit());
        let target = searched + self.result_weight * (example.lambda_return() - searched);
        let predicted = sigmoid(logit);
        let error = predicted - target;
        let distance = logit - example.logit().clamp(-FURTHEST_ANCHOR, FURTHEST_ANCHOR);
        let pull = distance.clamp(-1.0, 1.0);
        Loss {
            value: error * error + self.anchor * pull * (distance - pull / 2.0),
            slope: 2.0 * error * predicted * (1.0 - predicted) + self.anchor * pull,
        }
    }
}

/// The expected score.
#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
