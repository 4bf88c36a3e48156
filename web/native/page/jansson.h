// The part of jansson that reads scenes and writes glTF, answered by the browser's own JSON; see
// page/host.ts. A value is only JavaScript's number for it, and all are forgotten together after a
// read.
#ifndef PALPA_WEB_JANSSON_H
#define PALPA_WEB_JANSSON_H

#include "web/native/port.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct json_t json_t;
typedef int32_t json_int_t;

typedef struct json_error_t {
    int line, column;
    char text[160];
} json_error_t;

#define JSON_REJECT_DUPLICATES 1
#define JSON_DECODE_INT_AS_REAL 2
#define JSON_ENCODE_ANY 4
#define JSON_REAL_PRECISION(digits) 8
#define JSON_COMPACT 16

#define FROM_JSON(result, name, ...) WEB_IMPORT(json, name) result json_##name(__VA_ARGS__)

FROM_JSON(json_t *, loads, const char *text, size_t flags, json_error_t *fault);
FROM_JSON(char *, dumps, const json_t *value, size_t flags);
FROM_JSON(json_t *, object, void);
FROM_JSON(json_t *, null, void);
FROM_JSON(json_t *, integer, json_int_t value);
FROM_JSON(json_t *, real, double value);
FROM_JSON(bool, is_array, const json_t *value);
FROM_JSON(bool, is_boolean, const json_t *value);
FROM_JSON(bool, is_number, const json_t *value);
FROM_JSON(bool, is_object, const json_t *value);
FROM_JSON(bool, is_string, const json_t *value);
FROM_JSON(bool, is_true, const json_t *value);
FROM_JSON(double, number_value, const json_t *value);
FROM_JSON(const char *, string_value, const json_t *value);
FROM_JSON(size_t, string_length, const json_t *value);
FROM_JSON(size_t, array_size, const json_t *array);
FROM_JSON(json_t *, array_get, const json_t *array, size_t index);
FROM_JSON(int, array_append_new, json_t *array, json_t *value);
FROM_JSON(size_t, object_size, const json_t *object);
FROM_JSON(json_t *, object_get, const json_t *object, const char *key);
FROM_JSON(int, object_set_new, json_t *object, const char *key, json_t *value);
FROM_JSON(void *, object_iter, json_t *object);
FROM_JSON(void *, object_iter_next, json_t *object, void *at);
FROM_JSON(const char *, object_iter_key, void *at);

#define json_integer_value(value) ((json_int_t)json_number_value(value))
#define json_decref(value) ((void)(value))

#endif
