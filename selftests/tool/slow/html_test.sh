#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The HTML report, in headless Chromium.
# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"

capture=$TOP/tools/examples/modelled.jsonl

# browse [CHROMIUM_FLAG]...: opens page.html, and leaves what the probe saw in the file "seen".
browse() {
	command -v chromium >/dev/null || skip "needs chromium"
	[ "$(id -u)" != 0 ] || set -- --no-sandbox "$@"
	{
		cat page.html
		echo '<script>'
		cat "$TOP/selftests/tool/slow/html_probe.js"
		echo '</script>'
	} >probed.html
	chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
		--disable-background-networking --disable-component-update \
		--user-data-dir="$(mktemp -d -p .)" --enable-logging=stderr --window-size=1280,900 \
		"$@" --dump-dom "file://$PWD/probed.html" >/dev/null 2>log
	# A script's error or a refused request would be a second message.
	[ "$(grep -c CONSOLE log)" = 1 ] || fail "$(grep CONSOLE log)"
	sed -n 's/.*"seen \(.*\) end".*/\1/p' log | base64 -d >seen
	expect_json seen '.[0] | (.broken or .overflows | not) and .injected == 0'
}

has_every_part() {
	a4xx-perf report "$capture" --html page.html
	browse
	expect_json seen '.[0] | .bottleneck != "" and (.notes[0] | contains("not from hardware"))'
	expect_json seen '.[0] | .blocks == 14 and .uncounted == 0 and .shades > 5'
	expect_json seen '.[0] | .formulas > 10 and (.bases | index("inferred"))'
	expect_json seen '.[0] | .charts == 9 and .all_charts > 9 and .first_job_chart == "job time"'
	expect_json seen '.[0].readings | all(contains(" at "))'
	expect_json seen '.[0].processes | index("a4xx-draw") and index("unattributed")'
	expect_json seen '.[0] | (.jobs | length > 10) and .jobs_after_two_clicks == (.jobs | sort) and
		.jobs_after_a_click == (.jobs | sort | reverse)'
}

follows_the_theme_and_fits_a_phone() {
	a4xx-perf report "$capture" --html page.html
	browse --blink-settings=preferredColorScheme=0 --window-size=500,800
	expect_json seen '.[0].background | [scan("[0-9]+") | tonumber] | max < 64'
}

hostile_names_stay_text() {
	jq -c 'if .comm then .comm = "<img src=x>" elif .label then .label = "</script><iframe>" else . end' \
		"$capture" >hostile.jsonl
	a4xx-perf report hostile.jsonl --html page.html
	browse
	expect_json seen '.[0] | .title == "</script><iframe>" and .processes[0] == "<img src=x>"'
}

one_total_is_enough() {
	echo '1200,,a4xx/rb_z_pass/,1000,100.00,,' >stat.csv
	a4xx-perf report stat.csv -e rb_z_pass --html page.html
	browse
	expect_json seen '.[0] | .bottleneck == "" and .uncounted == 14 and .charts == 0 and .notes == []'
}

run_tests has_every_part follows_the_theme_and_fits_a_phone hostile_names_stay_text \
	one_total_is_enough
