/* Memory for programs that stop when it runs out. */
#ifndef DEMOS_COMMON_LISTS_H
#define DEMOS_COMMON_LISTS_H

#include <stddef.h>

#ifdef __GNUC__
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define PRINTF_LIKE(position)
#endif

#ifdef __cplusplus
#define NO_RETURN [[noreturn]]
#else
#define NO_RETURN _Noreturn
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* An array that grows. It starts zeroed, and `items` is freed with free(). */
#define LIST_OF(type)                                                                                                  \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }
#define list_reserve(list, room)                                                                                       \
    ((list)->items = with_room((list)->items, &(list)->capacity, room, sizeof *(list)->items))
#define list_add(list, item) (list_reserve(list, (list)->count + 1), (list)->items[(list)->count++] = (item))
/* Items that were never written are zero. */
#define list_resize(list, length) (list_reserve(list, length), (list)->count = (length))

/* Says why in one line, and exits. The demos share one definition, and the model reader has its own. */
NO_RETURN void die(const char *format, ...) PRINTF_LIKE(1);

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);
void *with_room(void *items, size_t *capacity, size_t room, size_t size);

#endif
