"""Seeded ways to spoil a file: in its bytes, in its values and in its structure."""

import copy
import json
import tomllib
from xml.etree import ElementTree

import tomlkit

NUMBERS = [0, 1, -1, 2, 3, 7, 10, 100, 200, 1000, 16384, 10**5, 10**8, -(10**8), 2**31, 2**32 - 1, 10**30]
NUMBERS += [0.5, 0.1, -0.001, 1e-9, 1e-320, 1e300]
WORDS = ["", " ", "nan", "inf", "1e400", "é軍", "İ", "²", "a\nb", "x" * 300, ".", "..", "/", "a/b", "true", "none", "-"]
WORDS += ["woods", "building", "deployment", "objective", "unit", "impassable", "flyer", "walker", "melee", "watch"]
# JSON can hold these, and XML cannot.
UNPRINTABLE = ["\0", "a\0.png", "\ud800", "\udc80.tsx"]
SHAPES = [None, True, False, [], {}, [[]], [0], [{}], {"x": {}}]


def corrupt_bytes(content, dice):
    start = dice.randrange(len(content))
    end = start + dice.choice([1, 1, 4, 40])
    head, span, tail = content[:start], content[start:end], content[end:]
    flipped, noise = bytes([span[0] ^ 1 << dice.randrange(8)]) + span[1:], dice.randbytes(len(span))
    return dice.choice([head, head + tail, head + span * 3 + tail, head + flipped + tail, head + noise + tail])


def corrupt_xml(content, dice):
    root = ElementTree.fromstring(content)
    for _ in range(dice.randint(1, 3)):
        elements = list(root.iter())
        element, other = dice.choice(elements), dice.choice(elements)
        name = dice.choice([*element.attrib, *element.attrib, *other.attrib] or ["class"])
        match dice.randrange(9):
            case 0 if len(element):
                element.remove(dice.choice(list(element)))
            case 1:
                element.append(copy.deepcopy(other))
            case 2:
                element.tag = other.tag
            case 3:
                element.attrib.pop(name, None)
            case 4:
                element.text = dice.choice([other.text, *WORDS])
            case 5:
                element.set(name, dice.choice([*other.attrib.values(), *WORDS]))
            case _:
                element.set(name, str(dice.choice(NUMBERS)))
    return ElementTree.tostring(root, "utf-8")


def _place_in(data, dice):
    """A list or a table, and one of its keys. Going down step by step keeps long lists from taking every turn."""
    key = dice.choice(list(data) if isinstance(data, dict) else range(len(data)))
    deeper = isinstance(data[key], dict | list) and data[key] and dice.random() < 0.92
    return _place_in(data[key], dice) if deeper else (data, key)


def _in_data(data, dice, odd):
    for _ in range(dice.choice([1, 1, 2, 3])):
        if not data:
            break
        (holder, key), (source, name) = _place_in(data, dice), _place_in(data, dice)
        value = holder[key]
        match dice.randrange(8):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, list):
                holder.insert(dice.randrange(len(holder)), copy.deepcopy(value))
            case 1:
                holder[str(name)] = copy.deepcopy(source[name])
            case 2:
                holder[key] = copy.deepcopy(dice.choice([source[name], *odd]))
            # A value of the same type gets past a reader's first line of defence.
            case 3 if type(value) in (int, float):
                holder[key] = value + dice.choice([-1, 1])
            case _ if type(value) in (int, float):
                holder[key] = dice.choice(NUMBERS)
            case _:
                holder[key] = copy.deepcopy(dice.choice([each for each in odd if type(each) is type(value)] or odd))
    return data


def corrupt_json(content, dice):
    return json.dumps(_in_data(json.loads(content), dice, [*NUMBERS, *WORDS, *UNPRINTABLE, *SHAPES])).encode()


def corrupt_toml(content, dice):
    odd = [*NUMBERS, *WORDS, *UNPRINTABLE[:2], *SHAPES[1:]]
    return tomlkit.dumps(_in_data(tomllib.loads(content.decode()), dice, odd)).encode()


def corrupted(content, dice):
    """One time in five it is the bytes that are spoilt."""
    in_structure = {b"<": corrupt_xml, b"{": corrupt_json}.get(content[:1], corrupt_toml)
    return (corrupt_bytes if dice.random() < 0.2 else in_structure)(content, dice)
