/** @file
 * What a query by volume lists: objects, or the parts, primitives or vertices inside them.
 */
#ifndef OCTOPICK_ELEMENT_H
#define OCTOPICK_ELEMENT_H

#include <octopick/object.h>

OCTO_BEGIN_DECLARATIONS

/**
 * What to list. An object that has none of that kind, or that is tested by its box, counts as one element, whose
 * `part`, `primitive` and `vertex` are all #OCTO_NO_INDEX.
 */
typedef enum octo_element_kind {
    OCTO_ELEMENT_OBJECT,    /**< Whole objects. */
    OCTO_ELEMENT_PART,      /**< The parts of their meshes. */
    OCTO_ELEMENT_PRIMITIVE, /**< Triangles, segments and points. */
    OCTO_ELEMENT_VERTEX     /**< The vertices that primitives use. Two numbers at one position are two vertices. */
} octo_element_kind;

/**
 * Names one element. A query lists each once, in the caller's buffer, and counts them.
 *
 * The count may exceed the buffer's capacity, and a buffer of that count is then enough for a second call. A query
 * allocates nothing, so it can remember only 1,000 elements that did not fit. Past that, it may count a part, a vertex
 * or anything that it finds by pixels more than once. Every other count is exact.
 */
typedef struct octo_element_id {
    octo_object object;   /**< The object, or the one that it belongs to. */
    uint32_t instance;    /**< The object's instance number, or #OCTO_NO_INDEX. */
    uint32_t part;        /**< The part, or a primitive's part if the mesh has parts. Otherwise #OCTO_NO_INDEX. */
    uint32_t primitive;   /**< The triangle, segment or point, numbered as in a hit. Otherwise #OCTO_NO_INDEX. */
    uint32_t vertex;      /**< The caller's own vertex number. Otherwise #OCTO_NO_INDEX. */
    uint64_t reserved[1]; /**< Always zero. */
} octo_element_id;

OCTO_END_DECLARATIONS

#endif
