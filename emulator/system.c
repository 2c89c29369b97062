/* What HSA says of the system as a whole: attributes, extensions and status names. */
#include "emulator/agent.h"
#include "emulator/answer.h"
#include "emulator/executable.h"
#include "support/config.h"

hsa_status_t hsa_system_get_info(hsa_system_info_t attribute, void *value) {
    REQUIRE(machine_is_running(__func__), NOT_INITIALIZED);
    const struct answer answers[] = {
        {HSA_SYSTEM_INFO_VERSION_MAJOR, VALUE(uint16_t, 1)},
        {HSA_SYSTEM_INFO_VERSION_MINOR, VALUE(uint16_t, 1)},
        {HSA_SYSTEM_INFO_TIMESTAMP, U64(clock_now() / NANOSECONDS_PER_TICK)},
        {HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, U64(SECOND / NANOSECONDS_PER_TICK)},
        {HSA_SYSTEM_INFO_SIGNAL_MAX_WAIT, U64(UINT64_MAX)},
        {HSA_SYSTEM_INFO_ENDIANNESS, U32(HSA_ENDIANNESS_LITTLE)},
        {HSA_SYSTEM_INFO_MACHINE_MODEL, U32(HSA_MACHINE_MODEL_LARGE)},
        {HSA_SYSTEM_INFO_EXTENSIONS, ZEROS(128)},
        {HSA_AMD_SYSTEM_INFO_BUILD_VERSION,
         VALUE(const char *, "Carmine emulator " CARMINE_VERSION)},
        {HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED, BOOL(false)},
        {HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT, BOOL(false)},
        {ROCR_SYSTEM_MWAITX, BOOL(false), NEWER},
        {ROCR_SYSTEM_DMABUF, BOOL(false), NEWER},
        {ROCR_SYSTEM_VIRTUAL_MEMORY, BOOL(true), NEWER},
        {ROCR_SYSTEM_XNACK, BOOL(false), NEWER},
        {ROCR_SYSTEM_EXTENSION_MAJOR, VALUE(uint16_t, 1), NEWER},
        {ROCR_SYSTEM_EXTENSION_MINOR, VALUE(uint16_t, 6), NEWER},
    };
    return ANSWER(answers, attribute, value);
}

hsa_status_t hsa_system_major_extension_supported(uint16_t extension, uint16_t version_major,
                                                  uint16_t *version_minor, bool *result) {
    ENTER();
    REQUIRE(version_minor && result, INVALID_ARGUMENT);
    *result = extension == HSA_EXTENSION_AMD_LOADER && version_major == 1;
    *version_minor = 0;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_system_extension_supported(uint16_t extension, uint16_t version_major,
                                            uint16_t version_minor, bool *result) {
    uint16_t newest;
    hsa_status_t status =
        hsa_system_major_extension_supported(extension, version_major, &newest, result);
    if (status == HSA_STATUS_SUCCESS && version_minor > newest) *result = false;
    return status;
}

hsa_status_t hsa_agent_major_extension_supported(uint16_t extension, hsa_agent_t agent,
                                                 uint16_t version_major, uint16_t *version_minor,
                                                 bool *result) {
    REQUIRE(agent_find(agent), INVALID_AGENT);
    return hsa_system_major_extension_supported(extension, version_major, version_minor, result);
}

hsa_status_t hsa_agent_extension_supported(uint16_t extension, hsa_agent_t agent,
                                           uint16_t version_major, uint16_t version_minor,
                                           bool *result) {
    REQUIRE(agent_find(agent), INVALID_AGENT);
    return hsa_system_extension_supported(extension, version_major, version_minor, result);
}

hsa_status_t hsa_system_get_major_extension_table(uint16_t extension, uint16_t version_major,
                                                  size_t table_length, void *table) {
    ENTER();
    REQUIRE(table && extension == HSA_EXTENSION_AMD_LOADER && version_major == 1, INVALID_ARGUMENT);
    executable_fill_loader_table(table, table_length);
    return HSA_STATUS_SUCCESS;
}

#define STATUS(name) {HSA_STATUS_##name, "HSA_STATUS_" #name}
#define ERROR(name) STATUS(ERROR_##name)

static const struct {
    int status;
    const char *name;
} status_names[] = {
    STATUS(SUCCESS),
    STATUS(INFO_BREAK),
    STATUS(ERROR),
    ERROR(INVALID_ARGUMENT),
    ERROR(INVALID_QUEUE_CREATION),
    ERROR(INVALID_ALLOCATION),
    ERROR(INVALID_AGENT),
    ERROR(INVALID_REGION),
    ERROR(INVALID_SIGNAL),
    ERROR(INVALID_QUEUE),
    ERROR(OUT_OF_RESOURCES),
    ERROR(INVALID_PACKET_FORMAT),
    ERROR(RESOURCE_FREE),
    ERROR(NOT_INITIALIZED),
    ERROR(INCOMPATIBLE_ARGUMENTS),
    ERROR(INVALID_ISA),
    ERROR(INVALID_ISA_NAME),
    ERROR(INVALID_CODE_OBJECT),
    ERROR(INVALID_EXECUTABLE),
    ERROR(FROZEN_EXECUTABLE),
    ERROR(INVALID_SYMBOL_NAME),
    ERROR(VARIABLE_ALREADY_DEFINED),
    ERROR(VARIABLE_UNDEFINED),
    ERROR(EXCEPTION),
    ERROR(INVALID_EXECUTABLE_SYMBOL),
    ERROR(INVALID_FILE),
    ERROR(INVALID_CODE_OBJECT_READER),
    ERROR(INVALID_MEMORY_POOL),
    ERROR(MEMORY_APERTURE_VIOLATION),
    ERROR(ILLEGAL_INSTRUCTION),
    ERROR(MEMORY_FAULT),
    {ROCR_ERROR_OUT_OF_REGISTERS, "HSA_STATUS_ERROR_OUT_OF_REGISTERS"},
    {ROCR_ERROR_RESOURCE_BUSY, "HSA_STATUS_ERROR_RESOURCE_BUSY"},
};

hsa_status_t hsa_status_string(hsa_status_t status, const char **status_string) {
    for (size_t i = 0; status_string && i < ARRAY_COUNT(status_names); i++) {
        if (status_names[i].status != (int)status) continue;
        *status_string = status_names[i].name;
        return HSA_STATUS_SUCCESS;
    }
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}
