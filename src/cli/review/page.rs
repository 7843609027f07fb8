//! A review as one web page. `scripts/web` builds the template from `web/src/review`, and it is
//! checked in so that installing needs no Node.

use serde_json::Value;

pub fn with(review: &Value) -> String {
    // With no `<` left in it, nothing in a name can end the script element. The page itself only
    // ever sets names as text.
    let data = review.to_string().replace('<', "\\u003c");
    include_str!("page.html").replace("/* data */", &data)
}
