# The edit to the assembly shows in the result, built by nvcc and by hand.
"$SOURCE/examples/assembly/run" >output
diff - output <<'END'
original on gfx1030: 0f0f
original on gfx942: 0f0f
edited on gfx1030: 0fff
edited on gfx942: 0fff
manual on gfx1030: 0fff
manual on gfx942: 0fff
END
