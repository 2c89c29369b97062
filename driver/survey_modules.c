/* Finds the relocatable device code in the objects and libraries of a link. Every member of an
 * archive counts, since only the host linker learns which ones host code needs. */
#include "driver/survey.h"

#include "driver/report.h"
#include "support/host_file.h"
#include "support/text.h"
#include "support/words.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The archive that the host linker will take for -lNAME, or NULL. */
static const char *find_archive(struct arena *arena, string_list folders, const char *name,
                                bool shared_first) {
    LIST_EACH (folder, folders) {
        const char *shared = arena_format(arena, "%s/lib%s.so", *folder, name);
        const char *archive = *name == ':' ? arena_format(arena, "%s/%s", *folder, name + 1)
                                           : arena_format(arena, "%s/lib%s.a", *folder, name);
        if (shared_first && access(shared, F_OK) == 0) return NULL;
        if (access(archive, F_OK) == 0) return archive;
    }
    return NULL;
}

static string_list link_files(struct arena *arena, const struct options *options,
                              struct survey *survey) {
    string_list files = {0}, folders = {0};
    LIST_EACH (input, survey->inputs)
        if (input->kind == INPUT_OBJECT) LIST_PUSH(arena, files, input->path);
    LIST_EACH (word, options->linker_options)
        if (text_matches(*word, "[!-]*.a")) LIST_PUSH(arena, files, *word);

    const char *inherited = getenv("LIBRARY_PATH");
    LIST_PUSH(arena, folders, arena_format(arena, "%s/lib64", survey->root));
    words_append(arena, &folders, options->library_folders);
    words_append(arena, &folders, words_split(arena, inherited ? inherited : "", ":"));
    bool shared_first = !words_contain(options->host_flags, "-static");
    LIST_EACH (name, options->libraries) {
        const char *archive = find_archive(arena, folders, *name, shared_first);
        if (archive) LIST_PUSH(arena, files, archive);
    }
    return files;
}

static string_list module_ids(struct arena *arena, struct bytes object) {
    string_list ids = {0};
    bytes_list sections = host_file_sections(arena, object, HOST_SECTION_MODULE_IDS);
    LIST_EACH (section, sections) {
        const char *text = arena_copy(arena, section->data, section->size);
        for (const char *id = text; id < text + section->size; id += strlen(id) + 1)
            if (*id) LIST_PUSH(arena, ids, id);
    }
    return ids;
}

static const char *read_modules(struct arena *arena, struct host_member member,
                                module_list *modules) {
    bytes_list fatbins = {0};
    const char *problem =
        host_file_fatbins(arena, member.contents, HOST_SECTION_RELOCATABLE, &fatbins);
    if (problem || !fatbins.count) return problem;
    string_list ids = module_ids(arena, member.contents);
    string_list wrappers = host_file_definitions(arena, member.contents, HOST_WRAPPER_PREFIX);
    if (ids.count != fatbins.count) return "its module names do not match its code";
    for (size_t i = 0; i < ids.count; i++) {
        if (text_matches(ids.items[i], "*[!A-Za-z0-9_]*")) return "a module name is corrupt";
        struct module module = {.origin = member.name,
                                .id = ids.items[i],
                                .has_wrapper = words_contain(wrappers, ids.items[i])};
        fatbin_read(arena, fatbins.items[i], &module.images, NULL);
        LIST_PUSH(arena, *modules, module);
    }
    return NULL;
}

bool survey_modules(struct arena *arena, struct diag *diag, const struct options *options,
                    struct survey *survey) {
    host_member_list members = {0};
    string_list files = link_files(arena, options, survey);
    LIST_EACH (file, files) {
        if (text_matches(*file, "*.so|*.so.[0-9]*") || access(*file, F_OK) != 0) continue;
        const char *problem = host_file_members(arena, *file, &members);
        if (problem) return report_fatal(diag, "Cannot read '%s': %s", *file, problem);
    }

    module_list modules = {0};
    LIST_EACH (member, members) {
        const char *problem = read_modules(arena, *member, &modules);
        if (problem)
            return report_fatal(diag,
                                "Cannot link the device code of '%s', which Carmine must have "
                                "compiled: %s",
                                member->name, problem);
    }
    if (!modules.count) return true;

    /* An input may be the result of an earlier device link, and a library may be named twice. */
    string_list done = {0};
    LIST_EACH (member, members)
        words_append(arena, &done,
                     host_file_definitions(arena, member->contents, HOST_REGISTRATION_PREFIX));
    LIST_EACH (module, modules) {
        if (words_contain(done, module->id)) continue;
        LIST_PUSH(arena, done, module->id);
        LIST_PUSH(arena, survey->modules, *module);
    }
    return true;
}
