# What every script and `RUN:` line starts with.

# `set -e` misses a failure inside $(...) or <(...), so each is noted for run-lines to find.
set -Eeuo pipefail
trap 'echo "${0##*/}: status $?: $BASH_COMMAND" >>"$FAILURES"' ERR

# not COMMAND...: it fails, but not by a crash or a timeout. A tool that compares must find a
# difference: any other status of its own means that it could not look, as at a missing file.
not() {
    local status=0
    "$@" || status=$?
    case $1 in
        grep | cmp | diff | FileCheck) ((status == 1)) ;;
        *) ((status != 0 && (status < 124 || status == 255))) ;;
    esac
}
export -f not

# in_order FILE TEXT...: the file holds each text after the one before. {{...}} is a pattern.
in_order() { FileCheck --input-file "$1" <(printf 'CHECK: %s\n' "${@:2}"); }

# The trace has a descriptor of its own. Otherwise `not COMMAND 2>errors` would put the command's
# words into the file, where a search for the message would find them.
exec {BASH_XTRACEFD}>&2
set -x
