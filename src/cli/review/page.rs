//! A review as one web page. `scripts/web` builds the template from `web/src/review`, and it is
//! checked in so that installing needs no Node.

use serde_json::Value;

/// The HTML page with a review's JSON embedded in it.
pub fn with(review: &Value) -> String {
    // Escape every `<`, so that a player's name cannot close the script element. The page itself
    // inserts names only as text, never as HTML.
    let data = review.to_string().replace('<', "\\u003c");
    include_str!("page.html").replace("/* data */", &data)
}
