# What every benchmark starts with. It takes TOOLKIT off the arguments, and makes the folder $work,
# or takes the one in KEEP, where a peer's figures then stay for the next run.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
apps=${APPS:-$here/../tests/conformance/apps}
toolkit=$(realpath "${1:?name the toolkit, such as build/toolkit}")
shift
work=${KEEP:-$(mktemp -d)}
[[ ${KEEP-} ]] || trap 'rm -rf "$work"' EXIT
