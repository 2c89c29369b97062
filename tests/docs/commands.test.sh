# Every `sh` block of the manual works, each page's in a shell of its own, and so does the last step
# of the example workflow. They run in a small project, which the README's block builds first.
cp "$HERE"/project/* .
mkdir build
ln -s "$TOOLKIT" build/toolkit
blocks() { sed -n '/^```sh$/,/^```$/{/^```/!p}' "$1"; }
run() { bash -euxo pipefail -c "$1"; }

run "$(blocks "$SOURCE/README.md")"
PATH=$TOOLKIT/bin:/usr/bin:/bin:$BUILD/newest-cmake/bin # the last for Meson
eval "$(carmine env)"
for page in "$SOURCE"/docs/*.md; do run "$(blocks "$page")"; done
CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030 run "$(sed '1,/run: |$/d' "$SOURCE/examples/ci/cuda.yml")"

for program in app made out/app release/app a.out tested emulated/app; do carmine run "./$program"; done
