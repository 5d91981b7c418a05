# Turns a --help text into the body of a section of a manual page.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return "\\&" text
}

!NF { print in_examples ? ".fi\n.PP" : ".PP"; in_examples = 0; next }
in_examples { print roff(substr($0, 3)); next }
/^Usage: / { print ".PP" }
/^[A-Za-z]+:$/ {
    print ".SS " substr($0, 1, length($0) - 1)
    if ($0 == "Examples:") { print ".nf"; in_examples = 1 }
    next
}
# An option, and after two spaces or more what it means.
/^  [^ ]/ || /^ +--/ {
    sub(/^ +/, "")
    sub(/, +/, ", ")
    gap = index($0 "  ", "  ")
    print ".TP\n\\fB" roff(substr($0, 1, gap - 1)) "\\fR"
    $0 = substr($0, gap)
}
NF { sub(/^ +/, ""); print roff($0) }
END { if (in_examples) print ".fi" }
