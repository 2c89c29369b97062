// The channels that each kind of format has. Recorded on an NVIDIA H200.
#include <cstdio>
#include <utility>

template <int... kinds> static void show(std::integer_sequence<int, kinds...>) {
    for (cudaChannelFormatDesc format : {cudaCreateChannelDesc<cudaChannelFormatKind(kinds)>()...})
        printf("%d: %d %d %d %d\n", format.f, format.x, format.y, format.z, format.w);
}

int main() {
    show(std::make_integer_sequence<int, cudaChannelFormatKindUnsignedNormalized1010102 + 1>());
}
