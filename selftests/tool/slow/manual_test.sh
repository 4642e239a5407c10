#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The manual builds without warnings, and its marked commands work.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"
# shellcheck source=selftests/tool/slow/board.sh
. "$(dirname "$0")/board.sh"

# commands CLASS
commands() (
	cd "$TOP"
	# shellcheck disable=SC2046
	awk -v class="$1" -f selftests/tool/slow/commands.awk README.md $(git ls-files 'Documentation/*.rst')
)

it_builds() {
	make -s -C "$TOP" O="$PWD/build" docs man
	expect_in build/html/index.html 'Getting started'
	for page in build/man/*.1; do
		expect_eq "$(groff -man -t -z -Wbreak "$page" 2>&1)" ''
	done
}

a_failing_command_is_noticed() {
	printf '%s\n' '.. code-block:: sh' '   :class: host' '' '   false' '   true' '' 'Prose.' >page.rst
	awk -v class=host -f "$TOP/selftests/tool/slow/commands.awk" page.rst >script
	expect_status 1 sh script
	expect_in err 'page.rst failed'
	expect_not_in script Prose
}

# In a copy of the checkout, since the commands may write files.
host_commands() {
	commands host >script
	expect_in script a4xx-perf
	mkdir -p checkout/build
	(cd "$TOP" && git ls-files -z | xargs -0 cp --parents -t "$OLDPWD/checkout")
	(cd checkout && sh ../script >../out)
}

board_commands() {
	commands board >script
	expect_in script 'su nobody'
	"$TOP/selftests/board/run" --copy script 'sh script' >out
}

# A new user's way, on a Debian that has only the packages that the commands install.
native_commands() {
	[ -n "${NATIVE:-}" ] || skip "compiles for a quarter of an hour under emulation: set NATIVE=1"
	commands native >script
	release=$(ls "$(with_board kernel_dir 6.12)/modules")
	packages=$(sed -z 's/\\\n//g' script | sed -n "s/\$(uname -r)/$release/; s/^sudo apt install//p" |
		xargs -n 1 | sort -u)
	# shellcheck disable=SC2086
	disk=$(with_board debian_disk $packages)
	git clone -q "file://$TOP" checkout

	expect_status 0 "$TOP/selftests/board/run" --no-module --root "$disk" --copy checkout \
		--copy script 'sudo() { "$@"; }; cd checkout; . ../script'
	expect_in out '0 problems, 0 warnings'
	expect_in out 'Installed a4xx-perf'
	expect_in err depth_pass_rate
	expect_not_in out 'building without'
}

run_tests it_builds a_failing_command_is_noticed host_commands board_commands native_commands
