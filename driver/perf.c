// SPDX-License-Identifier: GPL-2.0
/* Speaks to perf: a system-wide, counting PMU whose events all live on one CPU. */
#include "a4xx.h"

#include <linux/bitmap.h>
#include <linux/cpuhotplug.h>
#include <linux/module.h>

#define A4XX_VBIF_MAX_COUNTABLE 127

static bool allow_unlisted;
module_param(allow_unlisted, bool, 0644);
MODULE_PARM_DESC(allow_unlisted, "Admit countables that have no name (default: N)");

/**
 * struct a4xx_event - what the driver keeps for a perf event
 * @event: the perf event
 * @unconfirmed: on the PMU's list until the open is known to have succeeded
 * @counter: its counter, while it is scheduled in
 * @assignment: of the counter that it last had
 * @reschedule: the PMU's count of them when it was last scheduled out
 */
struct a4xx_event {
	struct perf_event *event;
	struct list_head unconfirmed;
	struct a4xx_counter *counter;
	u64 assignment;
	u64 reschedule;
};

static enum cpuhp_state a4xx_hotplug_state;

static bool a4xx_config_is_valid(struct a4xx_pmu *a4xx, u64 config)
{
	if (config & ~(u64)(A4XX_CONFIG_BLOCK | A4XX_CONFIG_COUNTABLE))
		return false;

	for (unsigned int i = 0; i < a4xx_nr_events; i++)
		if (a4xx_events[i].config == config)
			return a4xx_chip_has_event(a4xx->chip, &a4xx_events[i]);

	if (a4xx_block(config) == A4XX_PMU_BLOCK_VBIF &&
	    a4xx_countable(config) > A4XX_VBIF_MAX_COUNTABLE)
		return false;
	return READ_ONCE(allow_unlisted) && a4xx_block_size(a4xx, a4xx_block(config));
}

/* Marks the countable of @member, if it competes with @event for a counter. */
static bool a4xx_check_member(struct perf_event *event, struct perf_event *member,
			      unsigned long *countables)
{
	u16 config = member->attr.config;

	if (member->pmu != event->pmu)
		return is_software_event(member);

	if (a4xx_block(config) == a4xx_block(event->attr.config) &&
	    !a4xx_config_is_fixed(to_a4xx(event->pmu), config))
		__set_bit(a4xx_countable(config), countables);
	return true;
}

static bool a4xx_group_is_valid(struct perf_event *event)
{
	struct perf_event *leader = event->group_leader, *sibling;
	DECLARE_BITMAP(countables, A4XX_NR_COUNTABLES) = {};

	if (leader == event)
		return true;

	if (!a4xx_check_member(event, event, countables) ||
	    !a4xx_check_member(event, leader, countables))
		return false;
	for_each_sibling_event(sibling, leader)
		if (!a4xx_check_member(event, sibling, countables))
			return false;

	return bitmap_weight(countables, A4XX_NR_COUNTABLES) <=
	       a4xx_block_size(to_a4xx(event->pmu), a4xx_block(event->attr.config));
}

/*
 * perf checks permission, and much else, after event_init. So an event does
 * nothing to the GPU until it is scheduled, or is seen to be in a context.
 */
static void a4xx_confirm(struct a4xx_pmu *a4xx, struct a4xx_event *state)
{
	if (list_empty(&state->unconfirmed))
		return;

	list_del_init(&state->unconfirmed);
	a4xx_counters_open(a4xx, state->event->attr.config);
	if (a4xx->nr_open == 1)
		a4xx_power_kick(a4xx);
}

static void a4xx_confirm_work(struct work_struct *work)
{
	struct a4xx_pmu *a4xx = container_of(work, struct a4xx_pmu, confirm.work);
	struct a4xx_event *state, *next;
	bool again;

	scoped_guard(raw_spinlock_irqsave, &a4xx->lock) {
		list_for_each_entry_safe(state, next, &a4xx->unconfirmed, unconfirmed)
			if (READ_ONCE(state->event->attach_state) & PERF_ATTACH_CONTEXT)
				a4xx_confirm(a4xx, state);
		again = !list_empty(&a4xx->unconfirmed);
	}
	if (again)
		schedule_delayed_work(&a4xx->confirm, 1);
}

static void a4xx_event_destroy(struct perf_event *event)
{
	struct a4xx_pmu *a4xx = to_a4xx(event->pmu);
	struct a4xx_event *state = event->pmu_private;

	scoped_guard(raw_spinlock_irqsave, &a4xx->lock) {
		if (list_empty(&state->unconfirmed)) {
			a4xx_counters_close(a4xx, event->attr.config);
			if (!a4xx->nr_open)
				a4xx_power_kick(a4xx);
		}
		list_del(&state->unconfirmed);
	}
	kfree(state);
}

static int a4xx_event_init(struct perf_event *event)
{
	struct a4xx_pmu *a4xx = to_a4xx(event->pmu);
	struct a4xx_event *state;

	if (event->attr.type != event->pmu->type)
		return -ENOENT;

	/* The counters have no interrupt, and know nothing of tasks. */
	if (is_sampling_event(event) || has_branch_stack(event))
		return -EOPNOTSUPP;
	if (event->cpu < 0 || (event->attach_state & PERF_ATTACH_TASK))
		return -EINVAL;

	if (!a4xx_config_is_valid(a4xx, event->attr.config) ||
	    a4xx_has_extra_config(&event->attr) || !a4xx_group_is_valid(event))
		return -EINVAL;

	state = kzalloc(sizeof(*state), GFP_KERNEL);
	if (!state)
		return -ENOMEM;

	state->event = event;
	event->pmu_private = state;
	event->destroy = a4xx_event_destroy;
	event->cpu = READ_ONCE(a4xx->cpu);

	scoped_guard(raw_spinlock_irqsave, &a4xx->lock)
		list_add_tail(&state->unconfirmed, &a4xx->unconfirmed);
	schedule_delayed_work(&a4xx->confirm, 1);
	return 0;
}

static u64 a4xx_event_total(struct a4xx_pmu *a4xx, struct perf_event *event)
{
	struct a4xx_event *state = event->pmu_private;
	struct a4xx_counter *counter = state->counter;

	/* Members of a group that share a counter share its reading too. */
	if (!a4xx->in_sample || counter->sample != a4xx->sample)
		a4xx_counter_update(a4xx, counter);
	counter->sample = a4xx->sample;
	return counter->total;
}

static void a4xx_event_read(struct perf_event *event)
{
	struct a4xx_pmu *a4xx = to_a4xx(event->pmu);
	u64 total;

	guard(raw_spinlock_irqsave)(&a4xx->lock);

	if (event->hw.state & PERF_HES_STOPPED)
		return;

	total = a4xx_event_total(a4xx, event);
	local64_add(total - local64_xchg(&event->hw.prev_count, total), &event->count);
}

static void a4xx_event_start(struct perf_event *event, int flags)
{
	struct a4xx_pmu *a4xx = to_a4xx(event->pmu);

	guard(raw_spinlock_irqsave)(&a4xx->lock);

	local64_set(&event->hw.prev_count, a4xx_event_total(a4xx, event));
	event->hw.state = 0;
}

static void a4xx_event_stop(struct perf_event *event, int flags)
{
	a4xx_event_read(event);
	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
}

static bool a4xx_will_be_added(struct perf_event *member, struct pmu *pmu)
{
	return member->pmu == pmu && member->state > PERF_EVENT_STATE_OFF;
}

static bool a4xx_is_first_added(struct perf_event *event)
{
	struct perf_event *leader = event->group_leader, *sibling;

	if (leader->pmu == event->pmu)
		return event == leader;

	for_each_sibling_event(sibling, leader)
		if (a4xx_will_be_added(sibling, event->pmu))
			return event == sibling;
	return true;
}

/* Asks for all of a group's selects together, so that one idle moment serves them all. */
static bool a4xx_request_group(struct a4xx_pmu *a4xx, struct perf_event *first)
{
	struct perf_event *sibling;
	bool ready;

	/* Finding the counters that the group has keeps it from evicting its own. */
	a4xx_confirm(a4xx, first->pmu_private);
	a4xx_counter_find(a4xx, first->attr.config);
	for_each_sibling_event(sibling, first->group_leader) {
		if (a4xx_will_be_added(sibling, first->pmu)) {
			a4xx_confirm(a4xx, sibling->pmu_private);
			a4xx_counter_find(a4xx, sibling->attr.config);
		}
	}

	ready = a4xx_counter_request(a4xx, first->attr.config);
	for_each_sibling_event(sibling, first->group_leader)
		if (a4xx_will_be_added(sibling, first->pmu))
			ready &= a4xx_counter_request(a4xx, sibling->attr.config);
	return ready;
}

/* Failing is the only way to stop an event's running time while its select waits. */
static int a4xx_event_add(struct perf_event *event, int flags)
{
	struct a4xx_pmu *a4xx = to_a4xx(event->pmu);
	struct a4xx_event *state = event->pmu_private;

	scoped_guard(raw_spinlock_irqsave, &a4xx->lock) {
		if (a4xx_is_first_added(event) && !a4xx_request_group(a4xx, event))
			return -EAGAIN;

		state->counter = a4xx_counter_get(a4xx, event->attr.config);
		if (!state->counter)
			return -EAGAIN;

		/*
		 * perf takes all events out and puts them back whenever one
		 * comes or goes. The GPU has not paused for that, so carry on
		 * from the last reading.
		 */
		if (state->reschedule == a4xx->reschedule &&
		    state->assignment == state->counter->assignment) {
			event->hw.state = 0;
			return 0;
		}
		event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	}

	if (flags & PERF_EF_START)
		a4xx_event_start(event, flags);
	return 0;
}

static void a4xx_event_del(struct perf_event *event, int flags)
{
	struct a4xx_pmu *a4xx = to_a4xx(event->pmu);
	struct a4xx_event *state = event->pmu_private;

	a4xx_event_stop(event, flags);

	guard(raw_spinlock_irqsave)(&a4xx->lock);

	state->reschedule = a4xx->reschedule;
	state->assignment = state->counter->assignment;
	state->counter->users--;
	state->counter = NULL;
}

/* The counters are shared with drm/msm, so they are never stopped. */
static void a4xx_pmu_disable(struct pmu *pmu)
{
}

static void a4xx_pmu_enable(struct pmu *pmu)
{
	struct a4xx_pmu *a4xx = to_a4xx(pmu);

	guard(raw_spinlock_irqsave)(&a4xx->lock);

	if (!a4xx->migrating && smp_processor_id() == a4xx->cpu)
		a4xx->reschedule++;
}

static void a4xx_set_in_sample(struct pmu *pmu, bool in_sample)
{
	struct a4xx_pmu *a4xx = to_a4xx(pmu);

	guard(raw_spinlock_irqsave)(&a4xx->lock);

	a4xx->sample++;
	a4xx->in_sample = in_sample;
}

static void a4xx_start_txn(struct pmu *pmu, unsigned int flags)
{
	a4xx_set_in_sample(pmu, flags & PERF_PMU_TXN_READ);
}

static void a4xx_cancel_txn(struct pmu *pmu)
{
	a4xx_set_in_sample(pmu, false);
}

static int a4xx_commit_txn(struct pmu *pmu)
{
	a4xx_set_in_sample(pmu, false);
	return 0;
}

/* The first choice of CPU may have left before the hotplug callbacks were in place. */
static int a4xx_cpu_online(unsigned int cpu, struct hlist_node *node)
{
	struct a4xx_pmu *a4xx = container_of(node, struct a4xx_pmu, hotplug);

	if (!cpu_online(a4xx->cpu))
		WRITE_ONCE(a4xx->cpu, cpu);
	return 0;
}

/* The whole move counts as one reschedule, so that it loses nothing. */
static int a4xx_cpu_offline(unsigned int cpu, struct hlist_node *node)
{
	struct a4xx_pmu *a4xx = container_of(node, struct a4xx_pmu, hotplug);
	unsigned int target = cpumask_any_but(cpu_online_mask, cpu);

	if (cpu != a4xx->cpu || target >= nr_cpu_ids)
		return 0;

	scoped_guard(raw_spinlock_irqsave, &a4xx->lock) {
		a4xx->migrating = true;
		WRITE_ONCE(a4xx->cpu, target);
	}
	perf_pmu_migrate_context(&a4xx->pmu, cpu, target);
	scoped_guard(raw_spinlock_irqsave, &a4xx->lock) {
		a4xx->migrating = false;
		a4xx->reschedule++;
	}
	return 0;
}

int a4xx_perf_register(struct a4xx_pmu *a4xx)
{
	int err;

	a4xx->pmu = (struct pmu){
		.module = THIS_MODULE,
		.task_ctx_nr = perf_invalid_context,
		.capabilities = PERF_PMU_CAP_NO_EXCLUDE | PERF_PMU_CAP_NO_INTERRUPT,
		.event_init = a4xx_event_init,
		.add = a4xx_event_add,
		.del = a4xx_event_del,
		.start = a4xx_event_start,
		.stop = a4xx_event_stop,
		.read = a4xx_event_read,
		.pmu_disable = a4xx_pmu_disable,
		.pmu_enable = a4xx_pmu_enable,
		.start_txn = a4xx_start_txn,
		.commit_txn = a4xx_commit_txn,
		.cancel_txn = a4xx_cancel_txn,
	};
	a4xx->reschedule = 1;
	INIT_LIST_HEAD(&a4xx->unconfirmed);
	INIT_DELAYED_WORK(&a4xx->confirm, a4xx_confirm_work);

	err = a4xx_sysfs_init(a4xx);
	if (err)
		return err;

	err = cpuhp_setup_state_multi(CPUHP_AP_ONLINE_DYN, "perf/a4xx:online", a4xx_cpu_online,
				      a4xx_cpu_offline);
	if (err < 0)
		goto exit_sysfs;
	a4xx_hotplug_state = err;

	a4xx->cpu = cpumask_first(cpu_online_mask);
	err = perf_pmu_register(&a4xx->pmu, A4XX_PMU_NAME, -1);
	if (err)
		goto remove_state;

	err = cpuhp_state_add_instance(a4xx_hotplug_state, &a4xx->hotplug);
	if (err)
		goto unregister;

	if (sysfs_create_link(&a4xx->pmu.dev->kobj, &a4xx->gpu->kobj, "device"))
		pr_warn("cannot link the PMU to its GPU in sysfs\n");
	return 0;

unregister:
	perf_pmu_unregister(&a4xx->pmu);
remove_state:
	cpuhp_remove_multi_state(a4xx_hotplug_state);
exit_sysfs:
	a4xx_sysfs_exit();
	return err;
}

void a4xx_perf_unregister(struct a4xx_pmu *a4xx)
{
	cpuhp_state_remove_instance_nocalls(a4xx_hotplug_state, &a4xx->hotplug);
	cpuhp_remove_multi_state(a4xx_hotplug_state);
	perf_pmu_unregister(&a4xx->pmu);
	cancel_delayed_work_sync(&a4xx->confirm);
	a4xx_sysfs_exit();
}
