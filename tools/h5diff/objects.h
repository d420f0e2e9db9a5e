/* Comparing two objects or links, without the members of groups. */
#ifndef H5DIFF_OBJECTS_H
#define H5DIFF_OBJECTS_H

#include "h5diff/diff.h"
#include "lib/tree.h"

struct pair {
    const struct node *nodes[2];
};

static inline bool
node_is_symbolic(const struct node *node)
{
    return node->kind == NODE_SOFT_LINK || node->kind == NODE_EXTERNAL_LINK;
}

static inline bool
identities_are_equal(const struct identity *a, const struct identity *b)
{
    return a->file_number == b->file_number && memcmp(&a->token, &b->token, sizeof a->token) == 0;
}

static inline bool
pair_is_one_object(const struct pair *pair)
{
    return pair->nodes[0]->kind <= NODE_DATATYPE && pair->nodes[1]->kind <= NODE_DATATYPE &&
           identities_are_equal(&pair->nodes[0]->identity, &pair->nodes[1]->identity);
}

void objects_compare(struct diff *diff, const struct pair *pair);

#endif
