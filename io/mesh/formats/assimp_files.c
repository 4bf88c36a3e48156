#include "io/mesh/formats/assimp_files.h"

#include "io/file/text_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct open_file {
    struct aiFile callbacks;
    const input_file *file;
    size_t offset;
} open_file;

static size_t read_items(struct aiFile *callbacks, char *into, size_t item_size, size_t count)
{
    open_file *open = (open_file *)callbacks;
    count = item_size ? MIN(count, (open->file->size - open->offset) / item_size) : 0;
    if (count)
        memcpy(into, open->file->bytes + open->offset, count * item_size);
    open->offset += count * item_size;
    return count;
}

static size_t tell(struct aiFile *callbacks)
{
    return ((open_file *)callbacks)->offset;
}

static size_t size_of(struct aiFile *callbacks)
{
    return ((open_file *)callbacks)->file->size;
}

static enum aiReturn seek(struct aiFile *callbacks, size_t offset, enum aiOrigin origin)
{
    open_file *open = (open_file *)callbacks;
    offset += origin == aiOrigin_CUR ? open->offset : origin == aiOrigin_END ? open->file->size : 0;
    if (offset > open->file->size)
        return aiReturn_FAILURE;
    open->offset = offset;
    return aiReturn_SUCCESS;
}

static void free_other(void *file)
{
    free(((input_file *)file)->bytes);
    g_free(file);
}

// Empty if it cannot be read, which assimp reports or does without.
static const input_file *find_file(assimp_files *files, const char *name)
{
    if (strcmp(name, files->path) == 0)
        return files->file;
    input_file *file = g_hash_table_lookup(files->others, name);
    if (file)
        return file;
    file = g_new0(input_file, 1);
    g_hash_table_insert(files->others, g_strdup(name), file);
    palpa_error error;
    if (asset_read_beside(files->asset, "", name, file, &error) &&
        file_name_ends_in(name, ".mtl") && !input_tidy_text(name, file, &error))
        file->size = 0;
    return file;
}

static struct aiFile *open_named(struct aiFileIO *callbacks, const char *name, const char *mode)
{
    const input_file *file = find_file((assimp_files *)callbacks, name);
    if (!file->size || mode[0] != 'r')
        return NULL;
    open_file *open = g_new(open_file, 1);
    *open = (open_file){
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        file,
        0};
    return &open->callbacks;
}

static void close_file(struct aiFileIO *callbacks, struct aiFile *file)
{
    (void)callbacks;
    g_free(file);
}

void assimp_files_open(assimp_files *files, const char *path, const input_file *file, asset *asset)
{
    *files = (assimp_files){{open_named, close_file, NULL},
                            path,
                            file,
                            asset,
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_other)};
}

void assimp_files_close(assimp_files *files)
{
    g_hash_table_destroy(files->others);
}
