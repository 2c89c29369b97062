"$SOURCE/examples/capability-map/run" >output
diff - output <<'END'
mixed on gfx1030: capability 7.5, image for 75, __CUDA_ARCH__ 750
mixed on gfx942: capability 9.0, image for 90, __CUDA_ARCH__ 900, compiled into the cache
mixed on gfx942: capability 9.0, image for 90, __CUDA_ARCH__ 900
portable on gfx1030: capability 7.5, image for 75, __CUDA_ARCH__ 750
portable on gfx942: capability 9.0, image for 75, __CUDA_ARCH__ 750
newest on gfx942: capability 9.0, image for 90, __CUDA_ARCH__ 900
newest on gfx1030: capability 7.5, error 209: no kernel image is available for execution on the device
END
