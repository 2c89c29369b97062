# With this strategy, LLVM builds its own scans for atomics from DPP and permlane.
scan="-mllvm -amdgpu-atomic-optimizer-strategy=DPP"
"$HERE/compare-with-host" lanes {gfx900,gfx90a,gfx942,gfx1030,gfx1100}" $scan" \
    {gfx1030,gfx1100}" -mwavefrontsize64 $scan"
