#include "grasp/bone_name.h"

#include "base/memory.h"

#include <string.h>

typedef enum meaning {
    means_side,
    means_finger,
    means_role,
    means_wrist,
    means_palm,
    means_some_finger,
    means_helper,
    means_nothing,
} meaning;

typedef struct word {
    const char *text;
    meaning meaning;
    int value;
} word;

// A word comes before any other that it starts with.
static const word words[] = {
    {"left", means_side, PALPA_LEFT},
    {"right", means_side, PALPA_RIGHT},
    {"thumb", means_finger, PALPA_THUMB},
    {"index", means_finger, PALPA_INDEX},
    {"pointer", means_finger, PALPA_INDEX},
    {"forefinger", means_finger, PALPA_INDEX},
    {"middle", means_finger, PALPA_MIDDLE},
    {"mid", means_finger, PALPA_MIDDLE},
    {"ring", means_finger, PALPA_RING},
    {"little", means_finger, PALPA_LITTLE},
    {"pinky", means_finger, PALPA_LITTLE},
    {"pinkie", means_finger, PALPA_LITTLE},
    {"metacarpal", means_role, role_metacarpal},
    {"meta", means_role, role_metacarpal},
    {"carpal", means_role, role_metacarpal},
    {"proximal", means_role, role_proximal},
    {"intermediate", means_role, role_intermediate},
    {"distal", means_role, role_distal},
    {"tip", means_role, role_tip},
    {"end", means_role, role_tip},
    {"leaf", means_role, role_tip},
    {"nub", means_role, role_tip},
    {"null", means_role, role_tip},
    {"hand", means_wrist, 0},
    {"wrist", means_wrist, 0},
    {"palm", means_palm, 0},
    {"finger", means_some_finger, 0},
    {"aux", means_helper, 0},
    {"helper", means_helper, 0},
    {"ik", means_helper, 0},
    {"ctrl", means_helper, 0},
    {"mch", means_helper, 0},
    {"pole", means_helper, 0},
    {"target", means_helper, 0},
    {"twist", means_helper, 0},
    {"mesh", means_helper, 0},
    {"toe", means_helper, 0},
    {"foot", means_helper, 0},
    {"mixamorig", means_nothing, 0},
    {"phalanx", means_nothing, 0},
};

enum {
    longest_token = 48
};

// Not <ctype.h>'s, which follow the locale.
static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// Copies, in lower case, the run of digits or the word that `text` starts with.
static const char *read_token(const char *text, char token[longest_token])
{
    size_t length = 0;
    for (bool goes_on = true; goes_on; text++) {
        if (length + 1 < longest_token)
            token[length++] = (char)(is_upper(*text) ? *text - 'A' + 'a' : *text);
        goes_on = is_digit(*text) ? is_digit(text[1])
                                  : is_lower(text[1]) || (is_upper(*text) && is_upper(text[1]) &&
                                                          !is_lower(text[2]));
    }
    token[length] = '\0';
    return text;
}

static const word *word_at(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strncmp(text, words[i].text, strlen(words[i].text)) == 0)
            return &words[i];
    return NULL;
}

typedef struct reading {
    bone_name name;
    bool expects_finger_number;
} reading;

static void take_word(reading *reading, const word *word)
{
    bone_name *name = &reading->name;
    if (word->meaning == means_side)
        name->side = (palpa_side)word->value;
    if (word->meaning == means_finger && name->finger == PALPA_FINGER_COUNT)
        name->finger = (palpa_finger)word->value;
    if (word->meaning == means_role && word->value > (int)name->role)
        name->role = (bone_role)word->value;
    name->is_finger |= word->meaning == means_finger || word->meaning == means_some_finger;
    name->is_wrist |= word->meaning == means_wrist;
    name->is_palm |= word->meaning == means_palm;
    name->is_helper |= word->meaning == means_helper;
    reading->expects_finger_number = word->meaning == means_some_finger;
}

// Reads "lefthandindex" as three words, but "spring" and "handle" as none.
static void take_letters(reading *reading, const char *token)
{
    if ((token[0] == 'l' || token[0] == 'r') && token[1] == '\0') {
        reading->name.side = token[0] == 'l' ? PALPA_LEFT : PALPA_RIGHT;
        return;
    }
    struct reading tried = *reading;
    for (const word *word; *token && (word = word_at(token)); token += strlen(word->text))
        take_word(&tried, word);
    if (*token == '\0')
        *reading = tried;
}

// 3ds Max's "Finger12" is the third bone of the index.
static void take_digits(reading *reading, const char *token)
{
    bone_name *name = &reading->name;
    if (reading->expects_finger_number && name->finger == PALPA_FINGER_COUNT &&
        name->finger_number < 0 && *token <= '0' + most_finger_number)
        name->finger_number = *token++ - '0';
    name->number = 0;
    for (; *token && name->number < 1000; token++)
        name->number = 10 * name->number + (*token - '0');
}

bone_name bone_name_read(const char *name)
{
    reading reading = {
        .name = {.side = PALPA_SIDE_COUNT, .finger = PALPA_FINGER_COUNT, .finger_number = -1}};
    const char *namespace_end = strrchr(name, ':');
    for (const char *text = namespace_end ? namespace_end + 1 : name; *text;) {
        if (!is_upper(*text) && !is_lower(*text) && !is_digit(*text)) {
            text++;
            continue;
        }
        char token[longest_token];
        text = read_token(text, token);
        (is_digit(token[0]) ? take_digits : take_letters)(&reading, token);
    }
    // Japanese and Chinese for left and right, in UTF-8.
    if (strstr(name, "\xE5\xB7\xA6"))
        reading.name.side = PALPA_LEFT;
    else if (strstr(name, "\xE5\x8F\xB3"))
        reading.name.side = PALPA_RIGHT;
    bool is_more_than_hand = reading.name.is_finger || reading.name.is_helper;
    reading.name.is_palm &= !is_more_than_hand;
    reading.name.is_wrist &= !is_more_than_hand && !reading.name.is_palm;
    return reading.name;
}
