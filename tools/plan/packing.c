// SPDX-License-Identifier: GPL-2.0
/*
 * A greedy packing gives a first answer. A complete search then tries one pass
 * fewer, again and again, until that is impossible or its work limit is reached.
 *
 * Only scarce events matter: those of a block with more events than counters.
 * Items with one of them are left out of the search, since they fit anywhere:
 * it keeps room for them by bounding how often events are counted twice.
 */
#include <limits.h>
#include <linux/a4xx_pmu.h>
#include <stdlib.h>
#include <string.h>

#include "plan/packing.h"

#define NR_BLOCKS 256
#define NO_FIT UCHAR_MAX
#define NO_PASS UINT_MAX

/* Work is counted in tests of an item against a pass, so that plans are repeatable. */
#define WORK_LIMIT 1500000
#define FIRST_RESTART 20000

struct item {
	struct bundle *bundle;
	unsigned int *events; /* its scarce events, ascending, and so block by block */
	unsigned int nr_events;
	unsigned int pass;
	unsigned int nr_choices; /* passes that it fits */
	unsigned int nr_homes; /* passes that count all its events already */
	unsigned int failures; /* dead ends that it caused */
};

struct block {
	unsigned int nr_counters;
	unsigned int nr_events;
	int spare; /* counters, over all passes, beyond one for each event */
};

struct pass {
	unsigned int *users; /* for each event, the items here that hold it */
	u8 *taken; /* for each block, the counters in use */
	u8 *costs; /* for each searched item, the counters it would take, or NO_FIT */
	unsigned int nr_items;
};

struct packer {
	struct block blocks[NR_BLOCKS];
	unsigned int nr_blocks;
	u16 *configs; /* of the scarce events, ascending */
	u8 *block_of;
	unsigned int *copies; /* for each event, the passes that count it */
	unsigned int nr_events;

	struct item *items; /* the searched ones, largest first; the single; the pinned */
	size_t nr_items;
	size_t nr_searched;

	struct pass *passes;
	unsigned int nr_passes;
	long work;
	long deadline;
};

int bundle__full_block(const struct bundle *bundle, const struct chip *chip)
{
	u16 needed[NR_BLOCKS] = {};

	for (size_t i = 0; i < bundle->nr_events; i++) {
		u8 block = A4XX_PMU_CONFIG_BLOCK(bundle->events[i]->config);

		if (event__needs_counter(bundle->events[i]) &&
		    ++needed[block] > chip__counters(chip, block))
			return block;
	}
	return -1;
}

static int compare_configs(const void *a, const void *b)
{
	return *(const u16 *)a - *(const u16 *)b;
}

static int compare_indexes(const void *a, const void *b)
{
	return (int)(*(const unsigned int *)a - *(const unsigned int *)b);
}

static int compare_items(const void *first, const void *second)
{
	const struct item *a = first, *b = second;

	if (a->bundle->pinned != b->bundle->pinned)
		return a->bundle->pinned - b->bundle->pinned;
	if (a->nr_events != b->nr_events)
		return a->nr_events > b->nr_events ? -1 : 1;
	return (a->bundle > b->bundle) - (a->bundle < b->bundle);
}

static size_t distinct_configs(const struct bundle *bundles, size_t nr_bundles, u16 **result)
{
	size_t nr = 0, nr_distinct = 0;
	u16 *configs = NULL;

	for (const struct bundle *bundle = bundles; bundle < bundles + nr_bundles; bundle++)
		for (size_t i = 0; i < bundle->nr_events; i++)
			if (event__needs_counter(bundle->events[i]))
				*array_push(configs, nr) = bundle->events[i]->config;
	if (nr)
		qsort(configs, nr, sizeof(*configs), compare_configs);

	for (size_t i = 0; i < nr; i++)
		if (!i || configs[i] != configs[i - 1])
			configs[nr_distinct++] = configs[i];
	*result = configs;
	return nr_distinct;
}

static void find_scarce_events(struct packer *packer, const struct bundle *bundles,
			       size_t nr_bundles, const struct chip *chip)
{
	u16 *configs;
	size_t nr = distinct_configs(bundles, nr_bundles, &configs);

	packer->configs = xcalloc(nr, sizeof(*packer->configs));
	packer->block_of = xcalloc(nr, sizeof(*packer->block_of));
	packer->copies = xcalloc(nr, sizeof(*packer->copies));
	for (size_t first = 0, end = 0; first < nr; first = end) {
		u8 id = A4XX_PMU_CONFIG_BLOCK(configs[first]);
		struct block block = { .nr_counters = chip__counters(chip, id) };

		while (end < nr && A4XX_PMU_CONFIG_BLOCK(configs[end]) == id)
			end++;
		block.nr_events = end - first;
		if (block.nr_events <= block.nr_counters)
			continue;

		for (size_t i = first; i < end; i++) {
			packer->configs[packer->nr_events] = configs[i];
			packer->block_of[packer->nr_events++] = packer->nr_blocks;
		}
		packer->blocks[packer->nr_blocks++] = block;
	}
	free(configs);
}

static void item__init(struct item *item, struct bundle *bundle, const struct packer *packer)
{
	*item = (struct item){ bundle, xcalloc(bundle->nr_events, sizeof(*item->events)) };
	for (size_t i = 0; i < bundle->nr_events; i++) {
		const u16 *found = bsearch(&bundle->events[i]->config, packer->configs,
					   packer->nr_events, sizeof(*found), compare_configs);

		if (found && event__needs_counter(bundle->events[i]))
			item->events[item->nr_events++] = found - packer->configs;
	}
	qsort(item->events, item->nr_events, sizeof(*item->events), compare_indexes);
}

static void add_pass(struct packer *packer)
{
	struct pass *pass = array_push(packer->passes, packer->nr_passes);

	pass->users = xcalloc(packer->nr_events, sizeof(*pass->users));
	pass->taken = xcalloc(packer->nr_blocks, sizeof(*pass->taken));
	for (unsigned int i = 0; i < packer->nr_blocks; i++)
		packer->blocks[i].spare += packer->blocks[i].nr_counters;
}

static void free_passes(struct packer *packer)
{
	for (unsigned int i = 0; i < packer->nr_passes; i++) {
		free(packer->passes[i].users);
		free(packer->passes[i].taken);
		free(packer->passes[i].costs);
	}
	free(packer->passes);
	packer->passes = NULL;
	packer->nr_passes = 0;
}

static u8 cost_in(const struct packer *packer, const struct item *item, const struct pass *pass)
{
	unsigned int cost = 0, block = NR_BLOCKS, taken = 0;

	for (unsigned int i = 0; i < item->nr_events; i++) {
		unsigned int event = item->events[i];

		if (pass->users[event])
			continue;
		if (packer->block_of[event] != block) {
			block = packer->block_of[event];
			taken = pass->taken[block];
		}
		if (++taken > packer->blocks[block].nr_counters)
			return NO_FIT;
		cost++;
	}
	return cost;
}

/* False if that leaves too few counters for the events that no pass has yet. */
static bool place(struct packer *packer, struct item *item, unsigned int index)
{
	struct pass *pass = &packer->passes[index];
	bool enough = true;

	item->pass = index;
	pass->nr_items++;
	for (unsigned int i = 0; i < item->nr_events; i++) {
		unsigned int event = item->events[i], block = packer->block_of[event];

		if (pass->users[event]++)
			continue;
		pass->taken[block]++;
		if (packer->copies[event]++ && --packer->blocks[block].spare < 0)
			enough = false;
	}
	return enough;
}

static void unplace(struct packer *packer, struct item *item)
{
	struct pass *pass = &packer->passes[item->pass];

	item->pass = NO_PASS;
	pass->nr_items--;
	for (unsigned int i = 0; i < item->nr_events; i++) {
		unsigned int event = item->events[i], block = packer->block_of[event];

		if (--pass->users[event])
			continue;
		pass->taken[block]--;
		if (--packer->copies[event])
			packer->blocks[block].spare++;
	}
}

/* Starts again with only the pinned items placed, in @nr_passes or as many as they need. */
static void reset(struct packer *packer, unsigned int nr_passes)
{
	free_passes(packer);
	memset(packer->copies, 0, packer->nr_events * sizeof(*packer->copies));
	for (unsigned int i = 0; i < packer->nr_blocks; i++)
		packer->blocks[i].spare = -(int)packer->blocks[i].nr_events;
	while (packer->nr_passes < nr_passes)
		add_pass(packer);

	for (struct item *item = packer->items; item < packer->items + packer->nr_items; item++) {
		*item = (struct item){ item->bundle, item->events, item->nr_events, NO_PASS,
				       .failures = item->failures };
		if (!item->bundle->pinned)
			continue;
		while (packer->nr_passes <= item->bundle->pass)
			add_pass(packer);
		place(packer, item, item->bundle->pass);
	}
}

/* The passes that it takes at least to give the events of each block a counter. */
static unsigned int lower_bound(struct packer *packer)
{
	reset(packer, 1);
	for (unsigned int i = 0; i < packer->nr_blocks; i++)
		while (packer->blocks[i].spare < 0)
			add_pass(packer);
	return packer->nr_passes;
}

/* Puts each item that is left where it costs least, and keeps the result. Returns its passes. */
static unsigned int complete(struct packer *packer)
{
	unsigned int nr_passes = 1;

	for (struct item *item = packer->items; item < packer->items + packer->nr_items; item++) {
		unsigned int best = packer->nr_passes;
		u8 least = item->pass == NO_PASS ? NO_FIT : 0;

		for (unsigned int i = 0; i < packer->nr_passes && least; i++) {
			u8 cost = cost_in(packer, item, &packer->passes[i]);

			if (cost < least) {
				least = cost;
				best = i;
			}
		}
		if (least == NO_FIT)
			add_pass(packer);
		if (item->pass == NO_PASS)
			place(packer, item, best);

		item->bundle->pass = item->pass;
		if (item->pass >= nr_passes)
			nr_passes = item->pass + 1;
	}
	return nr_passes;
}

static void update_costs(struct packer *packer, struct pass *pass)
{
	for (size_t i = 0; i < packer->nr_searched; i++) {
		struct item *item = &packer->items[i];
		u8 before = pass->costs[i], cost;

		/* A placed item's costs are right again by the time that it is taken out. */
		if (item->pass != NO_PASS)
			continue;
		cost = cost_in(packer, item, pass);
		item->nr_choices += (cost != NO_FIT) - (before != NO_FIT);
		item->nr_homes += !cost - !before;
		pass->costs[i] = cost;
		packer->work++;
	}
}

/*
 * The item most likely to fail: it has few choices, and has failed often. An
 * item with a home needs no choice, and is left to complete().
 */
static struct item *hardest_item(const struct packer *packer)
{
	struct item *hardest = NULL;

	for (struct item *item = packer->items; item < packer->items + packer->nr_searched; item++)
		if (item->pass == NO_PASS && !item->nr_homes &&
		    (!hardest || (u64)item->nr_choices * (hardest->failures + 1) <
					 (u64)hardest->nr_choices * (item->failures + 1)))
			hardest = item;
	return hardest;
}

static bool search(struct packer *packer);

static bool try_pass(struct packer *packer, struct item *item, unsigned int index)
{
	bool enough = place(packer, item, index);

	packer->work++;
	if (enough) {
		update_costs(packer, &packer->passes[index]);
		if (search(packer))
			return true;
	}
	unplace(packer, item);
	if (enough)
		update_costs(packer, &packer->passes[index]);
	return false;
}

static bool search(struct packer *packer)
{
	struct item *item = hardest_item(packer);
	bool tried_empty = false;

	if (!item)
		return true;

	for (unsigned int cost = 1; cost <= item->nr_events; cost++) {
		for (unsigned int i = 0; i < packer->nr_passes; i++) {
			const struct pass *pass = &packer->passes[i];

			/* Empty passes are all alike. */
			if (pass->costs[item - packer->items] != cost ||
			    (!pass->nr_items && tried_empty))
				continue;
			if (packer->work > packer->deadline)
				return false;
			tried_empty |= !pass->nr_items;
			if (try_pass(packer, item, i))
				return true;
		}
	}
	item->failures++;
	return false;
}

/* Restarts ever less often, so that the items that failed are placed first next time. */
static bool fits_in(struct packer *packer, unsigned int nr_passes)
{
	for (long allowance = FIRST_RESTART; packer->work <= WORK_LIMIT;
	     allowance += allowance / 2) {
		reset(packer, nr_passes);
		for (struct pass *pass = packer->passes; pass < packer->passes + nr_passes;
		     pass++) {
			pass->costs = xcalloc(packer->nr_searched, sizeof(*pass->costs));
			memset(pass->costs, NO_FIT, packer->nr_searched);
			update_costs(packer, pass);
		}

		packer->deadline = packer->work + allowance;
		if (packer->deadline > WORK_LIMIT)
			packer->deadline = WORK_LIMIT;
		if (search(packer))
			return true;
		if (packer->work <= packer->deadline)
			break;
	}
	return false;
}

struct packing bundles__pack(struct bundle *bundles, size_t nr, const struct chip *chip)
{
	struct packer packer = { .items = xcalloc(nr, sizeof(*packer.items)), .nr_items = nr };
	unsigned int least, nr_passes;

	find_scarce_events(&packer, bundles, nr, chip);
	for (size_t i = 0; i < nr; i++) {
		item__init(&packer.items[i], &bundles[i], &packer);
		packer.nr_searched += !bundles[i].pinned && packer.items[i].nr_events > 1;
	}
	qsort(packer.items, nr, sizeof(*packer.items), compare_items);

	least = lower_bound(&packer);
	nr_passes = complete(&packer);
	while (nr_passes > least && fits_in(&packer, nr_passes - 1))
		nr_passes = complete(&packer);

	free_passes(&packer);
	for (size_t i = 0; i < nr; i++)
		free(packer.items[i].events);
	free(packer.items);
	free(packer.configs);
	free(packer.block_of);
	free(packer.copies);
	return (struct packing){ nr_passes, nr_passes <= least || packer.work <= WORK_LIMIT };
}
