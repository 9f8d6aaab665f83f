//! Stack traces are read as each runtime writes them.

use mcproof::internals::verdict::exception::read;
use proptest::prelude::*;

const TRACES: [(&str, &str); 6] = [
    (
        "KeyError app.py:12",
        "Traceback (most recent call last):\n  File \"/v/site-packages/mcp/tools.py\", line 9, in run\n    fn()\n  \
         File \"/srv/app.py\", line 12, in look\n    WORDS[a]\nKeyError: 'a'\n\n\
         The above exception was the direct cause of the following exception:\n\n\
         Traceback (most recent call last):\n  File \"/v/site-packages/mcp/tools.py\", line 11, in run\n    raise\nToolError: no\n",
    ),
    (
        "TypeError app.mjs:4",
        "TypeError: Invalid URL\n    at new URL (node:internal/url:818:25)\n    at look (file:///srv/app.mjs:4:9)\n",
    ),
    (
        "panic main.go:31",
        "panic: runtime error: index out of range [3] with length 3\n\ngoroutine 7 [running]:\nmain.look(0x1)\n\t/srv/main.go:31 +0x1d\n",
    ),
    ("panic main.rs:8", "thread 'tokio-runtime-worker' panicked at src/main.rs:8:14:\nattempt to divide by zero\n"),
    (
        "java.lang.NumberFormatException App.java:17",
        "java.lang.NumberFormatException: For input string: \"a\"\n\tat java.base/java.lang.Integer.parseInt(Integer.java:662)\n\
         \tat shop.App.look(App.java:17)\n",
    ),
    (
        "System.NullReferenceException App.cs:22",
        "      System.NullReferenceException: Object reference not set to an instance of an object.\n         \
         at Shop.App.Look(String a) in /srv/App.cs:line 22\n",
    ),
];

#[test]
fn each_runtime_gives_its_exception_and_the_authors_line() {
    for (expected, trace) in TRACES {
        let (found, _) = read(&format!("starting\n{trace}going on\n"));
        let [logged] = &found[..] else { panic!("{found:?}") };
        let exception = logged.unwrapped();
        assert_eq!(format!("{} {}", exception.kind, exception.own_frame().unwrap().place()), expected);
    }
}

proptest! {
    #[test]
    fn any_mixture_of_lines_is_read_up_to_the_start_of_a_line(
        lines in prop::collection::vec(prop::sample::select(Vec::from_iter(TRACES.iter().flat_map(|(_, it)| it.lines()))), 0..12)
    ) {
        let log = String::from_iter(lines.iter().map(|line| format!("{line}\n")));
        let (_, done) = read(&log);
        prop_assert!(done == 0 || log[..done].ends_with('\n'));
    }
}
