# SPDX-License-Identifier: GPL-2.0
#
# The HTML report's style sheet and script, embedded as the JSON is.

generated += $(obj)/page.css.h $(obj)/script.js.h

$(obj)/script.js: $(patsubst %,view/html/%.js,common pipeline timelines tables frames page)
	@mkdir -p $(@D)
	@cat $^ > $@

$(obj)/script.js.h: $(obj)/script.js
	$(embed)

$(obj)/page.css.h: view/html/page.css
	$(embed)
