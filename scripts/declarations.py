"""Splits C source into its top-level declarations, finds the names that each defines, and renames them.

This is no parser. It knows the plain C that Octopick and cglm are written in.
"""

import re

COMMENT = r"/\*.*?\*/|//[^\n]*"
LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\.?\d(?:[eEpP][+-]|[\w.])*"""
TOKEN = re.compile(rf"(?P<skip>{COMMENT}|#\s*include[^\n]*)|{LITERAL}|(?P<name>[A-Za-z_]\w*)|->|\S", re.DOTALL)
DIRECTIVE = re.compile(rf"#(?:{COMMENT}|\\\n|[^\n])*", re.DOTALL)
# A word before parentheses that is no function's name.
SPECIFIER = re.compile(r"[A-Z_][A-Z0-9_]*|_?[aA]lignas|_Static_assert|static_assert|__attribute__")
OPENERS, CLOSERS = {"(", "[", "{"}, {")", "]", "}"}
FILE_SCOPE = {"static", "typedef", "OCTO_ALWAYS_INLINE"}


class Declaration:
    """A directive, a function or anything that ends in a semicolon, with the comments before it."""

    def __init__(self, text):
        self.text = text
        words = [token[0] for token in tokens(text)]
        self.uses = set(filter(str.isidentifier, words))
        self.macro = words[2] if words[:2] == ["#", "define"] else None
        # The functions, variables, types and enum constants that the linker never sees.
        self.names = set() if words[:1] == ["#"] else private_names(nest(iter(words)))
        self.is_forward_typedef = words[-5:-3] == ["typedef", "struct"]

    def defines(self):
        return self.names | {self.macro} - {None}


def tokens(text):
    return (token for token in TOKEN.finditer(text) if not token["skip"])


def split(text):
    """Returns declarations whose texts, joined, are `text`."""
    cuts, depth, previous, is_function, position = [0], 0, None, False, 0
    while token := TOKEN.search(text, position):
        word, position = token[0], token.end()
        if word[0] == "#":
            position = DIRECTIVE.match(text, token.start()).end()
            ends = previous is None
        elif token["skip"]:
            continue
        else:
            is_function |= depth == 0 and (previous, word) == (")", "{")
            depth += (word in OPENERS) - (word in CLOSERS)
            ends = depth == 0 and (word == ";" or (word == "}" and is_function))
            previous = word
        if ends:
            cuts.append(position)
            previous, is_function = None, False
    return [Declaration(text[start:end]) for start, end in zip(cuts, [*cuts[1:], len(text)])]


def nest(words):
    """Turns what each pair of brackets holds into a list, which begins with the opening one."""
    items = []
    for word in words:
        if word in CLOSERS:
            break
        items.append([word, *nest(words)] if word in OPENERS else word)
    return items


def is_name(item):
    return isinstance(item, str) and item.isidentifier()


def tags_and_constants(items):
    """Yields the tags of the types that `items` define, and their enum constants. It skips functions' bodies."""
    for place, body in enumerate(items):
        head = [item for item in items[max(place - 2, 0) : place] if is_name(item)]
        if isinstance(body, list) and body[0] == "{" and {"struct", "union", "enum"} & set(head):
            if head[-1] not in ("struct", "union", "enum"):
                yield head[-1]
            if "enum" in head:
                yield from (name for mark, name in zip(body, body[1:]) if mark in ("{", ",") and is_name(name))
            yield from tags_and_constants(body)


def declarators(items):
    in_initialiser = False
    for item, following in zip(items, items[1:]):
        in_initialiser = item == "=" or (in_initialiser and item != ",")
        if in_initialiser:
            continue
        if item[:2] == ["(", "*"]:
            yield from [word for word in item if is_name(word)][-1:]
        elif is_name(item) and following[0] in "([;,=" and following[:2] != ["(", "*"]:
            if following[0] != "(" or not SPECIFIER.fullmatch(item):
                yield item


def private_names(items):
    is_private = any(item in FILE_SCOPE for item in filter(is_name, items))
    return {*tags_and_constants(items), *(declarators(items) if is_private else ())}


def rename(text, new_names):
    """Replaces identifiers, apart from the members of structs, whose names may be the same."""
    found = list(tokens(text))
    words = ["", "", "", "", *(token[0] for token in found), ""]
    pieces, position, in_struct = [], 0, [False]
    for place, token in enumerate(found, 4):
        word, before, following = words[place], words[place - 4 : place], words[place + 1]
        if word == "{":
            in_struct.append(bool({"struct", "union"} & set(before[-2:])))
        elif word == "}":
            in_struct.pop()
        elif word in new_names:
            is_declared = following in (";", ",", "[", ":") or before[-2:] == ["(", "*"]
            is_member = before[-1] in (".", "->") or before[:2] == ["offsetof", "("] or (in_struct[-1] and is_declared)
            if not is_member:
                pieces += text[position : token.start()], new_names[word]
                position = token.end()
    return "".join(pieces) + text[position:]
