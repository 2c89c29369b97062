/* The channel format that matches a C++ type, or a kind that fixes its channels. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {

inline cudaChannelFormatDesc __carmine_channels(int count, int bits, cudaChannelFormatKind kind) {
    cudaChannelFormatDesc format = {bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                    count > 3 ? bits : 0, kind};
    return format;
}

template <class T> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
    return __carmine_channels(0, 0, cudaChannelFormatKindNone);
}

#define CARMINE_FORMAT(type, count, kind)                                                          \
    template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<type>() {                       \
        return __carmine_channels(count, int(sizeof(type)) * 8 / count, kind);                     \
    }
#define CARMINE_FORMATS(scalar, vector, kind)                                                      \
    CARMINE_FORMAT(scalar, 1, kind)                                                                \
    CARMINE_FORMAT(vector##1, 1, kind)                                                             \
    CARMINE_FORMAT(vector##2, 2, kind) CARMINE_FORMAT(vector##4, 4, kind)
CARMINE_FORMAT(char, 1, CHAR_MIN ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned)
CARMINE_FORMATS(signed char, char, cudaChannelFormatKindSigned)
CARMINE_FORMATS(unsigned char, uchar, cudaChannelFormatKindUnsigned)
CARMINE_FORMATS(short, short, cudaChannelFormatKindSigned)
CARMINE_FORMATS(unsigned short, ushort, cudaChannelFormatKindUnsigned)
CARMINE_FORMATS(int, int, cudaChannelFormatKindSigned)
CARMINE_FORMATS(unsigned, uint, cudaChannelFormatKindUnsigned)
CARMINE_FORMATS(float, float, cudaChannelFormatKindFloat)
#undef CARMINE_FORMATS
#undef CARMINE_FORMAT

template <cudaChannelFormatKind> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
    return __carmine_channels(0, 0, cudaChannelFormatKindNone);
}
template <>
inline cudaChannelFormatDesc
cudaCreateChannelDesc<cudaChannelFormatKindUnsignedNormalized1010102>() {
    cudaChannelFormatDesc format = {10, 10, 10, 2, cudaChannelFormatKindUnsignedNormalized1010102};
    return format;
}

#define CARMINE_KIND(name, count, bits)                                                            \
    template <>                                                                                    \
    inline cudaChannelFormatDesc cudaCreateChannelDesc<cudaChannelFormatKind##name>() {            \
        return __carmine_channels(count, bits, cudaChannelFormatKind##name);                       \
    }
#define CARMINE_EITHER_SIGN(name, count, bits)                                                     \
    CARMINE_KIND(Signed##name, count, bits) CARMINE_KIND(Unsigned##name, count, bits)
#define CARMINE_COLOURS(name) CARMINE_KIND(name, 4, 8) CARMINE_KIND(name##SRGB, 4, 8)
CARMINE_KIND(NV12, 3, 8)
CARMINE_EITHER_SIGN(Normalized8X1, 1, 8)
CARMINE_EITHER_SIGN(Normalized8X2, 2, 8)
CARMINE_EITHER_SIGN(Normalized8X4, 4, 8)
CARMINE_EITHER_SIGN(Normalized16X1, 1, 16)
CARMINE_EITHER_SIGN(Normalized16X2, 2, 16)
CARMINE_EITHER_SIGN(Normalized16X4, 4, 16)
CARMINE_EITHER_SIGN(BlockCompressed4, 1, 8)
CARMINE_EITHER_SIGN(BlockCompressed5, 2, 8)
CARMINE_EITHER_SIGN(BlockCompressed6H, 3, 16)
CARMINE_COLOURS(UnsignedBlockCompressed1)
CARMINE_COLOURS(UnsignedBlockCompressed2)
CARMINE_COLOURS(UnsignedBlockCompressed3)
CARMINE_COLOURS(UnsignedBlockCompressed7)
#undef CARMINE_COLOURS
#undef CARMINE_EITHER_SIGN
#undef CARMINE_KIND

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
    return __carmine_channels(1, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
    return __carmine_channels(2, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
    return __carmine_channels(4, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescNV12() {
    return cudaCreateChannelDesc<cudaChannelFormatKindNV12>();
}
}
#endif

#endif
