/* ROCr's interface as of 6.3. What Debian's 5.2.3 headers lack has a name of its own here, so
 * that the emulator builds against either. */
#pragma once

#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

/* Opens the definition of an exported function that the headers may or may not declare. */
#define NEWER_API(name, ...)                                                                       \
    hsa_status_t newer_##name(__VA_ARGS__) __asm__(#name);                                         \
    hsa_status_t newer_##name(__VA_ARGS__)

enum {
    ROCR_ERROR_OUT_OF_REGISTERS = 45,
    ROCR_ERROR_RESOURCE_BUSY = 46,
    ROCR_POOL_EXTENDED_FINE = 8,
    ROCR_PACKET_BARRIER_VALUE = 2,

    ROCR_SYSTEM_MWAITX = 0x203,
    ROCR_SYSTEM_DMABUF = 0x204,
    ROCR_SYSTEM_VIRTUAL_MEMORY = 0x205,
    ROCR_SYSTEM_XNACK = 0x206,
    ROCR_SYSTEM_EXTENSION_MAJOR = 0x207,
    ROCR_SYSTEM_EXTENSION_MINOR = 0x208,

    ROCR_AGENT_MEMORY_AVAILABLE = 0xA015,
    ROCR_AGENT_TIMESTAMP_FREQUENCY = 0xA016,
    ROCR_AGENT_ASIC_FAMILY = 0xA107,
    ROCR_AGENT_MICROCODE_VERSION = 0xA108,
    ROCR_AGENT_SDMA_MICROCODE_VERSION = 0xA109,
    ROCR_AGENT_SDMA_ENGINES = 0xA10A,
    ROCR_AGENT_SDMA_XGMI_ENGINES = 0xA10B,
    ROCR_AGENT_IOMMU = 0xA110,
    ROCR_AGENT_XCC_COUNT = 0xA111,
    ROCR_AGENT_DRIVER_UID = 0xA112,
    ROCR_AGENT_NEAREST_CPU = 0xA113,
    ROCR_AGENT_MEMORY_PROPERTIES = 0xA114,
    ROCR_AGENT_AQL_EXTENSIONS = 0xA115,

    ROCR_POOL_LOCATION = 17,
    ROCR_POOL_RECOMMENDED_GRANULE = 18,
};

/* Waits until `(signal's value & mask) condition value`. */
struct barrier_value_packet {
    uint16_t header;
    uint8_t format, reserved_a[5];
    hsa_signal_t signal;
    hsa_signal_value_t value, mask;
    uint32_t condition;
    uint8_t reserved_b[20];
    hsa_signal_t completion_signal;
};

struct access_request {
    uint32_t permissions; /* 1 reads, 2 writes */
    hsa_agent_t agent;
};

/* HSA has an atomic function under one name for each memory order. Here all are the strongest. */
/* clang-format off */
#define EACH_LOAD_ORDER(define, name, ...) \
    define(name##_relaxed, ##__VA_ARGS__) \
    define(name##_acquire, ##__VA_ARGS__) define(name##_scacquire, ##__VA_ARGS__)
#define EACH_STORE_ORDER(define, name) \
    define(name##_relaxed) define(name##_release) define(name##_screlease)
#define EACH_ORDER(define, name, ...) \
    EACH_LOAD_ORDER(define, name, ##__VA_ARGS__) \
    define(name##_release, ##__VA_ARGS__) define(name##_screlease, ##__VA_ARGS__) \
    define(name##_acq_rel, ##__VA_ARGS__) define(name##_scacq_screl, ##__VA_ARGS__)
/* clang-format on */
