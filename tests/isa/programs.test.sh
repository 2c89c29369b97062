"$HERE/compare-with-host" programs gfx900 gfx1030 gfx1100 "gfx90a -O0" \
    "gfx942 -mllvm -amdgpu-kernarg-preload-count=2"
