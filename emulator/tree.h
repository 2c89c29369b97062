/* What the trees of <search.h> lack. */
#pragma once

typedef void tree_visitor(void *item, void *data);

/* Visits each item once, in order. */
void tree_visit(const void *tree, tree_visitor *visit, void *data);
