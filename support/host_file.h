/* The device code inside host objects, archives, libraries and programs (docs/formats.md). */
#pragma once

#include "support/file.h"

#define HOST_SECTION_FATBIN ".nv_fatbin"
#define HOST_SECTION_RELOCATABLE "__nv_relfatbin"
#define HOST_SECTION_MODULE_IDS "__nv_module_id"

/* Under -rdc, each is followed by a module's ID. */
#define HOST_WRAPPER_PREFIX "__fatbinwrap"
#define HOST_REGISTRATION_PREFIX "__cudaRegisterLinkedBinary"
/* Where an object's fat binary starts, and how a --cuda-host-only object finds another's. */
#define HOST_OWN_FATBIN "__carmine_own_fatbin"
#define HOST_EXTERNAL_FATBIN "__carmine_fatbin"

struct host_member {
    const char *name; /* "libfoo.a(bar.o)" for a member of an archive */
    struct bytes contents;
};

typedef LIST(struct host_member) host_member_list;
typedef LIST(struct bytes) bytes_list;

/* Adds the members of an archive, thin or not, or else the file itself. Contents stay mapped until
 * the program ends. Returns NULL, or why the file cannot be read. */
const char *host_file_members(struct arena *arena, const char *path, host_member_list *members);
/* The same for a file that is already in writable memory. */
const char *host_file_split(struct arena *arena, const char *path, struct bytes file,
                            host_member_list *members);

/* These two give nothing for a file that is not ELF. A linker joins the sections of one name, so
 * each may hold the entries of several objects. */
bytes_list host_file_sections(struct arena *arena, struct bytes file, const char *name);
/* What follows `prefix` in the names of the symbols that the file defines. */
string_list host_file_definitions(struct arena *arena, struct bytes file, const char *prefix);

/* Adds the fat binaries in the sections called `name`. Returns NULL, or what is wrong with one. */
const char *host_file_fatbins(struct arena *arena, struct bytes file, const char *name,
                              bytes_list *fatbins);
