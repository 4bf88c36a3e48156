// The saved form of a material: a header, its records, and a checksum.
#include "material/records.h"

#include <palpa/sculpt.h>

#include <string.h>

enum {
    format_version = 1
};
static const char signature[8] = {'P', 'A', 'L', 'P', 'A', 'C', 'L', 'Y'};

typedef struct header {
    char signature[8];
    uint32_t version, reserved;
    uint64_t bytes; // of the whole, with its checksum
} header;

// CRC-32, as gzip and PNG have it.
static uint32_t checksum(const uint8_t *bytes, size_t count)
{
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        sum = table[(sum ^ bytes[i]) & 0xFF] ^ sum >> 8;
    return ~sum;
}

typedef struct writer {
    uint8_t *bytes; // null to count only
    size_t size;
} writer;

static palpa_result append(void *context, const void *head, size_t head_bytes, const void *body,
                           size_t body_bytes)
{
    writer *writer = context;
    if (writer->bytes)
        memcpy(writer->bytes + writer->size, head, head_bytes);
    if (writer->bytes && body_bytes)
        memcpy(writer->bytes + writer->size + head_bytes, body, body_bytes);
    writer->size += head_bytes + body_bytes;
    return PALPA_OK;
}

palpa_result palpa_material_save(const palpa_material *material, void *bytes, size_t capacity,
                                 size_t *size, palpa_error *error)
{
    TRY(check_present(material, "material", error));
    TRY(check_present(size, "size", error));
    writer counter = {NULL, sizeof(header) + sizeof(uint32_t)};
    TRY(records_write(material, append, &counter));
    *size = counter.size;
    if (!bytes || capacity < *size)
        return PALPA_OK;
    header head = {.version = format_version, .bytes = *size};
    memcpy(head.signature, signature, sizeof signature);
    writer writer = {bytes, 0};
    TRY(append(&writer, &head, sizeof head, NULL, 0));
    TRY(records_write(material, append, &writer));
    uint32_t sum = checksum(bytes, writer.size);
    return append(&writer, &sum, sizeof sum, NULL, 0);
}

static palpa_result check_whole(const uint8_t *bytes, size_t size, palpa_error *error)
{
    header head;
    uint32_t sum;
    if (size < sizeof signature || memcmp(bytes, signature, sizeof signature) != 0)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "this is not saved clay: it %s",
                    size ? "does not begin with PALPACLY" : "is empty");
    if (size < sizeof head + sizeof sum)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "the saved clay is cut short, at %zu bytes", size);
    memcpy(&head, bytes, sizeof head);
    if (head.bytes != size)
        return FAIL(
            error, PALPA_ERROR_ARGUMENT,
            "the saved clay is damaged or cut short: it has %zu bytes, and should have %llu", size,
            (unsigned long long)head.bytes);
    memcpy(&sum, bytes + size - sizeof sum, sizeof sum);
    if (sum != checksum(bytes, size - sizeof sum))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the saved clay is damaged: its checksum is wrong");
    if (head.version != format_version)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the saved clay is of version %u, and this release reads version %d",
                    head.version, format_version);
    return PALPA_OK;
}

palpa_result palpa_material_load(palpa_material *material, const void *bytes, size_t size,
                                 palpa_error *error)
{
    TRY(check_present(material, "material", error));
    if (size)
        TRY(check_present(bytes, "bytes", error));
    TRY(check_whole(bytes, size, error));
    record_reader reader = {.material = material};
    return records_finish(&reader,
                          records_read(&reader, (const uint8_t *)bytes + sizeof(header),
                                       size - sizeof(header) - sizeof(uint32_t), error),
                          error);
}
