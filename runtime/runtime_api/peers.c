/* One device's access to the memory of another. */
#include "runtime/core/memory.h"

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    VALID(can);
    FIND_DEVICE(user, device);
    FIND_DEVICE(owner, peer);
    *can = user != owner && device_can_reach(user, owner);
    return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
    VALID(!flags);
    CURRENT_CONTEXT(context);
    FIND_DEVICE(owner, peer);
    REQUIRE(owner != context->device, cudaErrorPeerAccessUnsupported,
            "a device is not its own peer");
    REQUIRE(device_can_reach(context->device, owner), cudaErrorPeerAccessUnsupported,
            "HSA never lets device %d reach device %d", context->device->ordinal, peer);
    REQUIRE(!(context->peers & device_bit(owner)), cudaErrorPeerAccessAlreadyEnabled,
            "access to device %d is on already", peer);
    TRY(memory_share_all(owner, context->device));
    context->peers |= device_bit(owner);
    return cudaSuccess;
}

/* What is mapped stays so, since copies may rely on it. */
cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    CURRENT_CONTEXT(context);
    FIND_DEVICE(owner, peer);
    REQUIRE(context->peers & device_bit(owner), cudaErrorPeerAccessNotEnabled,
            "access to device %d is off already", peer);
    context->peers &= ~device_bit(owner);
    return cudaSuccess;
}

static cudaError_t check_pair(int device, int peer, int *can) {
    TRY(cudaDeviceCanAccessPeer(can, device, peer));
    REQUIRE(device != peer, cudaErrorInvalidDevice, "a device is not its own peer");
    return cudaSuccess;
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
    VALID(attribute >= cudaDevP2PAttrPerformanceRank &&
          attribute <= cudaDevP2PAttrOnlyPartialNativeAtomicSupported);
    TRY(check_pair(device, peer, value));
    if (attribute != cudaDevP2PAttrAccessSupported) *value = 0;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetP2PAtomicCapabilities(unsigned *capabilities,
                                               const enum cudaAtomicOperation *operations,
                                               unsigned count, int device, int peer) {
    TRY(check_pair(device, peer, &(int){0}));
    return cudaDeviceGetHostAtomicCapabilities(capabilities, operations, count, device);
}
