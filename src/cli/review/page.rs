//! A review as one web page.

use serde_json::Value;

pub fn with(review: &Value) -> String {
    // With no `<` left in it, nothing in a name can end the script element. The page itself only
    // ever sets names as text.
    let data = review.to_string().replace('<', "\\u003c");
    include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", include_str!("page.js"))
        .replace("/* data */", &data)
}
