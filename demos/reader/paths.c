/* Finds the files that a model names. They were often named on another machine, and often on Windows. */
#include "reader/reader.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { PATH_SIZE = 4096 };

/* Respells the last name in `path`, which starts at `name`, as the folder has it. */
static void match_case(const char *path, char *name)
{
    const char first = *name;
    *name = '\0';
    DIR *folder = opendir(name == path ? "." : path);
    *name = first;
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcasecmp(entry->d_name, name) == 0) {
            memcpy(name, entry->d_name, strlen(name));
            break;
        }
    }
    closedir(folder);
}

/* Only plain files: a pipe or a device might never end. */
static FILE *open_in_any_case(char *path)
{
    struct stat status;
    for (char *name = path; *name;) {
        char *end = name + strcspn(name, "/");
        const char separator = *end;
        *end = '\0';
        if (end > name && stat(path, &status) != 0) {
            match_case(path, name);
        }
        *end = separator;
        name = separator ? end + 1 : end;
    }
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
}

static FILE *open_in_folder(const char *model_path, const char *subfolder, const char *name)
{
    const char *slash = strrchr(model_path, '/');
    const int folder_length = slash && name[0] != '/' ? (int)(slash + 1 - model_path) : 0;
    char path[PATH_SIZE];
    const int length = snprintf(path, sizeof path, "%.*s%s%s", folder_length, model_path, subfolder, name);
    return length < (int)sizeof path ? open_in_any_case(path) : NULL;
}

/* glTF and Collada name files by URI, in which a space is %20. */
static void decode_percents(char *text)
{
    char *decoded = text;
    for (; *text; text++) {
        if (*text == '%' && strspn(text + 1, "0123456789abcdefABCDEF") >= 2) {
            *decoded++ = (char)strtol((const char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        } else {
            *decoded++ = *text;
        }
    }
    *decoded = '\0';
}

/* Drops the name's folders one by one from the front. */
static FILE *open_by_any_tail(const char *model_path, const char *name)
{
    FILE *file = open_in_folder(model_path, "", name);
    for (const char *slash = strchr(name, '/'); slash && !file; slash = strchr(name, '/')) {
        name = slash + 1;
        file = open_in_folder(model_path, "", name);
    }
    return file ? file : open_in_folder(model_path, "textures/", name);
}

FILE *open_beside(const char *model_path, const char *name)
{
    char cleaned[PATH_SIZE];
    (void)snprintf(cleaned, sizeof cleaned, "%s", name + (name[0] == '"'));
    cleaned[strcspn(cleaned, "\"")] = '\0';
    for (char *backslash = strchr(cleaned, '\\'); backslash; backslash = strchr(backslash, '\\')) {
        *backslash = '/';
    }
    FILE *file = open_by_any_tail(model_path, cleaned);
    if (!file) {
        decode_percents(cleaned);
        file = open_by_any_tail(model_path, cleaned);
    }
    return file;
}
