# Turns the operand letters of `candidates` into numbered registers, and drops repeats.

function class_of(type, factor, bits) {
    if (type == "pred") return "p"
    if (type ~ /^u?e.m.x2$/) return type == "e2m1x2" ? "c" : "h"
    bits = type
    gsub(/^[a-z]+|x2$/, "", bits)
    bits *= factor * (type ~ /x2$/ ? 2 : 1)
    return bits > 64 ? "q" : bits > 32 ? "l" : bits > 16 || $1 ~ /^wmma/ ? "r" : "h"
}

function register(class) { return "%" class used[class]++ }

function operand(letter, star, class, count, text, i) {
    class = letter == "W" ? class_of(types[1], 2) : letter ~ /[TUV]/ ? class_of(types[index("TUV", letter)], 1) : letter
    count = star == "*" ? vector : substr(star, 2) + 0
    if (!count) return register(class)
    for (i = 0; i < count; i++) text = text (i ? ", " : "{") register(class)
    return text "}"
}

{
    split("", used)
    split("", types)
    found = vector = 0
    for (i = 2; i <= split($1, words, "."); i++) {
        if (words[i] ~ /^(pred|(b|u|s|f|bf|tf)[0-9]+(x2)?|u?e.m.x2)$/) types[++found] = words[i]
        if (words[i] ~ /^v[248]$/) vector = substr(words[i], 2) + 0
    }
    line = $1
    rest = substr($0, length($1) + 1)
    while (match(rest, /[%.]?[A-Za-z0-9_]+(\*[0-9]*)?/)) {
        word = substr(rest, RSTART, RLENGTH)
        line = line substr(rest, 1, RSTART - 1)
        rest = substr(rest, RSTART + RLENGTH)
        line = line (word ~ /^[pchrlqTUVW](\*|$)/ ? operand(substr(word, 1, 1), substr(word, 2)) : word)
    }
    line = line rest
    sub(/ $/, "", line)
    if (!seen[line]++) print line ";"
}
