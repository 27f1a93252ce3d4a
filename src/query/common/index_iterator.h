/* The part of an object iterator that traverses the indexes. The limits are as for octo_next_candidate. */
#ifndef OCTO_QUERY_INDEX_ITERATOR_H
#define OCTO_QUERY_INDEX_ITERATOR_H

#include "query/common/object_iterator.h"

/* The world's indexes, and then those of each group's space. */
void octo_begin_indexes(octo_object_iterator *iterator);
bool octo_next_indexed(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot);

/* The indexes of one space, where the iterator's `placement` puts it. */
void octo_begin_space(octo_object_iterator *iterator, const octo_space *space);
bool octo_next_in_space(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot);

#endif
