# docs/nvcc.md and the manual page follow the options table. The target nvcc-page renews the first.
"$BUILD/driver/nvcc-manual" markdown | diff "$SOURCE/docs/nvcc.md" -
grep -qF '\fB\-\-gpu\-architecture, \-arch ARCH\fR' "$TOOLKIT/share/man/man1/nvcc.1"
