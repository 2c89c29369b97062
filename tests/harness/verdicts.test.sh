# The harness fails a test for each failure that Bash alone would pass over.

# verdict STATUS SUFFIX LINE...: of a test that has these lines, and then one that passes.
verdict() {
    local status=0 lead=
    [[ $2 == sh ]] || lead='// RUN: '
    printf "$lead%s\n" "${@:3}" true >"case.$2"
    "$HERE/run-lines" "case.$2" || status=$?
    [[ $status == "$1" ]]
}

verdict 0 cu 'true && true' '! false' 'for x in 1; do' 'test $x && true' done
verdict 1 cu 'false && true'
verdict 1 cu '! true'
verdict 1 cu 'false | true'

verdict 0 sh '[[ $(echo 42 || false) == 42 ]]' '[[ -z $(false || true) ]]'
verdict 1 sh '[[ $(echo 42; false) == 42 ]]'
verdict 1 sh 'for _ in $(grep absent /dev/null); do false; done'
verdict 1 sh 'diff /dev/null <(false)'

verdict 0 sh 'not false' 'not grep absent /dev/null'
verdict 1 sh 'not true'
verdict 1 sh 'not grep word missing-file'
verdict 1 sh 'not timeout 0.01 sleep 60'
verdict 1 sh 'not sh -c "kill -KILL \$\$"'
verdict 1 sh 'not false culprit 2>errors' 'grep culprit errors'

verdict 0 sh 'seq 3 >numbers' 'in_order numbers 1 3'
verdict 1 sh 'seq 3 >numbers' 'in_order numbers 3 1'
