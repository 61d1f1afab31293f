# The tests' own tools: no failure may go unseen.

test_no_test_is_written_so_that_it_loses_a_failure() {
    /usr/bin/python3 "$ROOT/tests/cli/lost_failures.py" "$ROOT"/tests/cli/*.sh
}

test_each_way_to_lose_a_failure_is_found() {
    while read -r statement; do
        printf '%s\n' "echo 'a && b' \"it's\" # c && d" "$statement" >lossy.sh
        run 1 /usr/bin/python3 "$ROOT/tests/cli/lost_failures.py" lossy.sh
        same "$(cut -d: -f2 stdout)" 2
    done <<'END'
a && b
{ a && b; } >file
(a && b; c)
same "$(cd a && b)" ''
! a
! grep a file || fail 'found'
[ "$(a)" != "$(b)" ] || fail 'equal'
same "$(a | head -n 1)" b
END
}

test_a_failure_in_a_substitution_fails_the_test() {
    mkdir -p tests/cli
    cp "$ROOT/tests/run" tests
    cp "$ROOT"/tests/cli/{support,svg}.sh tests/cli
    printf 'test_%s\n' >tests/cli/test_lossy.sh \
        'argument() { same "$(grep a /dev/null)" "$(grep b /dev/null)"; }' \
        'local() { local word=$(false); }' \
        'loop() { for word in $(false | cat); do :; done; }' \
        'process() { cat <(false); }' \
        'early() { same "$(false; echo a)" a; }' \
        'assertion() { : "$(same a b)"; }' \
        'unreadable() { nowhere a absent.txt; }' \
        'valid() { same "$(false || echo a)" a; }'
    run 1 tests/run "$BUILD"
    holds stdout 'ok    test_lossy test_valid'
    holds stdout '1 passed, 7 failed'
}
