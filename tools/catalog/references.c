// SPDX-License-Identifier: GPL-2.0
/* Finds cycles, and bounds how deep a compiler will recurse. */
#include <stdlib.h>

#include "catalog/references.h"
#include "util/message.h"
#include "util/out.h"

#define MAX_NAMED 16
#define MAX_WARNINGS 8

struct walk {
	struct catalog *catalog;
	struct definition *path[CATALOG_MAX_CHAIN];
	size_t depth;
	unsigned int nr_cycles;
	const struct definition *too_deep;
};

static char *name_cycle(struct definition *const *members, size_t nr)
{
	struct out text;
	char *name;

	out__init(&text, OUT_MEMORY);
	out__str(&text, "a cycle of metrics: ");
	for (size_t i = 0; i < nr && i < MAX_NAMED; i++)
		out__printf(&text, "%.100s -> ", members[i]->metric.name);
	if (nr > MAX_NAMED)
		out__printf(&text, "(%zu more) -> ", nr - MAX_NAMED);
	out__printf(&text, "%.100s", members[0]->metric.name);
	name = xstrndup(text.data, text.len);
	out__finish(&text);
	return name;
}

/* The path leads from @first back to itself. */
static void close_cycle(struct walk *walk, const struct definition *first)
{
	size_t start = walk->depth - 1;
	char *name;

	/* A compiler stops at a member, so this way round is cut already. */
	if (walk->path[start]->fault)
		return;

	while (start && walk->path[start] != first)
		start--;
	name = name_cycle(walk->path + start, walk->depth - start);
	if (walk->nr_cycles++ < MAX_WARNINGS)
		pr_warn("%s:%u: %s", first->origin, first->line, name);

	for (size_t i = start; i < walk->depth; i++) {
		walk->path[i]->metric.in_cycle = true;
		if (!walk->path[i]->fault)
			walk->path[i]->fault = xstrdup(name);
	}
	free(name);
}

static void cut_chain(struct walk *walk, struct definition *definition)
{
	if (!walk->too_deep)
		walk->too_deep = walk->depth ? walk->path[0] : definition;
	if (!definition->fault)
		definition->fault = xstrdup("too long a chain of metrics");
}

static void visit(struct walk *walk, struct definition *definition)
{
	definition->height = 1;
	if (walk->depth == CATALOG_MAX_CHAIN) {
		cut_chain(walk, definition);
		return;
	}

	definition->on_path = true;
	walk->path[walk->depth++] = definition;
	for (size_t i = 0; i < definition->formula.nr_nodes; i++) {
		const struct expr_node *node = &definition->formula.nodes[i];
		struct definition *used;

		if (node->op != OP_NAME)
			continue;
		used = catalog__resolve(walk->catalog, definition, node->name);
		if (used && used->on_path) {
			close_cycle(walk, used);
		} else if (used) {
			if (!used->height)
				visit(walk, used);
			if (used->height >= definition->height)
				definition->height = used->height + 1;
		}
	}
	walk->depth--;
	definition->on_path = false;

	if (definition->height > CATALOG_MAX_CHAIN)
		cut_chain(walk, definition);
}

int catalog__check_references(struct catalog *catalog)
{
	struct walk walk = { catalog };

	for (size_t i = 0; i < catalog->nr_definitions; i++)
		if (!catalog->definitions[i]->height)
			visit(&walk, catalog->definitions[i]);

	if (walk.nr_cycles > MAX_WARNINGS)
		pr_warn("%u more cycles of metrics", walk.nr_cycles - MAX_WARNINGS);
	if (walk.too_deep)
		return bad_request("%s:%u: metric '%s' nests metrics deeper than the limit of %d",
				   walk.too_deep->origin, walk.too_deep->line,
				   walk.too_deep->metric.name, CATALOG_MAX_CHAIN);
	return 0;
}
