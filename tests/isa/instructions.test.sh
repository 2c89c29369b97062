"$HERE/compare-with-host" instructions gfx900 gfx942 gfx1030 gfx1100
