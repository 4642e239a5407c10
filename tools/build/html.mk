# SPDX-License-Identifier: GPL-2.0
#
# The HTML report's style sheet and script, embedded as the JSON is.

generated += $(obj)/page.css.h $(obj)/page.js.h

$(obj)/page.%.h: view/html/page.%
	$(embed)
