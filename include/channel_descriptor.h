/* The channel format that matches a C++ type. */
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
    return __carmine_channels(3, 8, cudaChannelFormatKindNV12);
}
}
#endif

#endif
