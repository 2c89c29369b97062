// NVRTC and nvJitLink, with nothing on PATH.
// RUN: mkdir disk && echo '#define FROM_DISK 1000' >disk/on_disk.h
// RUN: echo '__device__ int from_object(int x) { return x + 500; }' >part.cu && nvcc -dc -arch=sm_80 part.cu
// RUN: nvcc -x c++ %s -o program -lnvrtc -lnvJitLink -lcuda
// RUN: for gpu in $GPUS; do PATH= LD_LIBRARY_PATH=$TOOLKIT/lib64 CARMINE_TARGETS=$gpu CARMINE_EMULATE=$gpu ./program; done
// RUN: [[ -z $(ls $TMPDIR) ]]
#define NVRTC_GET_TYPE_NAME 1
#include <assert.h>
#include <cuda.h>
#include <nvJitLink.h>
#include <nvrtc.h>
#include <stdio.h>
#include <string>
#include <vector>

using strings = std::vector<const char *>;

#define MUST(call) assert((call) == 0)

struct Program {
    nvrtcProgram handle;
    nvrtcResult status;

    Program(const char *source, strings options, strings names = {}, strings header_names = {},
            strings headers = {}) {
        MUST(nvrtcCreateProgram(&handle, source, "/no/such/unit.cu", headers.size(), headers.data(),
                                header_names.data()));
        for (const char *name : names) MUST(nvrtcAddNameExpression(handle, name));
        status = nvrtcCompileProgram(handle, options.size(), options.data());
        fputs(log().c_str(), stderr);
    }
    ~Program() { MUST(nvrtcDestroyProgram(&handle)); }

    template <class Size, class Get> std::string read(Size size_of, Get get) {
        size_t size;
        MUST(size_of(handle, &size));
        std::string bytes(size, 0);
        MUST(get(handle, bytes.data()));
        return bytes;
    }
    std::string log() { return read(nvrtcGetProgramLogSize, nvrtcGetProgramLog); }
    std::string ptx() { return read(nvrtcGetPTXSize, nvrtcGetPTX); }
    std::string cubin() { return read(nvrtcGetCUBINSize, nvrtcGetCUBIN); }
    std::string link_time_ir() { return read(nvrtcGetLTOIRSize, nvrtcGetLTOIR); }
    bool says(const char *text) { return log().find(text) != std::string::npos; }
    const char *lowered(const char *name) {
        MUST(nvrtcGetLoweredName(handle, name, &name));
        return name;
    }
};

/* Runs a kernel that takes one int, on one warp. */
static int run(const std::string &image, const char *name = "kernel",
               const char *set_to_7 = nullptr) {
    CUmodule module;
    CUfunction function;
    CUdeviceptr out, variable;
    int result = 0;
    void *arguments[] = {&out};
    MUST(cuModuleLoadData(&module, image.data()));
    MUST(cuModuleGetFunction(&function, module, name));
    if (set_to_7) {
        MUST(cuModuleGetGlobal(&variable, nullptr, module, set_to_7));
        MUST(cuMemsetD32(variable, 7, 1));
    }
    MUST(cuMemAlloc(&out, sizeof result));
    MUST(cuLaunchKernel(function, 1, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr));
    MUST(cuMemcpyDtoH(&result, out, sizeof result));
    MUST(cuMemFree(out));
    MUST(cuModuleUnload(module));
    return result;
}

static void has_no_library_but_the_built_ins() {
    Program program(
        R"(
        typedef long long int64_t;
        typedef int FILE;
        namespace std { template <class T> struct numeric_limits {}; }
        #if defined(__GNUC__) || defined(INT_MAX) || __CUDA_ARCH__ != 800
        #error
        #endif
        #include <math.h>
        #include "../up/up.h"
        #include "/absolute/path.h"
        #include <on_disk.h>
        static_assert(sizeof(sqrt(2.f)) == 4 && sizeof(sqrt(2)) == 8 && sizeof(size_t) == 8, "");
        static __device__ int hidden = 1;
        int plain(int x) { return x; }
        template <class T> __global__ void kernel(T *out) {
            int sum = OWN_MATH + UP + ABSOLUTE + FROM_DISK + FIRST + plain(hidden);
            for (int x : {10, 20}) sum += std::move(x);
            assert(!isnan(pow(abs(-2.f), sum % 2)));
            new (out) T(sum);
        })",
        {"-arch", "sm_80", "-I disk", "--pre-include=first.h", "-default-device",
         "--use_fast_math"},
        {"kernel<int>", "&hidden"}, {"math.h", "../up/up.h", "/absolute/path.h", "first.h"},
        {"#define OWN_MATH 100", "#define UP 200", "#define ABSOLUTE 400", "#define FIRST 2000"});
    MUST(program.status);
    assert(program.log().size() == 1);
    assert(run(program.cubin(), program.lowered("kernel<int>"), program.lowered("&hidden")) ==
           3737);
}

static void takes_ancient_architectures() {
    Program program("extern \"C\" __global__ void kernel(int *out) { *out = __CUDA_ARCH__; }",
                    {"-arch=compute_20"});
    MUST(program.status);
    assert(run(program.ptx()) == 350);
}

static void takes_the_toolkits_headers() {
    const char *source = R"(
        #include <cooperative_groups.h>
        #include <cuda/std/type_traits>
        #include <cuda_bf16.h>
        #include <cuda_fp16.h>
        #include <cuComplex.h>
        #include <mma.h>
        static_assert(cuda::std::is_same_v<decltype(__half2float({})), float>);
        extern "C" __global__ void kernel(int *out) {
            auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
            *out = tile.shfl(tile.thread_rank(), 5) * __half2float(__float2half(3.f));
        })";
    Program program(source, {}), again(source, {});
    MUST(program.status);
    assert(program.cubin().empty() && program.ptx() == again.ptx());
    assert(run(program.ptx()) == 15);
}

static void reports_mistakes() {
    Program typo("\n__global__ void kernel() { nope; }", {});
    assert(typo.status == NVRTC_ERROR_COMPILATION && typo.says("unit.cu:2:28: error") &&
           typo.says("{ nope; }"));
    Program bad_ptx("__global__ void kernel() { asm(\"no.such;\"); }", {"-arch=sm_86"});
    assert(bad_ptx.status == NVRTC_ERROR_COMPILATION && bad_ptx.says("no.such") &&
           bad_ptx.ptx().size() == 1);
    Program bad_name("__global__ void kernel() {}", {}, {"kernel", "0"});
    assert(bad_name.status == NVRTC_ERROR_COMPILATION && bad_name.says("<name expressions>:2"));
    for (const char *option : {"-arch=sm_999", "--ftz=maybe", "--optix-ir"})
        assert(Program("", {option}).status == NVRTC_ERROR_INVALID_OPTION);
    std::string name;
    MUST(nvrtcGetTypeName<const int &>(&name));
    assert(name == "int const&");
}

// What libraries on top of NVRTC, such as Jitify, look for in the log and in the PTX.
static void can_be_read_by_tools() {
    Program lost("#include <sub/a.h>", {}, {}, {"sub/a.h"}, {"#warning seen\n#include \"b.h\""});
    assert(lost.says("warning: seen") &&
           lost.says("\n\nsub/a.h(2): catastrophic error: cannot open source file \"b.h\"\n"));
    assert(Program("\n\n#include <c.h>", {}).log().find("/no/such/unit.cu(3): catastrophic") == 0);
    std::string ptx = Program("namespace n { __constant__ short c[5]; } __device__ double d;"
                              "__global__ void k(double *p) { *p = n::c[1] + d; }",
                              {})
                          .ptx();
    for (const char *text :
         {".const .align 2 .b8 _ZN1n1cE[10];", ".global .align 8 .b8 d[8];", ".entry _Z1kPd("})
        assert(ptx.find(text) != std::string::npos);
}

static void links() {
    Program caller(R"(
        __device__ int from_ptx(int), from_cubin(int), from_object(int);
        static __device__ int own;
        extern "C" __global__ void kernel(int *out) { *out = from_object(from_cubin(from_ptx(own))); })",
                   {"-dlto", "-arch=sm_86"});
    Program second(
        "static __device__ int own; __device__ int from_ptx(int x) { return x + own + 3; }",
        {"-dc"});
    Program third("__device__ int from_cubin(int x) { return x * 11; }",
                  {"-rdc=true", "-arch=sm_86"});
    for (bool whole : {false, true}) {
        nvJitLinkHandle link;
        const char *options[] = {"-lto", "-arch=sm_86", "-O3"};
        MUST(nvJitLinkCreate(&link, 3, options));
        auto add = [&](nvJitLinkInputType type, std::string bytes) {
            return nvJitLinkAddData(link, type, bytes.data(), bytes.size(), "part");
        };
        MUST(add(NVJITLINK_INPUT_LTOIR, caller.link_time_ir()));
        MUST(add(NVJITLINK_INPUT_PTX, second.ptx()));
        MUST(add(NVJITLINK_INPUT_CUBIN, third.cubin()));
        assert(add(NVJITLINK_INPUT_ANY, "rubbish") == NVJITLINK_ERROR_UNRECOGNIZED_INPUT);
        if (whole) MUST(nvJitLinkAddFile(link, NVJITLINK_INPUT_OBJECT, "part.o"));
        assert((nvJitLinkComplete(link) == NVJITLINK_SUCCESS) == whole);
        size_t size;
        MUST((whole ? nvJitLinkGetLinkedCubinSize : nvJitLinkGetErrorLogSize)(link, &size));
        std::string bytes(size, 0);
        MUST(whole ? nvJitLinkGetLinkedCubin(link, bytes.data())
                   : nvJitLinkGetErrorLog(link, bytes.data()));
        assert(whole ? run(bytes) == 533 : bytes.find("from_object") != std::string::npos);
        MUST(nvJitLinkDestroy(&link));
    }
    nvJitLinkHandle link;
    assert(nvJitLinkCreate(&link, 0, nullptr) == NVJITLINK_ERROR_MISSING_ARCH);
    MUST(nvJitLinkDestroy(&link));
}

int main() {
    CUcontext context;
    MUST(cuInit(0));
    MUST(cuDevicePrimaryCtxRetain(&context, 0));
    MUST(cuCtxSetCurrent(context));
    has_no_library_but_the_built_ins();
    takes_ancient_architectures();
    takes_the_toolkits_headers();
    reports_mistakes();
    can_be_read_by_tools();
    links();
}
