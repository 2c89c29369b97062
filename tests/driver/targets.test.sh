# Which images -arch, -gencode, the variables, the roots and capability maps lead to.
source "$HERE/plan.sh"
builds() {
    plan -c a.cu "${@:2}"
    same "$(machine_code) + $(portable_code)" "$1"
}

builds "gfx1030:75 gfx942:75 + 75"
builds "gfx1030:35 gfx942:35 + 35" -arch=sm_35
builds "gfx1030:35 gfx942:35 + 35" -arch=sm_13
builds "gfx1030:35 gfx942:35 + 35" -arch=compute_20 -code=sm_21,compute_20
builds "gfx1030:90a gfx942:90a + 90a" -arch=sm_90a
builds " + 86" -arch=compute_86
builds "gfx1100:86 + 86" -arch=gfx1100
builds "gfx90c:86 + 86" -arch=sm_900120
builds "gfx942:sramecc+:xnack-:80 + " -gencode arch=compute_80,code=gfx942:xnack-:sramecc+
builds "gfx906:86 gfx1201:86 + 86" --offload-arch=gfx906,gfx1201
builds "gfx1030:86 gfx942:86 + 86" -arch=all
builds "gfx1030:80 gfx942:80 + 80" -arch=all-major
has '__CUDA_ARCH_LIST__=750,800,900,1000,1100,1200 '
CARMINE_EMULATE=gfx1100,gfx900 builds "gfx1100:86 gfx900:86 + " -arch=native
CARMINE_TARGETS=gfx900 builds "gfx900:86 + 86" -arch=sm_86

# Of several values for one GPU, only the one that it would run is compiled.
builds "gfx1030:80 gfx942:80 + " -gencode=arch=compute_{75\,code=sm_75,80\,code=sm_80,90\,code=sm_90}
same "$(grep -c 'frontend device' plan)" 1
builds "gfx1030:89 gfx942:89 + " -gencode=arch=compute_{90\,code=sm_90,89\,code=sm_89}
builds "gfx1030:86 gfx942:75 + 86" -arch=sm_86 -gencode code=gfx942,arch=compute_75
many=($(for n in 75 80 86 89 90 120; do echo "-gencode=arch=compute_$n,code=compute_$n,sm_$n"; done))
builds "gfx1030:86 gfx942:86 + 75 86" "${many[@]}"
builds " + 75 80 86 90" -gencode=arch=compute_{75\,code=compute_75,80\,code=compute_80,86\,code=compute_86,90\,code=compute_90}

# A root builds for its GPU, through any further link and after the toolkit has moved.
mkdir -p moved/bin moved/targets
cp "$TOOLKIT/bin/nvcc" moved/bin
cp -a "$TOOLKIT/targets/gfx90a" moved/targets
ln -s moved/targets/gfx90a/bin/nvcc link
./link --dryrun -c a.cu 2>plan
same "$(machine_code)" gfx90a:75
has "TOP=$(pwd -P)/moved/targets/gfx90a\$"
same "$(find "$TOOLKIT/targets" -lname '/*')" ""

# Maps: the flag, then the variable, then the toolkit's file, then the user's.
printf 'gfx1030 75\r\ngfx942\t90\n' >two.conf
builds "gfx1030:75 + 90" --cuda-ccmap two.conf -gencode=arch=compute_{75\,code=sm_75,90\,code=compute_90}
CARMINE_CCMAP=two.conf builds "gfx1030:75 gfx942:90 + 75 86 90" "${many[@]}"
CARMINE_CCMAP=two.conf builds "gfx942:90 + 90" -arch=sm_90
CARMINE_CCMAP=two.conf builds "gfx942:90 + 90" -arch=gfx942
CARMINE_CCMAP=two.conf builds " + 86" -arch=sm_86
has "warning.*no GPU for sm_86"
CARMINE_CCMAP=missing CARMINE_TARGETS=gfx900 builds "gfx942:90 + 90" -arch=sm_90 --cuda-ccmap two.conf
mkdir -p .carmine moved/share/carmine
echo gfx1101 >.carmine/ccmap.conf
builds "gfx1101:86 + 86" -arch=sm_86
echo gfx1102 >moved/share/carmine/ccmap.conf
moved/bin/nvcc --dryrun -c a.cu 2>plan
same "$(machine_code)" gfx1102:75
rm -r .carmine

touch a.cu
printf 'gfx942 90\ngfx942 nine\n' >bad.conf
not nvcc -c a.cu --cuda-ccmap bad.conf 2>plan
has '^bad.conf:2:8: error'
rejects "no GPU for sm_86" -c a.cu --cuda-ccmap two.conf -gencode arch=compute_86,code=sm_86
CARMINE_TARGETS=gfx1 rejects "'gfx1' in CARMINE_TARGETS" -c a.cu
for name in sm_31 sm_86a sm_4294967382 gfx803 gfx1030:xnack+; do
    rejects "Unsupported gpu architecture" -c a.cu -arch=$name
done
rejects "must be a virtual" -c a.cu -arch=sm_86 -code=sm_86
rejects "Incompatible" -c a.cu -arch=compute_86 -code=sm_80
rejects "multiple GPU architectures" -ptx a.cu -arch=all
rejects "needs a real architecture" -cubin a.cu -arch=compute_86
rejects "name one GPU" -S a.cu -o a.s
