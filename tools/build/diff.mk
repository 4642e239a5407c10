# SPDX-License-Identifier: GPL-2.0
#
# The style sheet of diff's page, embedded as the JSON is.

generated += $(obj)/diff.css.h

$(obj)/diff.css.h: diff/page.css
	$(embed)
