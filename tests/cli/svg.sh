# Reading the charts' SVG interface.

# marks FILE ATTRIBUTE...: a line for each mark, with "-" for an attribute that is absent.
marks() {
    /usr/bin/python3 - "$@" <<'PYTHON'
import sys, xml.etree.ElementTree as tree
for mark in tree.parse(sys.argv[1]).iterfind(".//*[@data-row]"):
    print(*(mark.get("data-" + name, "-") for name in sys.argv[2:]))
PYTHON
}

# values FILE ATTRIBUTE: the same on one line.
values() {
    marks "$1" "$2" | paste -sd ' '
}

# census FILE: "2 fail, 5 pass"
census() {
    marks "$1" status | sort | uniq -c | sed 's/^ *//' | paste -sd , | sed 's/,/, /g'
}

# words FILE: all the text that is drawn.
words() {
    /usr/bin/python3 - "$1" <<'PYTHON'
import sys, xml.etree.ElementTree as tree
print(*(text.get("aria-label") for text in tree.parse(sys.argv[1]).iterfind(".//*[@aria-label]")))
PYTHON
}

# says FILE TEXT
says() {
    words "$1" >"$1.words"
    holds "$1.words" "$2"
}
