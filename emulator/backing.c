#include "emulator/backing.h"

#include "emulator/machine.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>
#include <wchar.h>

enum { ANONYMOUS = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE };
enum { READ_WRITE = PROT_READ | PROT_WRITE };
enum { JUNK_WORD = 0x7ffb7fad };
enum { SMALLEST_TILE = 256 << 10, LARGEST_TILE = 16 << 20, TILES_WANTED = 256 };

static bool map_over(void *pages, size_t size, int protection, int flags, int file, size_t offset) {
    if (mmap(pages, size, protection, flags | MAP_FIXED, file, offset) == MAP_FAILED) return false;
    if (protection != PROT_NONE || file >= 0) madvise(pages, size, MADV_DONTFORK);
    return true;
}

char *backing_reserve(size_t size) {
    char *pages = mmap(NULL, size, PROT_NONE, ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

bool backing_reserve_at(void *pages, size_t size) {
    void *given = mmap(pages, size, PROT_NONE, ANONYMOUS, -1, 0);
    if (given != pages && given != MAP_FAILED) munmap(given, size);
    return given == pages;
}

void backing_discard(void *pages, size_t size) {
    map_over(pages, size, PROT_NONE, ANONYMOUS, -1, 0);
}

bool backing_map_zeros(void *pages, size_t size) {
    return map_over(pages, size, READ_WRITE, ANONYMOUS, -1, 0);
}

bool backing_map_file(void *pages, size_t size, int file, size_t offset, int protection) {
    return map_over(pages, size, protection, MAP_SHARED, file, offset);
}

void backing_fill_with_junk(void *bytes, size_t size) {
    _Static_assert(sizeof(wchar_t) == 4, "wmemset writes words");
    const wchar_t word = JUNK_WORD;
    wmemset(bytes, word, size / 4);
    memcpy((char *)bytes + size / 4 * 4, &word, size % 4);
}

int backing_create_file(const void *contents, size_t size) {
    int file = memfd_create(BACKING_FILE_NAME, MFD_CLOEXEC);
    bool good = file >= 0 && ftruncate(file, round_up(size, getpagesize())) == 0;
    for (size_t done = 0; good && contents && done < size;) {
        ssize_t written = pwrite(file, (const char *)contents + done, size - done, done);
        good = written > 0;
        done += written;
    }
    if (!good && file >= 0) close(file);
    return good ? file : -1;
}

/* A file of at least `size` bytes of junk, or -1. */
static int junk_file(size_t size) {
    static int file = -1;
    static size_t filled;
    static _Alignas(4) char junk[SMALLEST_TILE / 4];
    if (file < 0) {
        backing_fill_with_junk(junk, sizeof junk);
        file = backing_create_file(NULL, 0);
    }
    for (; file >= 0 && filled < size; filled += sizeof junk)
        if (pwrite(file, junk, sizeof junk, filled) != sizeof junk) return -1;
    return file;
}

/* Large ranges are tiled with private views of one file, whose pages are copied when written. */
bool backing_map_junk(void *pages, size_t size) {
    if (size < SMALLEST_TILE / 4) {
        if (!backing_map_zeros(pages, size)) return false;
        backing_fill_with_junk(pages, size);
        return true;
    }
    size_t tile = lesser(round_up(size / TILES_WANTED, SMALLEST_TILE), LARGEST_TILE);
    int file = junk_file(tile);
    for (size_t done = 0; done < size; done += tile)
        if (file < 0 || !map_over((char *)pages + done, lesser(tile, size - done), READ_WRITE,
                                  MAP_PRIVATE | MAP_NORESERVE, file, 0))
            return false;
    return true;
}

char *backing_view_file(int file, size_t size) {
    char *pages = backing_reserve(size);
    if (!pages || backing_map_file(pages, size, file, 0, READ_WRITE)) return pages;
    munmap(pages, size);
    return NULL;
}

bool backing_is_readable(const void *byte) {
    char copy;
    struct iovec to = {&copy, 1}, from = {(void *)byte, 1};
    return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1;
}
