//! What runtimes and SDKs say when code fails, as opposed to what an author writes.

use std::sync::LazyLock;

use regex::{Regex, regex};

use crate::verdict::exception::Exception;

/// Only a mistake in the code leads to these, whatever text a handler puts around them.
const MISTAKES: &[&str] = &[
    // JavaScript
    r"Cannot (read|set) propert(y|ies)( '.*')? of (undefined|null)",
    r"Cannot destructure property|Cannot convert undefined or null to object|Cannot use 'in' operator",
    r"is not (a function|a constructor|iterable)$|is not iterable \(|Assignment to constant variable",
    r"Cannot access '\w+' before initialization|Cannot assign to read only property|object is not extensible",
    r"Maximum call stack size exceeded|Reduce of empty array with no initial value|Converting circular structure",
    r"Do not know how to serialize a BigInt|Cannot mix BigInt and other types",
    // Python
    r"' object (has no attribute|is not (subscriptable|iterable|callable)|does not support item)",
    r"(list|tuple|string) (assignment )?index out of range|indices must be integers|pop from (an )?empty",
    r"unsupported operand type|not supported between instances of|can only concatenate|unhashable type",
    r"cannot access local variable|referenced before assignment|(not enough|too many) values to unpack",
    r"required (positional|keyword-only) argument|got an unexpected keyword argument|cannot unpack non-iterable",
    r"is not JSON serializable|maximum recursion depth exceeded|changed size during iteration",
    r"object of type '\w+' has no len|argument of type '\w+' is not|unsupported format string passed to",
    r"argument must be .+, not 'NoneType'|expected \w+ instance, \w+ found",
    // Go and Rust
    r"runtime error: (index out of range|invalid memory address|slice bounds|integer divide|makeslice)",
    r"assignment to entry in nil map|interface conversion: |panic recovered",
    r"called `(Option|Result)::unwrap\(\)`|index out of bounds: the len is|is not a char boundary|task \d+ panicked",
    // Java and .NET
    r"NullPointerException|because .+ is null$|out of bounds for length \d|cannot be cast to class",
    r"Object reference not set to an instance|Index was (outside the bounds|out of range)",
    r"was not present in the dictionary|Sequence contains no (matching )?element",
    // An SDK that has checked what the handler returned
    r"^Output validation error|^Invalid tools/call result|validation errors? for \w+Output$",
];

/// Bad input leads to these, and an author may catch one and quote it. They count only as the whole error.
const UNCHECKED_INPUT: &[&str] = &[
    // JavaScript
    r"Invalid regular expression: /|Invalid (time value|array length|string length)$|Invalid (count value|code point)",
    r"URI malformed$|Unexpected end of JSON input|Unexpected token '[^<].* is not valid JSON",
    r"[A-Z][^:]+ (in|after) JSON at position \d|to\w+\(\) (digits |radix )?argument must be",
    r"Invalid time zone specified: |Incorrect locale information provided|Invalid currency code : ",
    r"Cannot convert .* to a BigInt|The number .* cannot be converted to a BigInt|\w+ value is out of range\.$",
    r#"The ("\w+" argument|argument '\w+'|first argument) must be|The value of "\w+" is out of range"#,
    r"[a-z_$][\w$]* is not defined$",
    // Python
    r"(float |integer )(floor )?(division|modulo)( or modulo)? by zero$|math domain error$|name '\w+' is not defined",
    r"invalid literal for int\(\)|could not convert string to float|cannot convert float (NaN|infinity)",
    r"Invalid isoformat string: |time data '.*' does not match format|unconverted data remains",
    r"(day is out of range for month|date value out of range|year -?\d+ is out of range|month must be in 1\.\.12)$",
    r"(max|min)\(\) (arg is an empty sequence|iterable argument is empty)|\w+ requires at least (one|two) data points?$",
    r"list\.remove\(x\): x not in list|'.*' is not in list$|substring not found$|empty separator$|range\(\) arg 3",
    r"Expecting .+: line \d+ column \d+|'[\w-]+' codec can't (en|de)code",
    r"(nothing to repeat|multiple repeat|bad (escape|character range)|unbalanced paren|unterminated char|missing \)).* at position",
    r"embedded null (byte|character)|Python int too large|int too large to convert|\[<class 'decimal\.",
    r"'[^' ]*'$",
    // SQL
    r#"unrecognized token: "|near ".*": syntax error|(UNIQUE|NOT NULL|FOREIGN KEY|CHECK) constraint failed"#,
    // Java and .NET
    r#"For input string: "|/ by zero$|No value present$|Attempted to divide by zero"#,
];

fn any_of(patterns: &[&str], start: &str) -> Regex {
    let ascii = patterns.join("|").replace(r"\w", "[[:word:]]").replace(r"\d", "[0-9]");
    Regex::new(&format!("{start}(?:{ascii})")).expect("a valid pattern")
}

/// An error's text without what SDKs put before the message of an exception.
pub fn unwrapped(line: &str) -> &str {
    let wrapping = regex!(
        r"^(?:MCP error -?[0-9]+: |Error (?:executing tool|calling tool|reading resource|(?:rendering|getting) prompt) [^ ]+: |Error creating resource from template(?: [^ ]+)?: )+"
    );
    &line[wrapping.find(line).map_or(0, |found| found.end())..]
}

/// The words by which a line of an error shows an exception.
pub fn of_exception(line: &str) -> Option<&str> {
    static MISTAKE: LazyLock<Regex> = LazyLock::new(|| any_of(MISTAKES, ""));
    static UNCHECKED: LazyLock<Regex> = LazyLock::new(|| any_of(UNCHECKED_INPUT, "^(?:[A-Z][a-z]+Error: )?"));
    let line = unwrapped(line);
    Some(MISTAKE.find(line).or_else(|| UNCHECKED.find(line))?.as_str())
}

/// Whether it is what a runtime says, but so plain that an author might say it too.
pub fn may_be_of_exception(line: &str) -> bool {
    ["Invalid URL", "division by zero", "Division by zero"].contains(&unwrapped(line))
}

/// Whether it is what an SDK or a framework says in place of an exception that it hides.
pub fn says_nothing(line: &str) -> bool {
    regex!(
        r"^(?:MCP error -32603: )?(?:[Ii]nternal(?: [Ss]erver)? [Ee]rror\.?|An error occurred(?: invoking '[^ ]+')?\.?|Error (?:executing tool|calling tool|reading resource|(?:rendering|getting) prompt|creating resource from template) [^ ]*[^ :])$"
    )
    .is_match(line)
}

/// Whether an exception comes from a network, an upstream service or a setting that is missing, and not from the input.
pub fn is_about_environment(exception: &Exception) -> bool {
    let kinds = regex!(
        r"(?i-u)connect|timeout|socket|gaierror|http|urlerror|ssl|network|auth|credential|permission|api|ratelimit|unavailable|notimplemented|cancel|config|closedresource|brokenresource|brokenpipe|importerror|modulenotfound"
    );
    exception.chain().any(|it| {
        let reads_variable = it.frames.iter().take(2).any(|frame| frame.source.contains("environ["));
        let starts_program = it.frames.first().is_some_and(|frame| frame.function == "_execute_child");
        kinds.is_match(&it.kind) || blames_environment(&it.text) || reads_variable || starts_program
    })
}

/// The same for the text of an error. No other arguments would get past such a one.
pub fn blames_environment(text: &str) -> bool {
    regex!(
        r"(?i-u)connection (refused|reset|error|failed)|(not|unable to|failed to) connect|name resolution|network is|\bE(CONN|NOTFOUND|AI_AGAIN|NETUNREACH)|fetch failed|timed out|not configured|api[ _]key|unauthori[sz]ed|credentials|rate limit|too many requests|unable to open database"
    )
    .is_match(text)
}

/// Whether only a mistake in the code that called it makes a library raise this.
pub fn is_mistake(exception: &Exception) -> bool {
    let kinds = regex!(
        r"^(panic|(Type|Key|Index|Attribute|Name|UnboundLocal|ZeroDivision|Recursion|Assertion|Overflow|Reference|Range|URI)Error)$|(NullPointer|NullReference|OutOfBounds|OutOfRange|ClassCast|InvalidCast|Arithmetic|DivideByZero|KeyNotFound|NoSuchElement|NumberFormat)Exception$"
    );
    kinds.is_match(&exception.kind) || of_exception(&exception.text).is_some()
}
