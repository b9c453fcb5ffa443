//! What a program has round a list of rows, as in `grid = np.array([[1, 2], [2, 1]], dtype=int);`.

/// The bytes at the start of `line` that only lead up to a list: an assignment or a key, and any calls
/// that take the list.
pub fn lead_in_length(line: &[u8]) -> usize {
    let rest = after_assignment(line).unwrap_or(line);
    line.len() - after_calls(rest).len()
}

/// What follows the sign of `b =`, `int b[2][2] =` or `"board":`, if a list starts there or may on the
/// next line.
fn after_assignment(line: &[u8]) -> Option<&[u8]> {
    // A colon before an `=` starts a type.
    let signs = memchr::memchr_iter(b'=', line).chain(memchr::memchr_iter(b':', line));
    let mut splits = signs.map(|at| (&line[..at], line[at + 1..].trim_ascii()));
    let (name, _) = splits.find(|&(name, value)| match value {
        // Otherwise the sign could be the last cell of a row.
        [] => name.ends_with(b" ") && name.split(|&byte| byte == b' ').any(|word| word.len() > 1),
        _ => opens_list(after_name(value)),
    })?;
    // A declaration may have several words, but a key has one.
    let is_key = line[name.len()] == b':';
    let is_named = name.iter().any(u8::is_ascii_alphabetic)
        && !name.contains(&b'#')
        && (!is_key || is_one_word(name));
    is_named.then(|| &line[name.len() + 1..])
}

/// What follows `np.array(` or `new int[][]`, as often as those come before a list.
fn after_calls(mut text: &[u8]) -> &[u8] {
    loop {
        let named = text.trim_ascii_start();
        let mut rest = after_name(named);
        if rest.len() == named.len() {
            return text;
        }
        while let Some(after_type) = rest.strip_prefix(b"[]") {
            rest = after_type.trim_ascii_start();
        }
        match rest {
            [b'(', inner @ ..] if takes_list(inner) => text = inner,
            _ if opens_list(rest) => return rest,
            _ => return text,
        }
    }
}

/// Whether the arguments of a call start with a list that has brackets of its own.
fn takes_list(arguments: &[u8]) -> bool {
    matches!(arguments.trim_ascii_start(), [b'[' | b'{', ..])
}

/// Whether `key` is one word, or a string.
fn is_one_word(key: &[u8]) -> bool {
    let key = key.trim_ascii();
    key.ends_with(b"\"") || key.ends_with(b"'") || !key.contains(&b' ')
}

/// What follows a name, with any keyword before it. Only a keyword may have a space after it, as any
/// other word with one is prose.
fn after_name(text: &[u8]) -> &[u8] {
    const KEYWORDS: [&[u8]; 2] = [b"new ", b"return "];
    let text = KEYWORDS.iter().find_map(|word| text.strip_prefix(*word)).unwrap_or(text);
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.!".contains(byte);
    let starts_as_name = text.first().is_some_and(u8::is_ascii_alphabetic);
    if starts_as_name { &text[text.iter().take_while(is_in_name).count()..] } else { text }
}

/// Whether `word`, with `rest` of its line after it, names a kind of list, as in `vec![` or `listOf(`.
pub fn names_list(word: &[u8], rest: &[u8]) -> bool {
    word.len() > 1 && after_name(word).is_empty() && opens_list(rest)
}

/// Whether `text` starts with a list's bracket. Round ones about one bare word make an aside.
fn opens_list(text: &[u8]) -> bool {
    match text {
        [b'(', inner @ ..] => {
            let word = inner.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            word < 2 || inner.get(word) != Some(&b')')
        }
        _ => text.starts_with(b"[") || text.starts_with(b"{"),
    }
}

/// Whether the `rest` of a line only ends the statement or the call that a list was in.
pub fn is_lead_out(rest: &[u8]) -> bool {
    let rest = rest.trim_ascii_start();
    let code = rest.split(|&byte| byte == b'#').next().unwrap_or(rest);
    let has_list = code.iter().any(|byte| b"[{".contains(byte));
    let starts_as_code = rest.first().is_some_and(|byte| b",;)}./".contains(byte));
    !has_list && (starts_as_code || rest.starts_with(b"as "))
}
