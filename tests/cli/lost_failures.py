"""usage: lost_failures.py SCRIPT...: lists the lines whose failure support.sh would not see."""
import pathlib
import re
import sys

TOKEN = re.compile(r"""\\.|\$\(|\$'(?:\\.|[^'\\])*'|.""", re.S)
HERE_DOCUMENT = re.compile(r"""(?<!<)<<-?['"]?([A-Z]+)['"]?(.*\n)((?:.*\n)*?)\s*\1$""", re.M)

# In these, Bash keeps the status of an && list, or the list is a condition.
HARMLESS = re.compile(r"""
    \[\[\ .*?\ \]\] | \(\(.*?\)\) | \b(if|elif|while|until)\ .*?;\ (then|do)\b
  | (?<![$<>])\((\$\([^()]*\)|[^();])*\)     # a subshell of one list
  | &&[^;()]*\|\| | &&\ fail\b
""", re.X)

RULES = {
    r"&&": "set -e ignores a failure before &&: write two statements",
    r"(^|[;{(]|\bthen|\bdo)\s*! (?!.*\|\| return)": "! hides a failure or an error: use run, lacks or nowhere",
    r"\[ [^]]*\$\([^]]* != |\[ [^]]* != [^]]*\$\(|\[ -z [^]]*\$\(": "a failed $(...) passes this test: use differs or same",
    r"(?<!\|)\| head (?!-c -)": "head can kill the command before it with SIGPIPE: use sed -n 1,Np",
}


def code_of(script):
    """The script without its comments, here-documents and quoted text. Line numbers are kept."""
    script = HERE_DOCUMENT.sub(lambda match: match[2] + "\n" * match[3].count("\n"), script)
    code, closers, previous = [], [""], "\n"
    for token in TOKEN.findall(script):
        closer = closers[-1]
        if token == closer or (closer == "'" and token == "\\'"):
            closers.pop()
        elif closer in ("'", "\n") or (closer == '"' and token != "$("):
            pass
        elif token in ("$(", "(", "'", '"') or (token == "#" and previous.isspace()):
            closers.append({"$(": ")", "(": ")", "#": "\n"}.get(token, token))
        is_text = closer in ("'", '"', "\n") and closers[-1] != ")" or token.startswith(("\\", "$'"))
        code.append("\r" * token.count("\n") if is_text and closer != "\n" else
                    token if not is_text or token == "\n" else "")
        previous = token
    # \r is a line break within a statement.
    return re.sub(r"(&&|\|)\n", "\\1\r", "".join(code))


def main(paths):
    found = 0
    for path in map(pathlib.Path, paths):
        number = 1
        for line in code_of(path.read_text(encoding="utf-8")).split("\n"):
            for pattern, advice in RULES.items():
                if re.search(pattern, HARMLESS.sub("", line) if pattern == "&&" else line):
                    print(f"{path.name}:{number}: {advice}")
                    found += 1
            number += 1 + line.count("\r")
    return 1 if found else 0


sys.exit(main(sys.argv[1:]))
