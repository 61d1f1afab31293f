# The manual's examples and links.

# Runs the page's sh blocks in order, as one script, in a copy of what they read.
run_examples() {
    mkdir -p "$2/build"
    cp -R "$ROOT"/{published,schema,templates} "$2"
    awk '/^```/ { inside = $0 == "```sh"; next } inside' "$1" >"$2/examples"
    (cd "$2" && bash -euo pipefail examples >stdout 2>stderr) || fail "$1: $(cat "$2/stderr")"
}

test_the_examples_run() {
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        run_examples "$page" "$(basename "$page" .md)"
    done
    [ -s README/build/leaderboard.png ] || fail "the README's examples did not run"
}

test_the_links_lead_somewhere() {
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        for target in $(sed 's/](/\n&/g' "$page" | sed -n 's/^](\([^)#:]*\)[)#].*/\1/p'); do
            [ -e "$(dirname "$page")/$target" ] || fail "$page links to $target"
        done
    done
    for page in "$ROOT"/docs/*.md; do
        holds "$ROOT/README.md" "(docs/${page##*/})"
    done
}

test_the_pre_commit_hook_checks_what_is_staged() {
    git init -q .
    sed -n '/^#!\/bin\/sh/,/^git checkout-index/p' "$ROOT/docs/ci.md" >hook
    cp "$EXAMPLE/results/published/wren.json" .
    render-readme -q --init
    git add README.md proofsheet.json wren.json
    render-readme -q
    run 1 sh hook
    git add README.md assets
    run 0 sh hook
}
