//! The inside of a cursor or a state is damaged, and its encoding kept.

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use mcproof::internals::case::opaque::damaged;
use proptest::prelude::*;

fn texts(text: &str) -> Vec<String> {
    damaged(text).into_iter().map(|(_, text)| text).collect()
}

#[test]
fn a_value_is_replaced_under_each_encoding() {
    let signed = |json: &str| format!("{}.c2ln_w", BASE64_URL_SAFE_NO_PAD.encode(json));
    for (given, wanted) in [
        ("20".to_owned(), "-1".to_owned()),
        ("page:2".to_owned(), "page:1.5".to_owned()),
        (r#"[20,"a"]"#.to_owned(), "[20,null]".to_owned()),
        (BASE64_STANDARD.encode(r#"{"o": 2}"#), BASE64_STANDARD.encode(r#"{"o":"mcproof"}"#)),
        (BASE64_STANDARD.encode("offset 20"), BASE64_STANDARD.encode("offset -1")),
        (signed(r#"{"step":10}"#), signed(r#"{"step":[]}"#)),
    ] {
        assert!(texts(&given).contains(&wanted), "{given}: {:?}", texts(&given));
    }
    assert_eq!(texts("no number!"), [""; 0]);
}

proptest! {
    #![proptest_config(crate::strategies::seeded())]

    #[test]
    fn damaged_text_differs(text in "\\PC{0,12}|[-A-Za-z0-9=.{}\\[\\]]{0,12}") {
        prop_assert!(!texts(&text).contains(&text));
    }
}
