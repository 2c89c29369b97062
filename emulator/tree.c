#include "emulator/tree.h"

#include <search.h>

struct walk {
    tree_visitor *visit;
    void *data;
};

static void visit_node(const void *node, VISIT when, void *data) {
    const struct walk *walk = data;
    if (when == postorder || when == leaf) walk->visit(*(void *const *)node, walk->data);
}

void tree_visit(const void *tree, tree_visitor *visit, void *data) {
    twalk_r(tree, visit_node, &(struct walk){visit, data});
}
