/* Sharing OpenGL's buffers and images. Programs that use it compile, and each call is refused. */
#ifndef __CUDA_GL_INTEROP_H__
#define __CUDA_GL_INTEROP_H__

#include "cuda_runtime_api.h"

#if __has_include(<GL/gl.h>) && !defined(CARMINE_WITHOUT_OPENGL)
#include <GL/gl.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum cudaGLDeviceList {
    cudaGLDeviceListAll = 1,
    cudaGLDeviceListCurrentFrame,
    cudaGLDeviceListNextFrame
};
enum cudaGLMapFlags { cudaGLMapFlagsNone, cudaGLMapFlagsReadOnly, cudaGLMapFlagsWriteDiscard };

/* GLuint and GLenum are unsigned. */
CARMINE_API cudaGLGetDevices(unsigned *count, int *devices, unsigned room,
                             enum cudaGLDeviceList which);
CARMINE_API cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags);
CARMINE_API cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, unsigned image,
                                        unsigned target, unsigned flags);
CARMINE_API cudaGLSetGLDevice(int device);
CARMINE_API cudaGLRegisterBufferObject(unsigned buffer);
CARMINE_API cudaGLUnregisterBufferObject(unsigned buffer);
CARMINE_API cudaGLSetBufferObjectMapFlags(unsigned buffer, unsigned flags);
CARMINE_API cudaGLMapBufferObject(void **address, unsigned buffer);
CARMINE_API cudaGLMapBufferObjectAsync(void **address, unsigned buffer, cudaStream_t stream);
CARMINE_API cudaGLUnmapBufferObject(unsigned buffer);
CARMINE_API cudaGLUnmapBufferObjectAsync(unsigned buffer, cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
