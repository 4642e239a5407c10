// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "catalog/metric.h"

const char *group_list__next(const char **list, size_t *len)
{
	const char *group = *list + strspn(*list, "; ");

	*len = strcspn(group, ";");
	*list = group + *len;
	while (*len && group[*len - 1] == ' ')
		(*len)--;
	return *len ? group : NULL;
}

bool metric__in_group(const struct metric *metric, const char *group)
{
	const char *list = metric->groups, *member;
	size_t len;

	if (!*list)
		return !strcasecmp(group, "No_group");
	while ((member = group_list__next(&list, &len)))
		if (!strncasecmp(member, group, len) && !group[len])
			return true;
	return false;
}

bool metric__is_share(const struct metric *metric)
{
	return *metric->unit == '%' || !strncasecmp(metric->unit, "percent", strlen("percent"));
}

const char *basis__name(enum basis basis)
{
	static const char *const names[] = {
		[BASIS_UNSTATED] = "unstated",
		[BASIS_TRANSLATED] = "translated",
		[BASIS_INFERRED] = "inferred",
		[BASIS_UNCALIBRATED] = "uncalibrated",
	};

	return names[basis];
}
