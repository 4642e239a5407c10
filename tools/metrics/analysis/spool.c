// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "metrics/analysis/spool.h"
#include "util/file.h"
#include "util/message.h"

#define MEMORY_LIMIT (2U << 20)

/* At @offset lie a sample and the counts of its pass. */
struct spool_entry {
	struct join_key key;
	u64 offset;
};

void spool__init(struct spool *spool, const struct plan *plan)
{
	*spool = (struct spool){ .plan = plan };
	out__init(&spool->out, OUT_MEMORY);
	tally__init(&spool->scratch, plan);
}

void spool__exit(struct spool *spool)
{
	out__finish(&spool->out);
	if (spool->out.fd != OUT_MEMORY)
		close(spool->out.fd);
	tally__exit(&spool->scratch);
	free(spool->entries);
}

static size_t counts_size(struct span span)
{
	return (span.end - span.first) * sizeof(struct count);
}

static int report(int err)
{
	return err ? failure("cannot keep the samples of a pass in %s: %s", file__temporary_dir(),
			     strerror(-err)) :
		     0;
}

int spool__put(struct spool *spool, struct join_key key, const struct sample *sample)
{
	struct span span = plan__span(spool->plan, sample->pass);

	if (spool->out.fd == OUT_MEMORY && spool->size > MEMORY_LIMIT) {
		int fd = file__temporary();

		if (fd < 0)
			return report(fd);
		spool->out.fd = fd;
	}

	*array_push(spool->entries, spool->nr_entries) = (struct spool_entry){ key, spool->size };
	out__bytes(&spool->out, sample, sizeof(*sample));
	out__bytes(&spool->out, sample->counts + span.first, counts_size(span));
	spool->size += sizeof(*sample) + counts_size(span);
	return report(spool->out.err);
}

void spool__end_pass(struct spool *spool, bool keep)
{
	if (!keep)
		spool->nr_entries = spool->nr_of_earlier_passes;
	spool->nr_of_earlier_passes = spool->nr_entries;
}

static int compare_keys(const struct spool_entry *a, const struct spool_entry *b)
{
	return COMPARE(a->key.major, b->key.major) ?: COMPARE(a->key.minor, b->key.minor);
}

static int compare_entries(const void *first, const void *second)
{
	const struct spool_entry *a = first, *b = second;

	return compare_keys(a, b) ?: COMPARE(a->offset, b->offset);
}

int spool__list(struct spool *spool, struct spooled_row **rows, size_t *nr)
{
	struct spool_entry *entries = spool->entries;

	if (spool->nr_entries)
		qsort(entries, spool->nr_entries, sizeof(*entries), compare_entries);
	for (size_t i = 0; i < spool->nr_entries; i++)
		if (!i || compare_keys(&entries[i - 1], &entries[i]))
			*array_push(*rows, *nr) = (struct spooled_row){ i, entries[i].offset };

	/* spool__put() has reported an earlier error. */
	return spool->out.err ? -EIO : report(out__flush(&spool->out));
}

static int read_at(struct spool *spool, u64 offset, void *to, size_t size)
{
	if (spool->out.fd == OUT_MEMORY)
		memcpy(to, spool->out.data + offset, size);
	else if (pread(spool->out.fd, to, size, offset) != (ssize_t)size)
		return report(-EIO);
	return 0;
}

static int join_entry(struct spool *spool, const struct spool_entry *entry, struct tally *repeats)
{
	struct sample sample;
	struct span span;
	int err = read_at(spool, entry->offset, &sample, sizeof(sample));

	if (err)
		return err;

	span = plan__span(spool->plan, sample.pass);
	sample.counts = spool->scratch.counts;
	err = read_at(spool, entry->offset + sizeof(sample), spool->scratch.counts + span.first,
		      counts_size(span));
	if (!err)
		tally__join(&repeats[sample.repeat], &sample, span);
	return err;
}

int spool__read(struct spool *spool, const struct spooled_row *row, struct tally *repeats)
{
	const struct spool_entry *first = &spool->entries[row->first_entry];
	const struct spool_entry *end = spool->entries + spool->nr_entries;
	int err = 0;

	for (const struct spool_entry *at = first; at < end && !compare_keys(at, first) && !err;
	     at++)
		err = join_entry(spool, at, repeats);
	return err;
}
